//! Rules and a level to tables: all about a game that cannot change in play.

mod families;
mod grid;
mod immobiles;
mod layout;
mod needs;
mod pairs;
mod paths;
mod terminations;
mod type_info;
mod walk;

pub use families::{Ranks, TypeFamilies};
pub use grid::{Cells, Footprint, Grid};
pub use immobiles::{Immobile, Immobiles};
pub use layout::Layout;
pub use pairs::{Pairing, Pairs};
pub use terminations::{LAST_TICK, Terminations};
pub use type_info::{Storage, TypeFilter, TypeInfo, filter_of};
pub use walk::Shortcut;

use crate::Error;
use crate::vgdl::{Ability, Description, Interaction, KindId, Level, Timer};
use needs::Needs;
use paths::Paths;
use walk::WalkTable;

/// As in GVGAI, no sprite is made while there are more than this.
pub const MAX_SPRITES: usize = 10_000;
/// The limit on movable and active sprites in a level that starts above [`MAX_SPRITES`].
pub const MAX_MOBILE_SPRITES: usize = 2 * MAX_SPRITES;

/// Rules compiled for one level.
#[derive(Debug)]
pub struct World {
    pub names: Vec<String>,
    pub players: usize,
    pub grid: Grid,
    pub terminations: Terminations,
    pub timers: Vec<Timer>,
    /// Padded, so that any type number is a valid index.
    types: Box<[TypeInfo; 256]>,
    pub acting_order: Vec<KindId>,
    /// The type of each word of an inventory.
    pub resources: Vec<KindId>,
    pub interactions: Vec<Interaction>,
    /// One for each interaction.
    pub shortcuts: Vec<Shortcut>,
    pub pairs: Pairs,
    pub immobiles: Immobiles,
    pub families: TypeFamilies,
    /// One for each type.
    pub walk_tables: Vec<WalkTable>,
    pub paths: Paths,
    pub layout: Layout,
    /// The level starts with more than [`MAX_SPRITES`].
    pub is_oversized: bool,
    pub has_trackers: bool,
    /// Some sprites are not the size of a cell, or look for the ground below them.
    pub has_boxes: bool,
    pub senses_ground: bool,
    pub has_fast_path: bool,
    pub has_second_dice: bool,
    /// Some type is hidden from one player alone.
    pub hides_unequally: bool,
    /// The tick's number matters for more than a time limit that loses.
    pub reads_tick: bool,
}

impl World {
    pub fn new(rules: &Description, level: &Level<'_>) -> Result<Self, Error> {
        let (needs, pairs) = (Needs::of(rules), Pairs::new(rules));
        let grid = Grid::new(rules, &needs, level)?;
        let types = TypeInfo::of_all(rules, level, &needs, &pairs, &grid);
        let immobiles = Immobiles::new(level, &grid, &types)?;
        let terminations = Terminations::new(rules);
        let any_has = |ability| types.iter().any(|it| it.settings.has(ability));
        // A new spawner's cycle starts from twice the tick's number.
        let makes_slow_spawners = types.iter().any(|it| {
            it.can_be_made && it.settings.cooldown > 2 && it.settings.has(Ability::Spawns)
        });
        let has_second_dice = any_has(Ability::RollsSecondDice);
        let has_globals = rules.players > 1
            || rules.counters > 0
            || has_second_dice
            || terminations.can_be_held
            || terminations.reads_score;
        let counters = has_globals.then_some(rules.counters);
        let walk_table = |info| WalkTable::new(rules, info, &pairs, &immobiles);
        let hides_unequally = |it: &TypeInfo| it.settings.is_hidden[0] != it.settings.is_hidden[1];
        let kinds = 0..types.len() as KindId;
        Ok(Self {
            names: rules.kinds.all().iter().map(|it| it.name.clone()).collect(),
            players: rules.players,
            timers: rules.timers.clone(),
            acting_order: rules.kinds.acting_order().collect(),
            resources: kinds.filter(|&it| needs.resources.contains(it)).collect(),
            interactions: rules.interactions.clone(),
            shortcuts: rules.interactions.iter().map(Shortcut::of).collect(),
            layout: Layout::new(level, &grid, &types, &needs, &immobiles, counters)?,
            paths: Paths::new(rules, level, &grid)?,
            families: TypeFamilies::new(rules, &types, &immobiles),
            walk_tables: types.iter().map(walk_table).collect(),
            is_oversized: level.sprites.len() > MAX_SPRITES,
            has_trackers: types.iter().any(|it| it.shape.has_target),
            has_boxes: needs.has_sizes || any_has(Ability::SensesGround),
            senses_ground: any_has(Ability::SensesGround),
            has_fast_path: !has_globals && !needs.has_velocities,
            has_second_dice,
            hides_unequally: types.iter().any(hides_unequally),
            reads_tick: terminations.time_can_win
                || makes_slow_spawners
                || any_has(Ability::ReadsTick),
            terminations,
            grid,
            types: TypeInfo::padded(types),
            pairs,
            immobiles,
        })
    }

    #[inline]
    pub fn info(&self, kind: KindId) -> &TypeInfo {
        &self.types[usize::from(kind)]
    }

    /// Where the level's sprites of this type are kept.
    pub fn storage(&self, kind: KindId) -> Storage {
        self.info(kind).storage
    }
}
