//! The interpreter.
//!
//! Rules and a level compile into a [`World`], which holds all that cannot change. A [`State`]
//! holds the rest, and no more of it than the rules call for ([`needs`], [`Storage`]).
//!
//! In a puzzle most ticks only walk the avatar or bump it into a wall, and [`walk`] answers those
//! from a table. Any other goes through [`tick`]. That unpacks the actors into a [`workspace`],
//! lets them act ([`conduct`]), wakes what they touch ([`contacts`]), runs the [`effects`] in the
//! order of the [`agenda`], and packs all again ([`commit`]). Sprites that sleep cost it nothing.

mod agenda;
mod assemble;
mod body;
mod census;
mod commit;
mod conduct;
mod contacts;
mod crowd;
mod effects;
mod facing;
mod geometry;
mod needs;
mod observe;
mod packed;
mod pairs;
mod paths;
mod population;
mod probe;
mod record;
mod referee;
mod scenery;
mod state;
mod tick;
mod timers;
mod traits;
mod walk;
mod workspace;

use search_core::Status;
use search_core::grid::Action;
use search_core::rand::SeedableRng;

pub(crate) use assemble::{Contents, Dossier};
pub(crate) use body::{Clocks, Stride};
pub(crate) use facing::Facing;
pub(crate) use geometry::Point;
pub(crate) use packed::{Flags, MAX_COORDINATE, Meeting, Packed};
pub(crate) use record::Quarry;
pub use state::State;
pub(crate) use timers::{Alarm, MAX_ALARMS};
pub(crate) use traits::Storage;

use crate::level::Level;
use crate::vgdl::{Conduct, Interaction, KindId, Timer};
use crate::{Error, JavaRandom, Rules};
use census::Census;
use geometry::Grid;
use needs::Needs;
use pairs::Pairs;
use paths::Paths;
use referee::Referee;
use scenery::{Prop, Scenery};
use state::Layout;
use tick::Tick;
use traits::Traits;
use walk::Walker;

/// As in GVGAI, no sprite is made while there are more than this.
const MAX_SPRITES: usize = 10_000;
/// The limit on loose sprites and actors in a level that starts above [`MAX_SPRITES`].
pub(crate) const MAX_MOBILE_SPRITES: usize = 2 * MAX_SPRITES;

const FIRST_TICKS_TRIED: usize = 4;

/// Rules compiled for one level.
#[derive(Debug)]
pub(crate) struct World {
    pub names: Vec<String>,
    pub grid: Grid,
    pub referee: Referee,
    pub timers: Vec<Timer>,
    /// Padded, so that any type number is a valid index.
    traits: Box<[Traits; 256]>,
    acting_order: Vec<KindId>,
    /// The type of each word of a purse.
    resources: Vec<KindId>,
    interactions: Vec<Interaction>,
    pairs: Pairs,
    scenery: Scenery,
    census: Census,
    /// One for each type.
    walkers: Vec<Walker>,
    paths: Paths,
    layout: Layout,
    /// The level starts with more than [`MAX_SPRITES`].
    is_oversized: bool,
    has_trackers: bool,
    /// The tick's number matters for more than a time limit that loses.
    reads_tick: bool,
}

impl World {
    /// The world and its opening state.
    pub fn compile(rules: &Rules, level: &Level<'_>) -> Result<(Self, State), Error> {
        let (needs, pairs) = (Needs::of(rules), Pairs::new(rules));
        let grid = Grid::new(rules, &needs, level)?;
        let traits = Traits::of_all(rules, level, &needs, &pairs, &grid);
        let scenery = Scenery::new(level, &grid, &traits)?;
        let referee = Referee::new(rules);
        // A new spawner's cycle starts from twice the tick's number.
        let makes_slow_spawners = traits.iter().any(|it| {
            it.can_be_made
                && it.nature.cooldown > 2
                && matches!(it.nature.conduct, Conduct::Spawns(_))
        });
        let walker = |traits| Walker::new(rules, traits, &pairs, &scenery);
        let kinds = 0..traits.len() as KindId;
        let world = Self {
            names: rules.kinds.all().iter().map(|it| it.name.clone()).collect(),
            timers: rules.timers.clone(),
            acting_order: rules.kinds.acting_order().collect(),
            resources: kinds.filter(|&it| needs.resources.contains(it)).collect(),
            interactions: rules.interactions.clone(),
            layout: Layout::new(level, &grid, &traits, &needs, &scenery)?,
            paths: Paths::new(rules, level, &grid)?,
            census: Census::new(rules, &traits, &scenery),
            walkers: traits.iter().map(walker).collect(),
            is_oversized: level.sprites.len() > MAX_SPRITES,
            has_trackers: traits.iter().any(|it| it.shape.has_quarry),
            reads_tick: referee.time_can_win || makes_slow_spawners,
            referee,
            grid,
            traits: Traits::padded(traits),
            pairs,
            scenery,
        };
        let (start, ending) = world.assemble(&world.opening_contents(level));
        if let Some(ending) = ending.filter(|ending| ending.wins && world.wins_at_once(&start)) {
            let place = format!("{}:{}", rules.file, ending.line);
            return Err(level.unplayable(&format!("the level is won before any move, by {place}")));
        }
        Ok((world, start))
    }

    /// A spawner may supply in the first tick what the level lacks.
    fn wins_at_once(&self, start: &State) -> bool {
        let mut dice = JavaRandom::seed_from_u64(0);
        (0..FIRST_TICKS_TRIED).all(|_| {
            let mut state = start.clone();
            self.step(&mut state, Action::Nil, &mut dice);
            state.status() == Status::Won
        })
    }

    /// Plays one tick. A game that is over stays as it is.
    #[inline]
    pub fn step(&self, state: &mut State, action: Action, dice: &mut JavaRandom) {
        if !self.try_walk(state, action) {
            Tick::play(self, state, action, dice);
        }
    }

    #[inline]
    pub fn key(&self, state: &State) -> u64 {
        self.layout.key(state, self.reads_tick)
    }

    /// Where the level's sprites of this type are kept.
    pub fn storage(&self, kind: KindId) -> Storage {
        self.traits(kind).storage
    }

    pub fn is_avatar(&self, kind: KindId) -> bool {
        self.traits(kind).is_avatar
    }

    pub fn is_oriented(&self, kind: KindId) -> bool {
        self.traits(kind).nature.is_oriented
    }

    pub fn can_make(&self, kind: KindId) -> bool {
        self.traits(kind).can_be_made
    }

    /// In reading order.
    pub fn props(&self) -> &[Prop] {
        &self.scenery.props
    }

    #[inline]
    fn traits(&self, kind: KindId) -> &Traits {
        &self.traits[usize::from(kind)]
    }
}
