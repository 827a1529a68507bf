//! Packs a tick's bodies back into the state.

use std::ops::ControlFlow;

use super::body::{Body, BodyId, Home};
use super::packed::Flags;
use super::tick::Tick;
use super::traits::Traits;
use super::workspace::Workspace;
use super::{Facing, Packed, Point, State, World};

/// Stands for a removed sprite until the words are closed up. No sprite has every bit set.
const REMOVED: u64 = u64::MAX;
/// Freeing a place searches the loose sprites. For more places, all bits are worked out anew.
const MAX_VACATED: usize = 32;

impl Tick<'_> {
    #[inline]
    pub fn commit(&mut self) {
        let anything_touches = self.mark_the_touching();
        let layout = &self.world.layout;
        self.state.words.truncate(layout.first_alarm(self.state));
        self.store_sleepers();
        self.state.head.alarms = self.space.alarms.len() as u16;
        for alarm in &self.space.alarms {
            self.state.words.push(alarm.pack());
        }
        let anything_acts = self.store_actors();
        self.store_meetings();

        let is_calm = !anything_touches && !anything_acts && !self.state.status().is_over();
        let next_alarm = self.space.alarms.last().map_or(u16::MAX, |alarm| alarm.due);
        let next_event = next_alarm.min(self.world.referee.last_tick);
        self.state.head.calm_until = if is_calm { next_event } else { 0 };
    }

    /// Flags the loose sprites that the next tick must wake, and says whether anything touches.
    #[inline]
    fn mark_the_touching(&mut self) -> bool {
        // Any other actor rules out a calm by itself.
        let mut anything_touches = self.touches(self.avatar, true);
        for id in self.space.unpacked..self.space.bodies.len() {
            let body = self.body(id);
            let is_loose = body.home != Home::Prop;
            if body.is_killed || (body.home == Home::New && self.traits_of(id).is_actor()) {
                continue;
            }
            // An actor wakes what it touches anew in each tick.
            if (is_loose || !anything_touches) && self.touches(id, false) {
                self.body_mut(id).flags.set(Flags::TOUCHING, is_loose);
                anything_touches = true;
            }
        }
        anything_touches
    }

    #[inline(always)]
    fn touches(&mut self, id: BodyId, actors_count: bool) -> bool {
        let is_off_screen = !self.world.grid.is_wholly_on_screen(self.body(id).at);
        let mut touches = is_off_screen && self.traits_of(id).meets_edge;
        let world = self.world;
        self.for_each_touching(id, |_, other| {
            touches |= !other.is_killed && (actors_count || !world.traits(other.kind).is_actor());
        });
        touches
    }

    /// Stores the props and the loose sprites.
    #[inline]
    fn store_sleepers(&mut self) {
        let (world, mut has_gaps) = (self.world, false);
        for body in &mut self.space.bodies[self.space.unpacked..] {
            let traits = world.traits(body.kind);
            if traits.is_actor() || (body.home == Home::Prop && !body.is_killed) {
                continue;
            }
            // A type that needs more of a slanted facing than its signs is never loose.
            body.facing = if traits.remembers_facing {
                body.facing.signs()
            } else {
                Facing::NONE
            };
            let head = &mut self.state.head;
            match body.home {
                Home::Prop => {
                    let prop = world.scenery.props[body.serial as usize];
                    head.remove_from_hashes(prop.sprite, traits);
                    if let Some(bit) = prop.life_bit {
                        self.state.set_bit(bit as usize, false);
                    }
                    self.space.vacated.push(body.at);
                }
                Home::Loose => {
                    let index = body.serial as usize - world.scenery.props.len();
                    let word = &mut self.state.words[world.layout.first_loose + index];
                    let after = if body.is_killed {
                        Packed(REMOVED)
                    } else {
                        body.pack()
                    };
                    let before = Packed(std::mem::replace(word, after.0));
                    if after == before {
                        continue;
                    }
                    head.remove_from_hashes(before, traits);
                    if !body.is_killed {
                        head.add_to_hashes(after, traits);
                        world.occupy(self.state, after.point());
                    }
                    if after.point() != before.point() {
                        self.space.vacated.push(before.point());
                    }
                    has_gaps |= body.is_killed;
                }
                Home::New if !body.is_killed => world.append_loose(self.state, body.pack()),
                _ => {}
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
                    && body.home != Home::Prop
                    && !world.traits(body.kind).is_actor()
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
        let (words, first) = (&mut self.state.words, self.world.layout.first_loose);
        let gap = words[first..].iter().position(|&word| word == REMOVED);
        let first_gap = first + gap.unwrap_or(0);
        let mut kept = first_gap;
        for index in first_gap..words.len() {
            let word = words[index];
            words[kept] = word;
            kept += usize::from(word != REMOVED);
        }
        words.truncate(kept);
        self.state.head.loose = (kept - first) as u16;
    }

    /// Says whether the next tick has more to do than to move the avatar.
    #[inline]
    fn store_actors(&mut self) -> bool {
        let world = self.world;
        if world.has_trackers {
            self.renumber_quarries();
        }
        let (space, words) = (&mut *self.space, &mut self.state.words);
        let avatar = &mut space.bodies[self.avatar];
        let traits = world.traits(avatar.kind);
        let is_corpse = avatar.is_disabled() && !self.state.head.status.is_over();
        avatar.flags.set(Flags::FROZEN, is_corpse);
        self.state.head.avatar = avatar.pack();
        avatar.write_rest(traits.shape, words, &space.extras);
        let avatar_acts = is_corpse || traits.glides || traits.nature.cooldown > 1;

        let (end_of_avatar, mut cast) = (words.len(), space.cast);
        while let Some(kind) = cast.pop_first() {
            space.pack_run(words, world.traits(kind), self.avatar);
        }
        avatar_acts || words.len() > end_of_avatar
    }

    #[inline]
    fn store_meetings(&mut self) {
        let (head, words) = (&mut self.state.head, &mut self.state.words);
        let avatar = (head.avatar.kind(), head.avatar.point());
        let meetings = &mut self.space.meetings;
        let bump = meetings.pop_if(|last| !last.by_shot && (last.own, last.at) == avatar);
        (head.meetings, head.bumped) = (meetings.len() as u8, bump.map(|bump| bump.other));
        words.reserve_exact(meetings.len());
        for meeting in meetings {
            words.push(meeting.pack());
        }
    }
}

impl Workspace {
    /// Appends the records of the live actors of one type, the `avatar` aside.
    #[inline(never)]
    fn pack_run(&mut self, words: &mut Vec<u64>, traits: &Traits, avatar: BodyId) {
        let roster = self.rosters[usize::from(traits.newborn.kind)];
        let mut id = roster.first as BodyId;
        for _ in 0..roster.count {
            let body = &mut self.bodies[id];
            if !body.is_killed && id != avatar {
                if traits.turn.is_none() {
                    body.flags.set(Flags::FROZEN, true);
                }
                words.push(body.pack().0);
                body.write_rest(traits.shape, words, &self.extras);
            }
            id = body.next as BodyId;
        }
    }
}

impl World {
    /// The state's words must end with its loose sprites.
    #[inline]
    pub(super) fn append_loose(&self, state: &mut State, sprite: Packed) {
        state.words.push(sprite.0);
        state.head.loose += 1;
        state.head.add_to_hashes(sprite, self.traits(sprite.kind()));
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
    fn vacate(&self, state: &mut State, point: Point) {
        self.grid
            .for_cells_in(self.grid.footprint(point), |cell, index| {
                let (loose, corner) = (self.layout.loose_words(state), self.grid.corner_of(cell));
                let is_occupied = self.has_anchored_prop(state, index)
                    || self
                        .grid
                        .for_each_overlapping(loose, corner, |_| ControlFlow::Break(()))
                        .is_break();
                state.set_bit(self.layout.cell_bit(index), is_occupied);
            });
    }

    pub(super) fn work_out_cell_bits(&self, state: &mut State) {
        for cell in 0..self.grid.cells() {
            state.set_bit(
                self.layout.cell_bit(cell),
                self.has_anchored_prop(state, cell),
            );
        }
        for index in 0..state.head.loose.into() {
            self.occupy(state, Packed(self.layout.loose_words(state)[index]).point());
        }
    }

    #[inline]
    fn has_anchored_prop(&self, state: &State, cell: usize) -> bool {
        let mut props = self.scenery.props[self.scenery.in_cell(cell)].iter();
        props.any(|prop| prop.life_bit.is_some() && state.has(prop))
    }
}
