//! The fast path: in a calm world, the avatar waits, turns, walks or bumps into something fixed.

use std::hint::select_unpredictable;

use search_core::grid::Action;

use super::body::Stride;
use super::packed::Flags;
use super::pairs::Pairs;
use super::scenery::Scenery;
use super::traits::Traits;
use super::{State, World};
use crate::Rules;
use crate::vgdl::{Change, Gait, KindId, Movement};

/// With more entries than this in all, a level does without the tables.
const MAX_PASSAGES: usize = 1 << 20;

/// What the fixed props of a cell do to an avatar that steps in.
#[derive(Clone, Copy, Debug, Default)]
struct Passage {
    /// The first effect to run is with a prop of this type, and puts it back for no score.
    shut_by: Option<KindId>,
    is_eventful: bool,
}

/// How an avatar of one type gets about.
#[derive(Debug, Default)]
pub(super) struct Walker {
    /// A bit for each action that it has.
    actions: u8,
    turns_first: bool,
    faces_its_way: bool,
    /// One for each cell, if it walks cell by cell. Otherwise none.
    passages: Vec<Passage>,
}

impl Walker {
    pub fn new(rules: &Rules, traits: &Traits, pairs: &Pairs, scenery: &Scenery) -> Self {
        let Some(controls) = traits.nature.conduct.controls() else {
            return Self::default();
        };
        let (kind, stride) = (traits.newborn.kind, traits.newborn.stride);
        let passage = |cell: usize| {
            let props = scenery.props[scenery.in_cell(cell)].iter();
            let fixed = props
                .filter(|it| it.life_bit.is_none())
                .map(|it| it.sprite.kind());
            let met = fixed.filter_map(|other| Some((pairs.between(kind, other).first()?, other)));
            let Some((first, other)) =
                met.min_by_key(|(it, _)| (it.interaction, it.first_rank, it.second_rank))
            else {
                return Passage::default();
            };
            let effect = rules.interactions[usize::from(first.interaction)].effects[0];
            let puts_back = match effect.change {
                Change::Move(Movement::StepBack { .. }) => first.a_is_first,
                Change::Move(Movement::UndoAll { spared }) => {
                    traits.is_updated && !spared.contains(kind)
                }
                _ => false,
            };
            Passage {
                shut_by: Some(other),
                is_eventful: !puts_back || effect.score != 0,
            }
        };
        let walks = matches!(controls.gait, Gait::Walks | Gait::WalksAndFaces);
        let by_cells =
            !traits.changes_speed && [Stride::NONE, Stride(traits.block)].contains(&stride);
        let avatar_kinds = rules.kinds.all().iter().filter(|it| it.is_avatar()).count();
        let cells = if walks && by_cells && avatar_kinds * scenery.cells() <= MAX_PASSAGES {
            scenery.cells()
        } else {
            0
        };
        Self {
            actions: controls
                .actions
                .iter()
                .map(|&action| 1 << action as u8)
                .sum(),
            turns_first: traits.nature.turns_before_moving,
            faces_its_way: controls.gait == Gait::WalksAndFaces,
            passages: (0..cells).map(passage).collect(),
        }
    }

    #[inline]
    pub fn has(&self, action: Action) -> bool {
        self.actions >> action as u8 & 1 == 1
    }
}

impl World {
    /// Plays the tick if it is one of the simple ones. If not, it leaves `state` alone.
    #[inline(always)]
    pub(super) fn try_walk(&self, state: &mut State, action: Action) -> bool {
        if state.head.ticks_played >= state.head.calm_until {
            return false;
        }
        let avatar = state.head.avatar;
        let walker = &self.walkers[usize::from(avatar.kind())];
        let mut bumped = None;
        if walker.has(action) {
            let Some(direction) = action.direction() else {
                return false;
            };
            let target = avatar.point().moved(direction, self.grid.block);
            let cell = self.grid.cell_of(target);
            let Some(index) = self.grid.index_of(cell) else {
                return false;
            };
            let Some(&passage) = walker.passages.get(index) else {
                return false;
            };
            if !self.grid.is_whole_cells
                && (self.grid.corner_of(cell) != target || avatar.is_slanted())
            {
                return false;
            }
            let turned = avatar.turned(direction);
            let only_turns = walker.turns_first && avatar.has(Flags::ORIENTED) && turned != avatar;
            if !only_turns && (passage.is_eventful || state.bit(self.layout.cell_bit(index))) {
                return false;
            }
            let avatar = select_unpredictable(only_turns | walker.faces_its_way, turned, avatar);
            // Whether a way is open is hard to predict, so this must not be a branch.
            let moves = !only_turns & passage.shut_by.is_none();
            state.head.avatar = select_unpredictable(moves, avatar.at(target), avatar);
            bumped = select_unpredictable(only_turns, None, passage.shut_by);
        }
        state.words.truncate(state.first_meeting());
        (state.head.meetings, state.head.bumped) = (0, bumped);
        state.head.ticks_played += 1;
        true
    }
}
