//! What a game's classes and effects do. Reading its file gives each of them a number here.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use search_core::grid::Action;

use super::Tick;
use super::classes::{self, Behaviour};
use super::effects::{self, Outcome};
use crate::Error;
use crate::compile::TypeInfo;
use crate::error::Place;
use crate::sprite::BodyId;
use crate::vgdl::{CommonSettings, Effect, Reader, Vocabulary};

/// Games are shared between threads, and so is their logic.
pub trait Shared: Send + Sync + RefUnwindSafe + 'static {}

impl<T: Send + Sync + RefUnwindSafe + 'static> Shared for T {}

/// Moves an avatar. The action is one that it has, or else `NIL`.
pub type Steering =
    Arc<dyn Fn(&mut Tick<'_>, BodyId, &TypeInfo, Action) + Send + Sync + RefUnwindSafe>;
/// Lets all the sprites of a type act.
pub type Update = Arc<dyn Fn(&mut Tick<'_>, &TypeInfo) + Send + Sync + RefUnwindSafe>;
/// Acts on a first and a second sprite. Where a rule has no second, the first is given twice.
pub type EffectLogic =
    Arc<dyn Fn(&mut Tick<'_>, BodyId, BodyId) -> Outcome + Send + Sync + RefUnwindSafe>;

#[derive(Clone, Default)]
pub struct Logic {
    pub(super) steerings: Vec<Steering>,
    pub(super) updates: Vec<Update>,
    pub(super) effects: Vec<EffectLogic>,
}

impl Vocabulary for Logic {
    fn check_class(&self, place: Place<'_>, word: &str) -> Result<(), Error> {
        classes::find(place, word).map(drop)
    }

    fn read_class(&mut self, line: &mut Reader<'_>) -> Result<CommonSettings, Error> {
        let (settings, behaviour) = classes::find(line.place, line.word)?(line)?;
        let behaviour = match behaviour {
            Behaviour::Steered(steering) => keep(&mut self.steerings, steering),
            Behaviour::Own(update) => keep(&mut self.updates, update),
        };
        Ok(CommonSettings {
            behaviour,
            ..settings
        })
    }

    fn read_effect(&mut self, line: &mut Reader<'_>) -> Result<Effect, Error> {
        let (name, read) = effects::find(line.place, line.word)?;
        let (effect, logic) = read(line)?;
        let logic = keep(&mut self.effects, logic);
        Ok(Effect {
            name,
            logic,
            ..effect
        })
    }
}

/// Gives the item's number.
fn keep<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

impl fmt::Debug for Logic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Logic").finish_non_exhaustive()
    }
}
