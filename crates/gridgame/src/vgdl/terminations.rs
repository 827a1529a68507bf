//! The `TerminationSet`: when a game ends, and who has won.

use std::ops::RangeInclusive;

use super::dialect::find_word;
use super::outline::Line;
use super::reader::Reader;
use super::report::Report;
use super::settings::Settings;
use super::{KindId, Kinds, MAX_PLAYERS};
use crate::Error;

const MAX_TERMINATIONS: usize = 100;
const COUNTED: [&str; 3] = ["stype1", "stype2", "stype3"];

#[derive(Clone, Debug)]
pub struct Termination {
    pub line: usize,
    pub condition: Condition,
    pub winners: Winners,
}

#[derive(Clone, Debug)]
pub enum Condition {
    /// The live sprites of these types add up to a number in the range.
    Count(Vec<KindId>, RangeInclusive<u32>),
    /// There are just `sprites` live ones of a type, and they are of just `kinds` subtypes.
    Variety {
        family: KindId,
        sprites: u32,
        kinds: u32,
    },
    /// The tick's number has reached this one.
    Timeout(u32),
    /// It never ends a game. While its count is in the range, only a time limit can.
    Hold(Vec<KindId>, RangeInclusive<u32>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winners {
    /// For each player, whether they win.
    Given([bool; MAX_PLAYERS]),
    /// `count_score`.
    TopScore,
    /// `use_counter compare`: player 1 wins if the counters are equal, and otherwise player 0.
    EqualCounters,
    /// `use_counter`, with the `limits` that the counters should reach.
    CounterLimits(Vec<i32>),
}

impl Winners {
    pub fn can_be_any(&self) -> bool {
        *self != Self::Given([false; MAX_PLAYERS])
    }
}

type ReadCondition = fn(&mut Reader<'_>, u32) -> Result<Condition, Error>;

const CONDITIONS: [(&str, ReadCondition); 6] = [
    ("SpriteCounter", |line, limit| {
        Ok(Condition::Count(counted(line, &["stype"])?, 0..=limit))
    }),
    ("SpriteCounterMore", |line, limit| {
        Ok(Condition::Count(
            counted(line, &["stype"])?,
            limit..=u32::MAX,
        ))
    }),
    ("MultiSpriteCounter", |line, limit| {
        let most = if line.flag("min", false)? {
            u32::MAX
        } else {
            limit
        };
        Ok(Condition::Count(counted(line, &COUNTED)?, limit..=most))
    }),
    ("MultiSpriteCounterSubTypes", |line, limit| {
        let subtypes = line
            .settings
            .number_in("subTypesNum", 0..=i32::MAX as u32)?;
        Ok(Condition::Variety {
            family: line.kind("stype1")?,
            sprites: limit,
            kinds: subtypes.ok_or_else(|| line.missing("subTypesNum"))?,
        })
    }),
    ("StopCounter", |line, limit| {
        let range = if line.flag("min", false)? {
            limit + 1..=u32::MAX
        } else {
            limit..=limit
        };
        Ok(Condition::Hold(counted(line, &COUNTED)?, range))
    }),
    ("Timeout", |_, limit| Ok(Condition::Timeout(limit))),
];

pub fn read(
    lines: &[Line<'_>],
    kinds: &Kinds,
    report: &mut Report,
) -> Result<Vec<Termination>, Error> {
    let mut terminations = Vec::new();
    for (line, count) in lines.iter().zip(1..) {
        line.place
            .check_limit(count, MAX_TERMINATIONS, "terminations")?;
        let termination = read_one(line, kinds, report);
        terminations.extend(report.keep(termination));
    }
    Ok(terminations)
}

fn read_one(line: &Line<'_>, kinds: &Kinds, report: &mut Report) -> Result<Termination, Error> {
    let place = line.place;
    let (name, settings) = Settings::read(place, line.text)?;
    let name = name.ok_or_else(|| {
        place.syntax("a termination begins with its name, like `Timeout limit=500`")
    })?;
    let (_, read_condition) = find_word(place, "termination", name, &CONDITIONS)?;
    let mut line = Reader::new(settings, place, kinds, name);
    let limit = line.number("limit", 0..=i32::MAX as u32, 0)?;
    let condition = read_condition(&mut line, limit)?;

    let wins = line.settings.flag_for_each_player("win", report)?;
    let mut winners = Winners::Given(wins.unwrap_or_default().map(|flag| flag == Some(true)));
    if line.flag("count_score", false)? {
        winners = Winners::TopScore;
    }
    if matches!(condition, Condition::Timeout(_)) && line.flag("use_counter", false)? {
        winners = if line.flag("compare", false)? {
            Winners::EqualCounters
        } else {
            Winners::CounterLimits(line.counter_list("limits", report)?)
        };
    }
    line.settings.finish("", "canEnd", report);
    Ok(Termination {
        line: place.line,
        condition,
        winners,
    })
}

fn counted(line: &mut Reader<'_>, keys: &[&'static str]) -> Result<Vec<KindId>, Error> {
    let mut kinds = Vec::new();
    for key in keys {
        kinds.extend(line.optional_kind(key)?);
    }
    if kinds.is_empty() {
        return Err(line.missing(keys[0]));
    }
    Ok(kinds)
}
