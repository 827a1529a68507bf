//! The `name=value` settings of a line. Each must be read, known to be cosmetic, or reported.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::MAX_PLAYERS;
use super::dialect::{self, Words};
use super::report::Report;
use crate::Error;
use crate::error::{Place, quoted, suggestion};

const MAX_SETTINGS: usize = 64;

#[derive(Clone, Debug)]
struct Setting<'a> {
    place: Place<'a>,
    name: &'a str,
    value: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Settings<'a> {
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
        self.parsed(name, "True or False", read_flag)
    }

    /// One flag, or a list with one for each player. A player past the list's end has none.
    pub fn flag_for_each_player(
        &mut self,
        name: &'static str,
        report: &mut Report,
    ) -> Result<Option<[Option<bool>; MAX_PLAYERS]>, Error> {
        let Some((first, rest)) = self.text(name).and_then(|text| text.split_once(',')) else {
            return Ok(self.flag(name)?.map(|flag| [Some(flag), None]));
        };
        let words = [
            Some(first),
            rest.split(',').next().filter(|it| !it.is_empty()),
        ];
        for word in words.iter().flatten().filter(|it| read_flag(it).is_none()) {
            let message = format!("{} counts as False, as in GVGAI", quoted(word));
            self.warn_of(name, message, report);
        }
        Ok(Some(
            words.map(|word| word.map(|it| read_flag(it) == Some(true))),
        ))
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

    /// Deals with every setting that was not asked for. The `cosmetic` ones are dropped, and the
    /// `refused` ones would change play in a way that is not supported.
    pub fn finish(self, cosmetic: Words, refused: Words, report: &mut Report) {
        for setting in &self.given {
            let mut asked_for = self.asked_for.iter();
            let was_read = asked_for.any(|name| name.eq_ignore_ascii_case(setting.name));
            if was_read || dialect::contains(cosmetic, setting.name) {
                continue;
            }
            if dialect::contains(refused, setting.name) {
                let what = format!("the setting {}", setting.quoted());
                report.fail(setting.place.unsupported(what));
            } else if report.has_room_for_warnings() {
                let known = self
                    .asked_for
                    .iter()
                    .copied()
                    .chain(cosmetic.split_whitespace());
                let (name, hint) = (quoted(setting.name), suggestion(setting.name, known));
                let message = format!("the setting {name} means nothing here{hint}");
                report.warn(setting.place.warning(message));
            }
        }
    }

    /// The line that gives `name` its value.
    pub fn place_of(&self, name: &str) -> Option<Place<'a>> {
        self.find(name).map(|setting| setting.place)
    }

    pub fn warn_of(&self, name: &str, message: String, report: &mut Report) {
        if let Some(place) = self.place_of(name) {
            report.warn(place.warning(message));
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

fn read_flag(word: &str) -> Option<bool> {
    word.to_ascii_lowercase().parse().ok()
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest
        .find(|c: char| c.is_whitespace() || c == '=')
        .unwrap_or(rest.len());
    let (word, after) = rest.split_at(end);
    *rest = after.trim_start();
    word
}
