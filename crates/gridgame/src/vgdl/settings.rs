//! The `name=value` settings of a line. Each must be read, known to be cosmetic, or reported.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::names::{self, UnreadSettings};
use crate::error::{MAX_WARNINGS, Place, quoted, suggestion};
use crate::{Error, Warning};

const MAX_SETTINGS: usize = 64;

#[derive(Clone, Debug)]
struct Setting<'a> {
    place: Place<'a>,
    name: &'a str,
    value: &'a str,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Settings<'a> {
    /// The last of a name counts.
    given: Vec<Setting<'a>>,
    asked_for: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    /// Reads `Word name=value ...`, where the word may be missing and `=` may have spaces round it.
    pub fn read(place: Place<'a>, text: &'a str) -> Result<(Option<&'a str>, Self), Error> {
        let (mut word, mut settings) = (None, Self::default());
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let name = take_word(&mut rest);
            if let Some(after_sign) = rest.strip_prefix('=') {
                rest = after_sign.trim_start();
                let value = take_word(&mut rest);
                if name.is_empty() {
                    return Err(place.syntax("an `=` has no name before it"));
                }
                if value.is_empty() || rest.starts_with('=') {
                    return Err(place.syntax(format!("{} has no value", quoted(name))));
                }
                settings.given.push(Setting { place, name, value });
                place.check_limit(settings.given.len(), MAX_SETTINGS, "settings on a line")?;
            } else if word.replace(name).is_some() {
                return Err(place.syntax(format!("expected `name=value`, found {}", quoted(name))));
            }
        }
        Ok((word, settings))
    }

    /// These settings, over those of a `parent`.
    pub fn over(&self, parent: &Self) -> Self {
        Self {
            given: [&parent.given[..], &self.given[..]].concat(),
            asked_for: Vec::new(),
        }
    }

    /// The value of `name` as `parse` reads it. The error says what was `expected`.
    pub fn parsed<T>(
        &mut self,
        name: &'static str,
        expected: impl Display,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.asked_for.push(name);
        let parse = |setting: &Setting<'a>| {
            parse(setting.value).ok_or_else(|| {
                setting.place.syntax(format!(
                    "`{name}` must be {expected}, not {}",
                    quoted(setting.value)
                ))
            })
        };
        self.find(name).map(parse).transpose()
    }

    pub fn text(&mut self, name: &'static str) -> Option<&'a str> {
        self.asked_for.push(name);
        self.find(name).map(|setting| setting.value)
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>, Error> {
        self.parsed(name, "True or False", |value| {
            value.to_ascii_lowercase().parse().ok()
        })
    }

    pub fn number_in<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Error> {
        let number = if "0.5".parse::<T>().is_ok() {
            "number"
        } else {
            "whole number"
        };
        let expected = format!("a {number} from {} to {}", range.start(), range.end());
        self.parsed(name, expected, |value| {
            value.parse().ok().filter(|n| range.contains(n))
        })
    }

    /// Refuses all but the `supported` values of `name`, as belonging to `feature`.
    pub fn allow_only(
        &mut self,
        name: &'static str,
        supported: names::Words,
        feature: &str,
    ) -> Result<(), Error> {
        self.asked_for.push(name);
        match self.find(name) {
            Some(setting) if !names::contains(supported, setting.value) => {
                let what = format!("{feature} ({})", setting.quoted());
                Err(setting.place.unsupported(what))
            }
            _ => Ok(()),
        }
    }

    /// Deals with every setting that was not asked for.
    pub fn finish(self, unread: UnreadSettings, warnings: &mut Vec<Warning>) -> Result<(), Error> {
        for setting in &self.given {
            let was_read = self
                .asked_for
                .iter()
                .any(|name| name.eq_ignore_ascii_case(setting.name));
            if was_read || names::contains(unread.cosmetic, setting.name) {
                continue;
            }
            if names::contains(unread.later, setting.name) {
                let what = format!("the setting {}", setting.quoted());
                return Err(setting.place.unsupported(what));
            }
            if warnings.len() >= MAX_WARNINGS {
                continue;
            }
            let known = self
                .asked_for
                .iter()
                .copied()
                .chain(unread.cosmetic.split_whitespace());
            let (name, hint) = (quoted(setting.name), suggestion(setting.name, known));
            let message = format!("the setting {name} means nothing here{hint}");
            warn_once(setting.place.warning(message), warnings);
        }
        Ok(())
    }

    /// Warns at the line that gives `name` its value.
    pub fn warn_of(&self, name: &str, message: String, warnings: &mut Vec<Warning>) {
        if let Some(setting) = self.find(name) {
            warn_once(setting.place.warning(message), warnings);
        }
    }

    fn find(&self, name: &str) -> Option<&Setting<'a>> {
        self.given
            .iter()
            .rfind(|setting| setting.name.eq_ignore_ascii_case(name))
    }
}

impl Setting<'_> {
    fn quoted(&self) -> String {
        quoted(&format!("{}={}", self.name, self.value))
    }
}

/// Sprite types inherit their parents' settings, but one warning is enough.
fn warn_once(warning: Warning, warnings: &mut Vec<Warning>) {
    if !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest
        .find(|c: char| c.is_whitespace() || c == '=')
        .unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    *rest = after.trim_start();
    word
}
