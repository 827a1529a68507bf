//! The fast path: in a calm world, the avatar waits, turns, walks or bumps into something fixed.

use search_core::grid::Action;

use super::geometry::Grid;
use super::pairs::Pairs;
use super::scenery::Scenery;
use super::traits::{Steering, Traits};
use super::{State, World};
use crate::Rules;
use crate::vgdl::{Change, KindId};

/// What the fixed sprites of a cell do to an avatar that steps in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Passage {
    Open,
    /// The first effect to run puts it back for no score, so no other runs.
    Shut,
    Eventful,
}

/// For each type, a passage for each cell. It is empty unless the type walks cell by cell.
#[derive(Debug)]
pub(super) struct Passages(Vec<Vec<Passage>>);

impl Passages {
    pub fn new(
        rules: &Rules,
        grid: &Grid,
        traits: &[Traits],
        pairs: &Pairs,
        scenery: &Scenery,
    ) -> Self {
        let passage = |avatar: KindId, cell: usize| {
            let fixed = scenery.props[scenery.in_cell(cell)]
                .iter()
                .filter(|prop| prop.life_bit.is_none());
            let pairings =
                fixed.filter_map(|prop| pairs.between(avatar, prop.sprite.kind()).first());
            let Some(first) = pairings.min_by_key(|pairing| pairing.interaction) else {
                return Passage::Open;
            };
            let effect = rules.interactions[usize::from(first.interaction)].effects[0];
            match effect.change {
                Change::StepBack { .. } if first.a_is_first && effect.score == 0 => Passage::Shut,
                Change::UndoAll if effect.score == 0 => Passage::Shut,
                _ => Passage::Eventful,
            }
        };
        let of_kind = |(traits, kind): (&Traits, KindId)| {
            let walks = matches!(
                traits.steering,
                Some(Steering::Walks | Steering::WalksAndFaces)
            );
            let by_cells = grid.is_whole_cells() && traits.stride.is_none_or(|stride| stride == 1);
            (0..if walks && by_cells { grid.cells() } else { 0 })
                .map(|cell| passage(kind, cell))
                .collect()
        };
        Self(traits.iter().zip(0..).map(of_kind).collect())
    }
}

impl World {
    /// Plays the tick if it is one of the simple ones. If not, it leaves `state` alone.
    #[inline(always)]
    pub(super) fn try_walk(&self, state: &mut State, action: Action) -> bool {
        if !state.head.is_calm || state.head.ticks_played >= self.referee.last_tick {
            return false;
        }
        if let Some(direction) = action.direction() {
            let avatar = state.head.avatar;
            let traits = self.traits(avatar.kind());
            let target = avatar.point().moved(direction, 1);
            let Some(cell) = self.grid.whole_cell_index(target) else {
                return false;
            };
            let Some(&passage) = self.passages.0[usize::from(avatar.kind())].get(cell) else {
                return false;
            };
            let only_turns = traits.turns_before_moving && avatar.facing() != Some(direction);
            if !only_turns
                && (passage == Passage::Eventful || state.bit(self.layout.cell_bit(cell)))
            {
                return false;
            }
            let turns = only_turns || traits.steering == Some(Steering::WalksAndFaces);
            let avatar = if turns {
                avatar.facing_to(Some(direction))
            } else {
                avatar
            };
            // Whether a way is open is hard to predict, so this must not be a branch.
            let moves = !only_turns & (passage == Passage::Open);
            state.head.avatar = std::hint::select_unpredictable(moves, avatar.at(target), avatar);
        }
        state.head.ticks_played += 1;
        true
    }
}
