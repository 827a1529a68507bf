//! The `TerminationSet`: when a game ends, and who has won.

use std::ops::RangeInclusive;

use super::outline::Line;
use super::settings::Settings;
use super::{KindId, Kinds, names};
use crate::error::Place;
use crate::{Error, Warning};

const MAX_TERMINATIONS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Termination {
    pub line: usize,
    pub condition: Condition,
    pub wins: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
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
}

type ReadCondition = fn(&mut Settings<'_>, u32, Place<'_>, &Kinds) -> Result<Condition, Error>;

const CONDITIONS: [(&str, ReadCondition); 5] = [
    ("SpriteCounter", |settings, limit, place, kinds| {
        Ok(Condition::Count(
            read_counted(settings, &["stype"], place, kinds)?,
            0..=limit,
        ))
    }),
    ("SpriteCounterMore", |settings, limit, place, kinds| {
        Ok(Condition::Count(
            read_counted(settings, &["stype"], place, kinds)?,
            limit..=u32::MAX,
        ))
    }),
    ("MultiSpriteCounter", |settings, limit, place, kinds| {
        let most = if settings.flag("min")? == Some(true) {
            u32::MAX
        } else {
            limit
        };
        let counted = read_counted(settings, &["stype1", "stype2", "stype3"], place, kinds)?;
        Ok(Condition::Count(counted, limit..=most))
    }),
    (
        "MultiSpriteCounterSubTypes",
        |settings, limit, place, kinds| {
            let subtypes = settings.number_in("subTypesNum", 0..=i32::MAX as u32)?;
            Ok(Condition::Variety {
                family: read_counted(settings, &["stype1"], place, kinds)?[0],
                sprites: limit,
                kinds: subtypes
                    .ok_or_else(|| place.syntax("this termination needs `subTypesNum=`"))?,
            })
        },
    ),
    ("Timeout", |_, limit, _, _| Ok(Condition::Timeout(limit))),
];

pub(super) fn read(
    lines: &[Line<'_>],
    kinds: &Kinds,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Termination>, Error> {
    let mut terminations = Vec::new();
    for &Line { place, text, .. } in lines {
        place.check_limit(terminations.len() + 1, MAX_TERMINATIONS, "terminations")?;
        let (name, mut settings) = Settings::read(place, text)?;
        let name = name.ok_or_else(|| {
            place.syntax("a termination begins with its name, like `Timeout limit=500`")
        })?;
        let read_condition = names::find(
            place,
            "termination",
            name,
            &CONDITIONS,
            names::OTHER_TERMINATIONS,
        )?;
        let limit = settings
            .number_in("limit", 0..=i32::MAX as u32)?
            .unwrap_or(0);
        terminations.push(Termination {
            line: place.line,
            condition: read_condition(&mut settings, limit, place, kinds)?,
            wins: settings.flag("win")?.unwrap_or(false),
        });
        settings.finish(names::TERMINATION_SETTINGS, warnings)?;
    }
    Ok(terminations)
}

fn read_counted(
    settings: &mut Settings<'_>,
    keys: &[&'static str],
    place: Place<'_>,
    kinds: &Kinds,
) -> Result<Vec<KindId>, Error> {
    let names: Vec<_> = keys.iter().filter_map(|key| settings.text(key)).collect();
    if names.is_empty() {
        return Err(place.syntax(format!("this termination needs `{}=`", keys[0])));
    }
    names.iter().map(|name| kinds.find(place, name)).collect()
}
