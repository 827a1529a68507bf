//! Finds the overlaps that have a rule, looking only around a body that moved or appeared.
//!
//! Every such overlap is on the agenda before its interaction runs. An entry may be stale by
//! then, so the effects check it again.

use super::body::{Body, BodyId, Home, NOBODY};
use super::geometry::Footprint;
use super::tick::Tick;
use super::traits::Traits;
use super::{Packed, Point};

/// After this many searches of the loose sprites in a tick, it is cheaper to wake them all.
const MAX_SEARCHES: u32 = 32;

impl Tick<'_> {
    #[inline]
    pub fn find_all_contacts(&mut self) {
        // Bodies that are woken on the way were asleep, so they touch nothing else.
        for id in 0..self.space.bodies.len() {
            self.note_contacts(id);
        }
    }

    /// Puts a body at `point`, once effects have begun.
    #[inline]
    pub fn place(&mut self, id: BodyId, point: Point) {
        if std::mem::replace(&mut self.body_mut(id).at, point) != point {
            self.arrive(id);
        }
    }

    /// Call it whenever an effect has moved or made a body.
    pub fn arrive(&mut self, id: BodyId) {
        self.undone_but = None;
        self.note_contacts(id);
    }

    #[inline(always)]
    fn note_contacts(&mut self, id: BodyId) {
        let world = self.world;
        let &Body { at, kind, .. } = self.body(id);
        let traits = world.traits(kind);
        if traits.meets_edge && !world.grid.is_wholly_on_screen(at) {
            for &pairing in world.pairs.at_edge(kind) {
                self.space.agenda.book(pairing, self.body(id).serial, id);
            }
        }
        if traits.partners == 0 {
            return;
        }
        let footprint = world.grid.footprint(at);
        let slots = world.grid.slots_of(footprint);
        if self.look_around(id, traits, footprint, slots) {
            self.book_neighbours(id);
        }
        if traits.is_sought {
            self.space.crowd.add(id, kind, slots);
        }
    }

    fn book_neighbours(&mut self, id: BodyId) {
        let space = &mut *self.space;
        for &other in &space.neighbours {
            for (body, partner) in [(id, other as u32), (other, id as u32)] {
                let known = &mut space.bodies[body].partner;
                let is_only = *known == NOBODY || *known == partner;
                *known = if is_only { partner } else { Body::SEVERAL };
            }
            let kinds = [id, other].map(|body| space.bodies[body].kind);
            for &pairing in self.world.pairs.between(kinds[0], kinds[1]) {
                let first = if pairing.a_is_first { id } else { other };
                space
                    .agenda
                    .book(pairing, space.bodies[first].serial, first);
            }
        }
    }

    /// Sets the workspace's `neighbours` to the bodies that overlap this one and have a rule with
    /// it. One may be listed twice.
    #[inline(always)]
    pub fn find_neighbours(&mut self, id: BodyId) {
        let (body, grid) = (&self.space.bodies[id], &self.world.grid);
        self.space.neighbours.clear();
        if body.partner == Body::SEVERAL {
            self.search_neighbours(id);
        } else if let Some(partner) = self.space.bodies.get(body.partner as usize)
            && grid.overlap(body.at, partner.at)
        {
            self.space.neighbours.push(body.partner as BodyId);
        }
    }

    #[inline(never)]
    fn search_neighbours(&mut self, id: BodyId) {
        let grid = &self.world.grid;
        let footprint = grid.footprint(self.body(id).at);
        self.look_around(id, self.traits_of(id), footprint, grid.slots_of(footprint));
    }

    /// Fills the workspace's `neighbours`, and says whether there are any.
    #[inline(always)]
    fn look_around(
        &mut self,
        id: BodyId,
        traits: &Traits,
        area: Footprint,
        slots: [u32; 4],
    ) -> bool {
        self.space.neighbours.clear();
        let body = self.body(id);
        // In a calm world, a sprite touches no sleeper at the place where it began.
        if self.state.head.calm_until == 0 || body.at != body.last || body.home == Home::New {
            if self.world.scenery.may_hold(traits.partners, slots) {
                self.list_props(id, area);
            }
            if traits.meets_loose && self.state.head.loose > 0 && self.searches <= MAX_SEARCHES {
                self.wake_loose_neighbours(id, area);
            }
        }
        if self.space.crowd.may_hold(traits.partners, slots) {
            self.list_crowd(id, area);
        }
        !self.space.neighbours.is_empty()
    }

    fn list_props(&mut self, id: BodyId, area: Footprint) {
        let (world, kind) = (self.world, self.body(id).kind);
        world.grid.for_cells_in(area, |_, cell| {
            for number in world.scenery.in_cell(cell) {
                let prop = &world.scenery.props[number];
                if world.pairs.meet(kind, prop.sprite.kind()) && self.state.has(prop) {
                    let other = self.wake_prop(number);
                    if other != id {
                        self.space.neighbours.push(other);
                    }
                }
            }
        });
    }

    /// Waking a loose sprite puts it in the crowd.
    fn wake_loose_neighbours(&mut self, id: BodyId, area: Footprint) {
        let (world, &Body { at, kind, .. }) = (self.world, self.body(id));
        let mut is_occupied = !world.grid.is_wholly_on_screen(at);
        world.grid.for_cells_in(area, |_, cell| {
            is_occupied |= self.state.bit(world.layout.cell_bit(cell));
        });
        if !is_occupied {
            return;
        }
        self.searches += 1;
        if self.searches > MAX_SEARCHES {
            for index in 0..self.state.head.loose.into() {
                self.wake_loose(index);
            }
            return;
        }
        let (overlaps, mut from) = (Packed::overlap_test(at, world.grid.block), 0);
        let is_met =
            |&word: &u64| overlaps(Packed(word)) && world.pairs.meet(kind, Packed(word).kind());
        while let Some(offset) = world.layout.loose_words(self.state)[from..]
            .iter()
            .position(is_met)
        {
            self.wake_loose(from + offset);
            from += offset + 1;
        }
    }

    fn list_crowd(&mut self, id: BodyId, area: Footprint) {
        let (world, space) = (self.world, &mut *self.space);
        let Body { at, kind, .. } = space.bodies[id];
        space.crowd.for_each_near(&world.grid, area, |other| {
            let near = &space.bodies[other];
            if other != id && world.grid.overlap(at, near.at) && world.pairs.meet(kind, near.kind) {
                space.neighbours.push(other);
            }
        });
    }
}
