//! Reads the settings of a line whose values may name sprite types.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use search_core::grid::Direction;

use super::common::MAX_GRID_SPEED;
use super::report::Report;
use super::settings::Settings;
use super::{KindId, Kinds, MAX_PLAYERS};
use crate::Error;
use crate::error::{Place, quoted};

const MAX_AMOUNT: i32 = 1_000_000;
const MAX_LISTED: usize = 16;
/// No count of ticks beyond this can be told from it in a game of 2,001.
const FOREVER: u32 = 10_000;

/// `resource=null`, of which every sprite holds none. No type has this number.
const NO_RESOURCE: KindId = KindId::MAX;

const ORIENTATIONS: [(&str, Option<Direction>); 5] = [
    ("UP", Some(Direction::Up)),
    ("DOWN", Some(Direction::Down)),
    ("LEFT", Some(Direction::Left)),
    ("RIGHT", Some(Direction::Right)),
    ("NONE", None),
];

pub struct Reader<'a> {
    pub settings: Settings<'a>,
    pub place: Place<'a>,
    pub kinds: &'a Kinds,
    /// The class or effect that the settings are for.
    pub word: &'a str,
    /// The type that the line declares, if it declares one.
    pub declared: Option<KindId>,
    /// The number that a timer of this line will have.
    pub next_timer: u16,
}

impl<'a> Reader<'a> {
    pub fn new(settings: Settings<'a>, place: Place<'a>, kinds: &'a Kinds, word: &'a str) -> Self {
        Self {
            settings,
            place,
            kinds,
            word,
            declared: None,
            next_timer: 0,
        }
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &'static str,
        range: RangeInclusive<T>,
        default: T,
    ) -> Result<T, Error> {
        Ok(self.settings.number_in(name, range)?.unwrap_or(default))
    }

    pub fn flag(&mut self, name: &'static str, default: bool) -> Result<bool, Error> {
        Ok(self.settings.flag(name)?.unwrap_or(default))
    }

    pub fn chance(&mut self, name: &'static str, default: f64) -> Result<f64, Error> {
        self.number(name, 0.0..=1.0, default)
    }

    /// Of points, health or a resource.
    pub fn amount(&mut self, name: &'static str, default: i32) -> Result<i32, Error> {
        self.number(name, -MAX_AMOUNT..=MAX_AMOUNT, default)
    }

    /// Points for each player. One number goes to both.
    pub fn scores(&mut self, name: &'static str) -> Result<[i32; MAX_PLAYERS], Error> {
        let amounts = self.amounts(name)?;
        let of_player = |player| amounts.get(player).or(amounts.first()).copied();
        Ok(std::array::from_fn(|player| of_player(player).unwrap_or(0)))
    }

    /// An amount for each counter.
    pub(super) fn counter_list(
        &mut self,
        name: &'static str,
        report: &mut Report,
    ) -> Result<Vec<i32>, Error> {
        let mut amounts = self.amounts(name)?;
        if self.settings.text(name).is_some_and(|it| !it.contains(',')) {
            let (amount, setting) = (amounts[0], quoted(name));
            let message = format!(
                "as in GVGAI, {setting} is ignored unless it is a list: write `{amount},{amount}`"
            );
            self.settings.warn_of(name, message, report);
            amounts.clear();
        }
        Ok(amounts)
    }

    fn amounts(&mut self, name: &'static str) -> Result<Vec<i32>, Error> {
        let expected =
            format!("a whole number from -{MAX_AMOUNT} to {MAX_AMOUNT}, or a list of them");
        let amount = |word: &str| {
            word.parse()
                .ok()
                .filter(|it| (-MAX_AMOUNT..=MAX_AMOUNT).contains(it))
        };
        let amounts = |text: &str| text.split_terminator(',').map(amount).collect();
        Ok(self
            .settings
            .parsed(name, expected, amounts)?
            .unwrap_or_default())
    }

    pub fn ticks(&mut self, name: &'static str) -> Result<Option<u16>, Error> {
        let ticks = self.settings.number_in(name, -1..=i32::MAX)?;
        Ok(ticks.and_then(|ticks| Some(u32::try_from(ticks).ok()?.min(FOREVER) as u16)))
    }

    /// In cells a tick.
    pub fn speed(&mut self, name: &'static str, default: f64) -> Result<f64, Error> {
        self.number(name, 0.0..=MAX_GRID_SPEED, default)
    }

    pub fn orientation(&mut self, name: &'static str) -> Result<Option<Option<Direction>>, Error> {
        let expected = "UP, DOWN, LEFT, RIGHT or NONE";
        self.settings.parsed(name, expected, |value| {
            // GVGAI has each under a second name too, such as `DLEFT`.
            let spellings = [value, value.strip_prefix(['D', 'd']).unwrap_or(value)];
            let is_given = |name: &str| spellings.iter().any(|it| name.eq_ignore_ascii_case(it));
            ORIENTATIONS
                .into_iter()
                .find_map(|(name, way)| is_given(name).then_some(way))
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

    /// A resource that is only looked at, which may be `null`.
    pub fn resource(&mut self, name: &'static str) -> Result<KindId, Error> {
        match self.settings.text(name) {
            Some(word @ "null") if self.kinds.id_of(word).is_none() => Ok(NO_RESOURCE),
            _ => self.kind(name),
        }
    }

    /// Fails if the declared type lacks a setting. One with subtypes may leave it to them.
    pub fn require(&mut self, name: &'static str) -> Result<(), Error> {
        let is_leaf = self.declared.is_some_and(|kind| self.kinds.is_leaf(kind));
        match self.settings.text(name) {
            None if is_leaf => Err(self.missing(name)),
            _ => Ok(()),
        }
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
