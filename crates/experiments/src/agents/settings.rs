//! The `key=value` parts of a name such as `mcts:depth=10:c=0.7`.

use std::any::{Any, type_name};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use search_core::Budget;
use search_core::input::{quoted, suggestion};

use crate::Error;

pub type Shared = Arc<dyn Any + Send + Sync>;

/// Gives a value in its usual spelling, or else says what is expected.
type Normalise = dyn Fn(&str) -> Result<String, String> + Send + Sync;

/// A setting that an agent or a game declares.
#[derive(Clone)]
pub struct Setting {
    pub name: String,
    pub default: String,
    pub help: String,
    normalise: Arc<Normalise>,
}

impl Setting {
    pub fn new<T: FromStr<Err: Display> + Display>(name: &str, default: &T, help: &str) -> Self {
        let normalise = |text: &str| match text.parse::<T>() {
            Ok(value) => Ok(value.to_string()),
            Err(cause) => Err(cause.to_string()),
        };
        Self::checked_by(name, default, help, Arc::new(normalise))
    }

    pub fn within<T>(name: &str, default: &T, range: RangeInclusive<T>, help: &str) -> Self
    where
        T: FromStr + Display + PartialOrd + Send + Sync + 'static,
    {
        let normalise = move |text: &str| {
            let value = text.parse().ok().filter(|value| range.contains(value));
            let number = match "0.5".parse::<T>() {
                Ok(_) => "number",
                Err(_) => "whole number",
            };
            let expected = || format!("give a {number} from {} to {}", range.start(), range.end());
            value.map(|value| value.to_string()).ok_or_else(expected)
        };
        Self::checked_by(name, default, help, Arc::new(normalise))
    }

    fn checked_by(
        name: &str,
        default: &dyn Display,
        help: &str,
        normalise: Arc<Normalise>,
    ) -> Self {
        Self {
            name: name.into(),
            default: default.to_string(),
            help: help.into(),
            normalise,
        }
    }
}

/// The values of an agent's settings, for the function that makes the agent.
#[derive(Clone)]
pub struct Settings {
    /// Each declared setting, and its value if one was given.
    values: Vec<(Setting, Option<String>)>,
    pub(crate) file: Option<Shared>,
    pub(crate) notation: Option<Shared>,
    pub(crate) budget: Budget,
}

impl Settings {
    /// Reads what follows the first colon of `owner`'s name.
    pub(crate) fn parse(owner: &str, declared: &[Setting], text: &str) -> Result<Self, Error> {
        let mut values = Vec::from_iter(declared.iter().map(|it| (it.clone(), None)));
        let wrong = |cause: String| Error::Usage(format!("{}: {cause}", quoted(owner)));
        for part in parts(text) {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let (key, value) = (key.trim(), value.trim());
            let mut slots = values.iter_mut();
            let Some((setting, slot)) = slots.find(|it| it.0.name.eq_ignore_ascii_case(key)) else {
                return Err(wrong(unknown(key, declared)));
            };
            let Setting { name, default, .. } = &*setting;
            if value.is_empty() {
                return Err(wrong(format!("give a value, as in {name}={default}")));
            }
            let value = (setting.normalise)(value)
                .or_else(|cause| (setting.normalise)(&value.to_lowercase()).map_err(|_| cause))
                .map_err(|cause| wrong(format!("{name} cannot be {}: {cause}", quoted(value))))?;
            if slot.replace(value).is_some() {
                return Err(wrong(format!("{name} is given twice")));
            }
        }
        Ok(Self {
            values,
            file: None,
            notation: None,
            budget: Budget::default(),
        })
    }

    /// The value of a setting: the one given, or else its default.
    ///
    /// # Panics
    /// The agent's entry declares no such setting, or declares it with another type.
    pub fn get<T: FromStr>(&self, name: &str) -> T {
        let value = self.all().find(|(key, _)| *key == name);
        let value = value.and_then(|(_, text)| text.parse().ok());
        value.unwrap_or_else(|| panic!("there is no setting `{name}` of {}", type_name::<T>()))
    }

    /// The budget of the episode that the agent will play.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        let mut values = self.values.iter();
        values.any(|(setting, value)| setting.name == name && value.is_some())
    }

    /// What the entry's [`file`](super::AgentEntry::file) function read.
    pub(crate) fn file<T: 'static>(&self) -> &T {
        let contents = self.file.as_ref().and_then(|it| it.downcast_ref());
        contents.expect("the entry reads a file of this type")
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        let values = self.values.iter();
        values.map(|(setting, value)| {
            (
                &*setting.name,
                &**value.as_ref().unwrap_or(&setting.default),
            )
        })
    }

    /// `:key=value` for each setting that was given, in the declared order.
    pub(crate) fn suffix(&self) -> String {
        let given = self.all().filter(|(name, _)| self.is_given(name));
        given
            .map(|(name, value)| format!(":{name}={value}"))
            .collect()
    }
}

/// Splits at colons. One that no setting follows belongs to a value, as in `rules=C:\rules.pl`.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let is_setting = |rest: &str| {
        rest.split(':')
            .next()
            .is_some_and(|it| it.contains('=') || it.is_empty())
    };
    let colons = text.match_indices(':').map(|(at, _)| at);
    let ends = colons.filter(move |&at| is_setting(&text[at + 1..]) || !text[..at].contains('='));
    let parts = ends.chain([text.len()]).scan(0, |start, end| {
        Some(&text[std::mem::replace(start, end + 1)..end])
    });
    parts.filter(|part| !part.trim().is_empty())
}

fn unknown(key: &str, declared: &[Setting]) -> String {
    let names = Vec::from_iter(declared.iter().map(|it| &*it.name));
    let known = match names.join(", ") {
        none if none.is_empty() => "it has no settings".into(),
        names => format!("its settings are {names}"),
    };
    format!(
        "unknown setting {}{}: {known}",
        quoted(key),
        suggestion(key, names)
    )
}
