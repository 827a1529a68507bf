//! The fast path's second step, for a cell with sprites that can vanish or move: the avatar walks
//! over them, bumps into one, or pushes one, and nothing else comes of it.

use std::ops::ControlFlow;

use search_core::grid::Direction;

use crate::compile::{Pairing, Shortcut, World};
use crate::sprite::{Collision, Facing, Flags, Packed, Stride};
use crate::state::State;
use crate::vgdl::KindId;

/// A sprite that another would overlap, and the first rule between them.
#[derive(Clone, Copy)]
struct Meeting {
    pairing: Pairing,
    sprite: Packed,
    /// Its place among the movable sprites, if it is one.
    movable: Option<usize>,
    /// It is the only one there that has a rule with the other.
    is_alone: bool,
}

impl World {
    /// Plays the tick in which `avatar`, already turned, steps `way` into cell number `cell`. If
    /// more would come of that, it leaves `state` alone.
    #[inline(never)]
    pub(super) fn try_step_among_sprites(
        &self,
        state: &mut State,
        avatar: Packed,
        way: Direction,
        cell: usize,
    ) -> bool {
        let moved = avatar.at(avatar.point().moved(way, self.grid.block));
        let (mut after, mut bumped, mut pushed_at) = (moved, None, None);
        if let Some(meeting) = self.first_meeting(state, moved, cell) {
            let other = meeting.sprite.kind();
            // A shot has events of its own, and from a sprite between cells it may step back less.
            if meeting.sprite.has(Flags::FROM_AVATAR) || meeting.sprite.point() != moved.point() {
                return false;
            }
            match self.shortcuts[usize::from(meeting.pairing.interaction)] {
                shortcut if shortcut.puts_back(self.info(avatar.kind()), meeting.pairing) => {
                    (after, bumped) = (avatar, Some(other))
                }
                Shortcut::Pushes => match self.try_push(state, avatar, way, meeting) {
                    Some(true) => bumped = Some(other),
                    Some(false) => (after, pushed_at) = (avatar, Some(other)),
                    None => return false,
                },
                Shortcut::StepsBack | Shortcut::UndoesAllBut(_) | Shortcut::None => return false,
            }
        }
        state.words.truncate(state.first_collision());
        if let Some(other) = pushed_at {
            let collision = Collision {
                own: avatar.kind(),
                other,
                by_shot: false,
                at: moved.point(),
            };
            state.words.reserve_exact(1);
            state.words.push(collision.pack());
        }
        let head = &mut state.head;
        (head.avatar, head.bumped, head.collisions) = (after, bumped, pushed_at.is_some().into());
        head.ticks_played += 1;
        true
    }

    /// Says whether the pushed sprite moved, or was stopped by an `undoAll`. There is no answer if
    /// anything else would happen.
    #[inline(always)]
    fn try_push(
        &self,
        state: &mut State,
        avatar: Packed,
        way: Direction,
        meeting: Meeting,
    ) -> Option<bool> {
        let (index, before) = (meeting.movable?, meeting.sprite);
        let (pusher, info) = (self.info(avatar.kind()), self.info(before.kind()));
        let from = avatar.point().moved(way, self.grid.block);
        let is_plain = meeting.is_alone
            && !meeting.pairing.a_is_first
            && pusher.template.stride == Stride(self.grid.block)
            && [Facing::NONE, Facing::of(way)].contains(&avatar.facing())
            && !info.remembers_facing;
        let to = from.moved(way, self.grid.block);
        let cell = self
            .grid
            .index_of(self.grid.cell_of(to))
            .filter(|_| is_plain)?;
        let after = before.at(to);
        if let Some(obstacle) = self.first_meeting(state, after, cell) {
            let interaction = obstacle.pairing.interaction;
            let Shortcut::UndoesAllBut(spared) = self.shortcuts[usize::from(interaction)] else {
                return None;
            };
            let undoes = |kind: KindId| self.info(kind).is_updated && !spared.contains(kind);
            let is_undone = interaction > meeting.pairing.interaction
                && undoes(avatar.kind())
                && undoes(before.kind())
                && !obstacle.sprite.has(Flags::FROM_AVATAR);
            return is_undone.then_some(false);
        }
        state.words[self.layout.first_movable + index] = after.0;
        state.head.remove_from_hashes(before, info);
        state.head.add_to_hashes(after, info);
        state.set_bit(self.layout.cell_bit(cell), true);
        self.vacate(state, from);
        Some(true)
    }

    /// Of the sprites that `sprite` would overlap in cell number `cell`, the one whose rule with it
    /// runs first.
    #[inline(always)]
    fn first_meeting(&self, state: &State, sprite: Packed, cell: usize) -> Option<Meeting> {
        let (info, mut first) = (self.info(sprite.kind()), None::<Meeting>);
        let mut meet = |other: Packed, movable| {
            let Some(&pairing) = self.pairs.between(sprite.kind(), other.kind()).first() else {
                return;
            };
            let new = Meeting {
                pairing,
                sprite: other,
                movable,
                is_alone: first.is_none(),
            };
            first = Some(match first {
                Some(old) if old.pairing.order() <= pairing.order() => Meeting {
                    is_alone: false,
                    ..old
                },
                _ => new,
            });
        };
        for immobile in &self.immobiles.all[self.immobiles.in_cell(cell)] {
            if state.has(immobile) {
                meet(immobile.sprite, None);
            }
        }
        if info.meets_movable && state.bit(self.layout.cell_bit(cell)) {
            let movable = self.layout.movable_words(state);
            _ = self
                .grid
                .for_each_overlapping(movable, sprite.point(), |index| {
                    meet(Packed(movable[index]), Some(index));
                    ControlFlow::Continue(())
                });
        }
        first
    }
}
