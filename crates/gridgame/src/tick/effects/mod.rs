//! GVGAI's effects. Each is one entry in its file's table, and one function that reads its
//! settings, declares what it may change, and gives its logic.

mod bounces;
mod control;
mod kills;
mod movement;
mod resources;
mod spawns;
mod speed;
mod transforms;

use std::sync::Arc;

use super::Tick;
use super::logic::{EffectLogic, Shared};
use crate::Error;
use crate::error::Place;
use crate::sprite::BodyId;
use crate::vgdl::{Change, Effect, EffectName, Reader, Sprites, find_word};

type Read = Result<(Effect, EffectLogic), Error>;
type ReadEffect = fn(&mut Reader<'_>) -> Read;
type Table = &'static [(&'static str, ReadEffect)];

const TABLES: [Table; 8] = [
    movement::EFFECTS,
    bounces::EFFECTS,
    speed::EFFECTS,
    kills::EFFECTS,
    spawns::EFFECTS,
    transforms::EFFECTS,
    resources::EFFECTS,
    control::EFFECTS,
];

/// How one run of an effect went, which decides what it earns.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// It has no condition, or scores whether or not that holds.
    Ran,
    /// It met two walls as one.
    RanTwice,
    /// It scores only if it acted.
    Acted(bool),
    /// It earns `scoreChangeIfKilled`.
    Killed,
    /// The branches of an effect with an `estype`: the first earns the score and `counter`, the
    /// second `counterElse`.
    Then,
    Else,
    Neither,
}

/// Logic with nothing to report has simply run.
impl From<()> for Outcome {
    fn from((): ()) -> Self {
        Self::Ran
    }
}

pub fn find(place: Place<'_>, word: &str) -> Result<(EffectName, ReadEffect), Error> {
    let (name, read) = find_word(place, "effect", word, TABLES.into_iter().flatten())?;
    Ok((name as EffectName, read))
}

/// An effect on the given `sprites`. Its `logic` may do only what the `changes` say, since a state
/// has no room for more.
fn effect<O: Into<Outcome>>(
    sprites: Sprites,
    changes: impl IntoIterator<Item = Change>,
    logic: impl Fn(&mut Tick<'_>, BodyId, BodyId) -> O + Shared,
) -> Read {
    let effect = Effect::new(sprites, changes.into_iter().collect());
    Ok((
        effect,
        Arc::new(move |tick, first, second| logic(tick, first, second).into()),
    ))
}
