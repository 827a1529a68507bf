//! Packs a tick's bodies back into the state.

use std::ops::ControlFlow;

use super::Tick;
use super::workspace::{TypeList, Workspace};
use crate::compile::{TypeInfo, World};
use crate::sprite::{Body, BodyId, Facing, Flags, Origin, Packed, Point};
use crate::state::{Globals, Standing, State};
use crate::vgdl::MAX_PLAYERS;

/// Stands for a removed sprite until the words are closed up. No sprite has every bit set.
const REMOVED: u64 = u64::MAX;
/// Freeing a place searches the movable sprites. For more places, all bits are worked out anew.
const MAX_VACATED: usize = 32;

impl Tick<'_> {
    #[inline]
    pub(super) fn pack(&mut self) {
        let anything_touches =
            self.state.head.standing == Standing::Stopped || self.mark_the_touching();
        let layout = &self.world.layout;
        self.state
            .words
            .truncate(layout.first_running_timer(self.state));
        self.store_sleepers();
        self.state.head.running_timers = self.space.running_timers.len() as u16;
        for running in &self.space.running_timers {
            self.state.words.push(running.pack());
        }
        let anything_acts = self.store_actives();
        self.store_collisions();

        let is_fast = self.world.has_fast_path
            && !anything_touches
            && !anything_acts
            && !self.state.status().is_over();
        let next_due = self
            .space
            .running_timers
            .last()
            .map_or(u16::MAX, |it| it.due);
        let next_event = next_due.min(self.world.terminations.last_tick);
        self.state.head.fast_until = if is_fast { next_event } else { 0 };
    }

    /// Flags the movable sprites that the next tick must wake, and says whether the fast path
    /// is closed to it.
    #[inline]
    fn mark_the_touching(&mut self) -> bool {
        // Another active sprite disables the fast path anyway.
        let another_acts = self.space.unpacked > 1 && !self.body(1).is_killed;
        let mut anything_touches = another_acts || self.touches(self.avatars[0], true);
        for id in self.space.unpacked..self.space.bodies.len() {
            let body = self.body(id);
            let is_movable = body.origin != Origin::Immobile;
            if body.is_killed || (body.origin == Origin::New && self.info_of(id).is_active()) {
                continue;
            }
            // An active sprite wakes what it touches anew in each tick.
            if (is_movable || !anything_touches) && self.touches(id, false) {
                self.body_mut(id).flags.set(Flags::TOUCHING, is_movable);
                anything_touches = true;
            }
        }
        anything_touches
    }

    #[inline(always)]
    fn touches(&mut self, id: BodyId, actives_count: bool) -> bool {
        let mut touches = self.info_of(id).meets_edge
            && !self.world.grid.is_wholly_on_screen(self.body(id).rect());
        let world = self.world;
        self.for_each_touching(id, |_, other| {
            touches |= !other.is_killed && (actives_count || !world.info(other.kind).is_active());
        });
        touches
    }

    /// Stores the immobile sprites and the movable sprites.
    #[inline]
    fn store_sleepers(&mut self) {
        let (world, mut has_gaps) = (self.world, false);
        for body in &mut self.space.bodies[self.space.unpacked..] {
            let info = world.info(body.kind);
            if info.is_active() || (body.origin == Origin::Immobile && !body.is_killed) {
                continue;
            }
            // A type that needs more of a slanted facing than its signs is never movable.
            body.facing = if info.remembers_facing {
                body.facing.signs()
            } else {
                Facing::NONE
            };
            let head = &mut self.state.head;
            match body.origin {
                Origin::Immobile => {
                    let immobile = world.immobiles.all[body.serial as usize];
                    head.remove_from_hashes(immobile.sprite, info);
                    if let Some(bit) = immobile.life_bit {
                        self.state.set_bit(bit as usize, false);
                    }
                    self.space.vacated.push(body.at);
                }
                Origin::Movable => {
                    let index = body.serial as usize - world.immobiles.all.len();
                    let word = &mut self.state.words[world.layout.first_movable + index];
                    let after = if body.is_killed {
                        Packed(REMOVED)
                    } else {
                        body.pack()
                    };
                    let before = Packed(std::mem::replace(word, after.0));
                    if after == before {
                        continue;
                    }
                    head.remove_from_hashes(before, info);
                    if !body.is_killed {
                        head.add_to_hashes(after, info);
                        world.occupy(self.state, after.point());
                    }
                    if after.point() != before.point() {
                        self.space.vacated.push(before.point());
                    }
                    has_gaps |= body.is_killed;
                }
                Origin::New if !body.is_killed => world.append_movable(self.state, body.pack()),
                Origin::New | Origin::Active => {}
            }
        }
        if has_gaps {
            self.close_gaps();
        }
        if self.space.vacated.len() > MAX_VACATED {
            return world.work_out_cell_bits(self.state);
        }
        for &point in &self.space.vacated {
            // In a row of pushed sprites, or a transformation, another takes its place.
            let is_successor = |body: &Body| {
                body.at == point
                    && !body.is_killed
                    && body.origin != Origin::Immobile
                    && !world.info(body.kind).is_active()
            };
            if !self.space.bodies[self.space.unpacked..]
                .iter()
                .take(MAX_VACATED)
                .any(is_successor)
            {
                world.vacate(self.state, point);
            }
        }
    }

    fn close_gaps(&mut self) {
        let (words, first) = (&mut self.state.words, self.world.layout.first_movable);
        let gap = words[first..].iter().position(|&word| word == REMOVED);
        let first_gap = first + gap.unwrap_or(0);
        let mut kept = first_gap;
        for index in first_gap..words.len() {
            let word = words[index];
            words[kept] = word;
            kept += usize::from(word != REMOVED);
        }
        words.truncate(kept);
        self.state.head.movable = (kept - first) as u16;
    }

    /// Says whether the next tick has more to do than to move the avatar.
    #[inline]
    fn store_actives(&mut self) -> bool {
        let world = self.world;
        if world.has_trackers {
            self.renumber_targets();
        }
        let (avatar, avatar_acts) = self.pack_avatar(self.avatars[0]);
        self.state.head.avatar = avatar;
        self.store_rest(self.avatars[0]);
        if world.players > 1 {
            self.store_second_avatar();
        }
        let (space, words) = (&mut *self.space, &mut self.state.words);
        let (end_of_avatars, mut active_types) = (words.len(), space.active_types);
        while let Some(kind) = active_types.pop_first() {
            space.pack_run(words, world.info(kind), self.avatars);
        }
        avatar_acts || words.len() > end_of_avatars
    }

    #[inline(never)]
    fn store_second_avatar(&mut self) {
        let (avatar, _) = self.pack_avatar(self.avatars[1]);
        self.state.words.push(avatar.0);
        self.store_rest(self.avatars[1]);
        let [first, second] = self.avatars.map(|id| self.body(id));
        let is_older = first.kind == second.kind && first.serial < second.serial;
        self.world.layout.change_globals(self.state, |globals| {
            let kills = self
                .repeated_kills
                .saturating_add(globals.repeated_kills.into());
            globals.repeated_kills = kills.min(Globals::MAX_REPEATED_KILLS.into()) as u16;
            globals.first_is_older = is_older;
        });
    }

    /// Its first word, and whether it does more in a tick than follow an arrow.
    #[inline(always)]
    fn pack_avatar(&mut self, id: BodyId) -> (Packed, bool) {
        let (info, is_over) = (self.info_of(id), self.state.status().is_over());
        let avatar = self.body_mut(id);
        let is_dead = avatar.is_disabled() && !is_over;
        avatar.flags.set(Flags::FROZEN, is_dead);
        (
            avatar.pack(),
            is_dead || info.glides || info.settings.cooldown > 1,
        )
    }

    #[inline(always)]
    fn store_rest(&mut self, id: BodyId) {
        self.space.bodies[id].write_rest(
            self.info_of(id).shape,
            &mut self.state.words,
            &self.space.extras,
        );
    }

    #[inline]
    fn store_collisions(&mut self) {
        let (head, words) = (&mut self.state.head, &mut self.state.words);
        let avatar = (head.avatar.kind(), head.avatar.point());
        let collisions = &mut self.space.collisions;
        let bump = collisions.pop_if(|last| !last.by_shot && (last.own, last.at) == avatar);
        (head.collisions, head.bumped) = (collisions.len() as u8, bump.map(|bump| bump.other));
        words.reserve_exact(collisions.len());
        for collision in collisions {
            words.push(collision.pack());
        }
    }
}

impl Workspace {
    /// Appends the records of the live active sprites of one type, the `avatars` aside.
    #[inline(never)]
    fn pack_run(&mut self, words: &mut Vec<u64>, info: &TypeInfo, avatars: [BodyId; MAX_PLAYERS]) {
        let list = self.lists[usize::from(info.template.kind)];
        let is_packed = info.turn.is_some()
            && match (info.shape.words(), info.shape.has_clocks) {
                (0, _) => self.pack_short::<1>(words, list),
                (1, true) => self.pack_short::<2>(words, list),
                _ => false,
            };
        if is_packed {
            return;
        }
        let mut id = list.first as BodyId;
        for _ in 0..list.count {
            let body = &mut self.bodies[id];
            if !body.is_killed && !avatars.contains(&id) {
                if info.turn.is_none() {
                    body.flags.set(Flags::FROZEN, true);
                }
                words.push(body.pack().0);
                body.write_rest(info.shape, words, &self.extras);
            }
            id = body.next as BodyId;
        }
    }

    /// The same for records of one word, or that and the clocks. It does nothing, and says so, if
    /// a facing is slanted.
    #[inline(always)]
    fn pack_short<const WORDS: usize>(&self, words: &mut Vec<u64>, list: TypeList) -> bool {
        let (start, mut id) = (words.len(), list.first as BodyId);
        for _ in 0..list.count {
            let body = &self.bodies[id];
            if body.facing.is_slanted() {
                words.truncate(start);
                return false;
            }
            let record = [body.pack().0, body.clocks.pack()];
            if !body.is_killed {
                words.extend_from_slice(&record[..WORDS]);
            }
            id = body.next as BodyId;
        }
        true
    }
}

impl World {
    /// The state's words must end with its movable sprites.
    #[inline]
    pub fn append_movable(&self, state: &mut State, sprite: Packed) {
        state.words.push(sprite.0);
        state.head.movable += 1;
        state.head.add_to_hashes(sprite, self.info(sprite.kind()));
        self.occupy(state, sprite.point());
    }

    #[inline]
    fn occupy(&self, state: &mut State, point: Point) {
        self.grid
            .for_cells_in(self.grid.footprint(point), |_, cell| {
                state.set_bit(self.layout.cell_bit(cell), true);
            });
    }

    /// Marks the cells under `point` as free, unless something is still in them.
    #[inline]
    pub(super) fn vacate(&self, state: &mut State, point: Point) {
        self.grid
            .for_cells_in(self.grid.footprint(point), |cell, index| {
                let (movable, corner) =
                    (self.layout.movable_words(state), self.grid.corner_of(cell));
                let is_occupied = self.has_removable_immobile(state, index)
                    || self
                        .grid
                        .for_each_overlapping(movable, corner, |_| ControlFlow::Break(()))
                        .is_break();
                state.set_bit(self.layout.cell_bit(index), is_occupied);
            });
    }

    pub fn work_out_cell_bits(&self, state: &mut State) {
        for cell in 0..self.grid.cells() {
            state.set_bit(
                self.layout.cell_bit(cell),
                self.has_removable_immobile(state, cell),
            );
        }
        for index in 0..state.head.movable.into() {
            self.occupy(
                state,
                Packed(self.layout.movable_words(state)[index]).point(),
            );
        }
    }

    #[inline]
    fn has_removable_immobile(&self, state: &State, cell: usize) -> bool {
        let mut immobiles = self.immobiles.all[self.immobiles.in_cell(cell)].iter();
        immobiles.any(|immobile| immobile.life_bit.is_some() && state.has(immobile))
    }
}
