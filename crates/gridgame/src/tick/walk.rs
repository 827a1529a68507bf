//! The fast path: while nothing else acts or touches, the avatar waits, turns, walks or bumps into
//! something fixed.

use std::hint::select_unpredictable;

use search_core::grid::Action;

use crate::compile::World;
use crate::sprite::Flags;
use crate::state::State;

impl World {
    /// Plays the tick if it is one of the simple ones. If not, it leaves `state` alone.
    #[inline(always)]
    pub fn try_walk(&self, state: &mut State, action: Action) -> bool {
        if state.head.ticks_played >= state.head.fast_until {
            return false;
        }
        let avatar = state.head.avatar;
        let table = &self.walk_tables[usize::from(avatar.kind())];
        let mut bumped = None;
        if table.has(action) {
            let Some(direction) = action.direction() else {
                return false;
            };
            let target = avatar.point().moved(direction, self.grid.block);
            let Some((_, cells)) = self.grid.cells_under(target) else {
                return false;
            };
            let index = cells.first;
            let Some(&passage) = table.passages.get(index) else {
                return false;
            };
            if !self.grid.is_whole_cells && (cells.is_wide || cells.is_tall || avatar.is_slanted())
            {
                return false;
            }
            let turned = avatar.turned(direction);
            let only_turns = table.turns_first && avatar.has(Flags::ORIENTED) && turned != avatar;
            let is_busy =
                !only_turns && (passage.is_eventful || state.bit(self.layout.cell_bit(index)));
            let avatar = select_unpredictable(only_turns | table.faces_its_way, turned, avatar);
            if is_busy {
                return self.try_step_among_sprites(state, avatar, direction, index);
            }
            // Whether a way is open is hard to predict, so this must not be a branch.
            let moves = !only_turns & passage.shut_by.is_none();
            state.head.avatar = select_unpredictable(moves, avatar.at(target), avatar);
            bumped = select_unpredictable(only_turns, None, passage.shut_by);
        }
        state.words.truncate(state.first_collision());
        (state.head.collisions, state.head.bumped) = (0, bumped);
        state.head.ticks_played += 1;
        true
    }
}
