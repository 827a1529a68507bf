//! Reads the settings of a line whose values may name sprite types.

use search_core::grid::Direction;

use super::settings::Settings;
use super::{KindId, Kinds};
use crate::Error;
use crate::error::{Place, quoted};

const MAX_AMOUNT: i32 = 1_000_000;
const MAX_LISTED: usize = 16;
/// No count of ticks beyond this can be told from it in a game of 2,001.
const FOREVER: u32 = 10_000;

const ORIENTATIONS: [(&str, Option<Direction>); 5] = [
    ("UP", Some(Direction::Up)),
    ("DOWN", Some(Direction::Down)),
    ("LEFT", Some(Direction::Left)),
    ("RIGHT", Some(Direction::Right)),
    ("NONE", None),
];

pub(super) struct Reader<'a> {
    pub settings: Settings<'a>,
    pub place: Place<'a>,
    pub kinds: &'a Kinds,
    /// The class or effect that the settings are for.
    pub word: &'a str,
}

impl Reader<'_> {
    pub fn flag(&mut self, name: &'static str, default: bool) -> Result<bool, Error> {
        Ok(self.settings.flag(name)?.unwrap_or(default))
    }

    pub fn chance(&mut self, name: &'static str, default: f64) -> Result<f64, Error> {
        Ok(self.settings.number_in(name, 0.0..=1.0)?.unwrap_or(default))
    }

    /// Of points, health or a resource.
    pub fn amount(&mut self, name: &'static str, default: i32) -> Result<i32, Error> {
        let amount = self.settings.number_in(name, -MAX_AMOUNT..=MAX_AMOUNT)?;
        Ok(amount.unwrap_or(default))
    }

    pub fn ticks(&mut self, name: &'static str) -> Result<Option<u16>, Error> {
        let ticks = self.settings.number_in(name, -1..=i32::MAX)?;
        Ok(ticks.and_then(|ticks| Some(u32::try_from(ticks).ok()?.min(FOREVER) as u16)))
    }

    /// In cells a tick.
    pub fn speed(&mut self, name: &'static str, default: f64) -> Result<f64, Error> {
        Ok(self
            .settings
            .number_in(name, 0.0..=100.0)?
            .unwrap_or(default))
    }

    pub fn orientation(&mut self, name: &'static str) -> Result<Option<Option<Direction>>, Error> {
        let expected = "UP, DOWN, LEFT, RIGHT or NONE";
        self.settings.parsed(name, expected, |value| {
            let mut known = ORIENTATIONS.into_iter();
            known.find_map(|(name, way)| name.eq_ignore_ascii_case(value).then_some(way))
        })
    }

    /// Types with commas between them.
    pub fn kinds(&mut self, name: &'static str) -> Result<Vec<KindId>, Error> {
        self.list(name, Kinds::find)
    }

    /// Types of which sprites can be made.
    pub fn products(&mut self, name: &'static str) -> Result<Vec<KindId>, Error> {
        self.list(name, Kinds::find_concrete)
    }

    pub fn optional_kind(&mut self, name: &'static str) -> Result<Option<KindId>, Error> {
        self.one(name, Kinds::find)
    }

    pub fn optional_product(&mut self, name: &'static str) -> Result<Option<KindId>, Error> {
        self.one(name, Kinds::find_concrete)
    }

    pub fn kind(&mut self, name: &'static str) -> Result<KindId, Error> {
        self.optional_kind(name)?.ok_or_else(|| self.missing(name))
    }

    pub fn product(&mut self, name: &'static str) -> Result<KindId, Error> {
        let product = self.optional_product(name)?;
        product.ok_or_else(|| self.missing(name))
    }

    pub fn missing(&self, name: &str) -> Error {
        let message = format!("{} needs `{name}=`", quoted(self.word));
        self.place.syntax(message)
    }

    fn one(&mut self, name: &'static str, find: Find) -> Result<Option<KindId>, Error> {
        let text = self.settings.text(name);
        text.map(|text| find(self.kinds, self.place, text))
            .transpose()
    }

    fn list(&mut self, name: &'static str, find: Find) -> Result<Vec<KindId>, Error> {
        let names = self.settings.text(name).unwrap_or_default().split(',');
        self.place
            .check_limit(names.clone().count(), MAX_LISTED, "types in a list")?;
        names
            .filter(|name| !name.is_empty())
            .map(|name| find(self.kinds, self.place, name))
            .collect()
    }
}

type Find = fn(&Kinds, Place<'_>, &str) -> Result<KindId, Error>;
