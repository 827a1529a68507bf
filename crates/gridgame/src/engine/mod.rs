//! The interpreter.
//!
//! Rules and a level compile into a [`World`], which holds all that cannot change. A [`State`]
//! holds the rest in a few machine words. Most ticks only walk the avatar or bump it into a
//! wall, and [`walk`] answers those from a table. Any other goes through [`tick`], which unpacks
//! the sprites that move or touch, runs the effects between them, and packs them again.

mod assemble;
mod census;
mod commit;
mod contacts;
mod effects;
mod geometry;
mod motion;
mod observe;
mod packed;
mod pairs;
mod referee;
mod scenery;
mod state;
mod tick;
mod traits;
mod walk;

use search_core::grid::Action;

pub(crate) use assemble::{Contents, Corpse};
use geometry::Point;
pub(crate) use packed::Packed;
pub use state::State;
pub(crate) use traits::Storage;

use crate::level::Level;
use crate::vgdl::{Interaction, KindId};
use crate::{Error, JavaRandom, Rules};
use census::Census;
use geometry::Grid;
use pairs::Pairs;
use referee::Referee;
use scenery::Scenery;
use state::Layout;
use tick::Tick;
use traits::Traits;
use walk::Passages;

/// GVGAI's limit on all sprites. Each sprite that moves is compared with the others of these.
pub(crate) const MAX_MOBILE_SPRITES: usize = 10_000;

/// Rules compiled for one level.
#[derive(Debug)]
pub(crate) struct World {
    pub names: Vec<String>,
    pub grid: Grid,
    pub referee: Referee,
    traits: Vec<Traits>,
    interactions: Vec<Interaction>,
    pairs: Pairs,
    scenery: Scenery,
    census: Census,
    passages: Passages,
    layout: Layout,
}

impl World {
    /// The world and its opening state.
    pub fn compile(rules: &Rules, level: &Level<'_>) -> Result<(Self, State), Error> {
        let grid = Grid::new(rules, level)?;
        let traits = Traits::of_all(rules, &grid);
        let pairs = Pairs::new(rules);
        let scenery = Scenery::new(level, &grid, &traits, &pairs)?;
        let layout = Layout::new(rules, level, &grid, &traits, &scenery)?;
        let world = Self {
            names: rules
                .kinds
                .all()
                .iter()
                .map(|kind| kind.name.clone())
                .collect(),
            referee: Referee::new(rules),
            interactions: rules.interactions.clone(),
            census: Census::new(rules, &traits, &scenery),
            passages: Passages::new(rules, &grid, &traits, &pairs, &scenery),
            grid,
            traits,
            pairs,
            scenery,
            layout,
        };
        let start = world.opening_state(level);
        if let Some(ending) = world
            .referee
            .met_by_count(&world.census, &world.layout, &start)
            && ending.wins
        {
            let cause = format!(
                "the level is won before any move, by {}:{}",
                rules.file, ending.line
            );
            return Err(level.unplayable(&cause));
        }
        Ok((world, start))
    }

    /// Plays one tick. A game that is over stays as it is.
    #[inline]
    pub fn step(&self, state: &mut State, action: Action, dice: &mut JavaRandom) {
        if !self.try_walk(state, action) {
            Tick::play(self, state, action, dice);
        }
    }

    /// Where sprites of this type are kept.
    pub fn storage(&self, kind: KindId) -> Storage {
        self.traits(kind).storage
    }

    pub fn is_avatar(&self, kind: KindId) -> bool {
        self.traits(kind).is_avatar()
    }

    #[inline]
    fn traits(&self, kind: KindId) -> &Traits {
        &self.traits[usize::from(kind)]
    }
}
