//! Finds the overlaps that have a rule, looking only around a body that moved or appeared.
//!
//! Every such overlap is on the agenda before its interaction runs, and on both bodies' lists of
//! contacts. An entry may be stale by then, so whoever reads it checks it again.

use std::ops::ControlFlow;

use super::body::{Body, BodyId, Home, NOBODY};
use super::geometry::Footprint;

use super::tick::Tick;
use super::traits::Traits;
use super::workspace::Workspace;
use super::{Packed, Point, World};

/// From this search of the loose sprites in a tick on, an index is cheaper, unless they are few.
const MAX_SCANS: u32 = 8;
const FEW_LOOSE: usize = 64;
/// A body with more contacts has them searched for, so that a heap of sprites fills no memory.
const MAX_LISTED: u8 = 12;

/// An entry on a body's list of what it has touched in this tick.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    other: u32,
    earlier: u32,
}

impl Tick<'_> {
    #[inline]
    pub fn find_all_contacts(&mut self) {
        // Bodies that are woken on the way were asleep, so they touch nothing else.
        let world = self.world;
        for id in 1..self.space.bodies.len() {
            self.note_contacts(world, id);
        }
        // Most types have a rule with the avatar. If it comes last, they need not search for it.
        self.arrive(0);
    }

    /// Puts a body at `point`, once effects have begun.
    #[inline]
    pub fn place(&mut self, id: BodyId, point: Point) {
        if std::mem::replace(&mut self.body_mut(id).at, point) != point {
            self.arrive(id);
        }
    }

    /// Call it whenever an effect has moved or made a body.
    #[inline(never)]
    pub fn arrive(&mut self, id: BodyId) {
        self.undone_but = None;
        self.note_contacts(self.world, id);
    }

    #[inline(always)]
    fn note_contacts(&mut self, world: &World, id: BodyId) {
        let &Body { at, kind, .. } = self.body(id);
        let traits = world.traits(kind);
        if traits.meets_edge && !world.grid.is_wholly_on_screen(at) {
            self.book_at_edge(id);
        }
        if traits.partners != 0 {
            let area = world.grid.footprint(at);
            self.search_around(world, id, traits, area, Self::book);
            if traits.is_sought {
                self.space.crowd.add(id, kind, area);
            }
        }
    }

    #[inline(never)]
    fn book_at_edge(&mut self, id: BodyId) {
        for &pairing in self.world.pairs.at_edge(self.body(id).kind) {
            self.space.agenda.book(pairing, self.body(id).serial, id);
        }
    }

    #[inline(never)]
    fn book(&mut self, id: BodyId, other: BodyId) {
        let space = &mut *self.space;
        let Ok([body, other_body]) = space.bodies.get_disjoint_mut([id, other]) else {
            return;
        };
        for &pairing in self.world.pairs.between(body.kind, other_body.kind) {
            let (first, serial) = if pairing.a_is_first {
                (id, body.serial)
            } else {
                (other, other_body.serial)
            };
            space.agenda.book(pairing, serial, first);
        }
        for (body, other) in [(body, other as u32), (other_body, id as u32)] {
            if body.contacts <= MAX_LISTED {
                let earlier =
                    std::mem::replace(&mut body.last_contact, space.contacts.len() as u32);
                space.contacts.push(Contact { other, earlier });
                body.contacts += 1;
            }
        }
    }

    /// Visits the bodies that overlap this one and have a rule with it, some perhaps twice.
    #[inline(always)]
    pub fn for_each_touching(&mut self, id: BodyId, mut visit: impl FnMut(BodyId, &Body)) {
        let listed = self.space.contacts.len();
        let mut next = self.body(id).last_contact;
        if self.body(id).contacts > MAX_LISTED {
            next = self.list_contacts_anew(id);
        }
        let (space, grid, at) = (&*self.space, &self.world.grid, self.body(id).at);
        while let Some(contact) = space.contacts.get(next as usize) {
            let other = &space.bodies[contact.other as usize];
            if grid.overlap(at, other.at) {
                visit(contact.other as BodyId, other);
            }
            next = contact.earlier;
        }
        self.space.contacts.truncate(listed);
    }

    /// Returns the newest entry of a full list, which the caller removes again.
    #[cold]
    fn list_contacts_anew(&mut self, id: BodyId) -> u32 {
        let (area, mut newest) = (self.world.grid.footprint(self.body(id).at), NOBODY);
        self.search_around(
            self.world,
            id,
            self.traits_of(id),
            area,
            |tick, _, other| {
                if other != id {
                    let earlier = std::mem::replace(&mut newest, tick.space.contacts.len() as u32);
                    tick.space.contacts.push(Contact {
                        other: other as u32,
                        earlier,
                    });
                }
            },
        );
        newest
    }

    /// Calls `meet` with `id` and each body that overlaps it and has a rule with it. That can be
    /// the body itself.
    #[inline(always)]
    fn search_around(
        &mut self,
        world: &World,
        id: BodyId,
        traits: &Traits,
        area: Footprint,
        mut meet: impl FnMut(&mut Self, BodyId, BodyId),
    ) {
        let &Body { at, last, home, .. } = self.body(id);
        // In a calm world, a sprite touches no sleeper at the place where it began.
        if traits.meets_sleepers
            && (self.state.head.calm_until == 0 || at != last || home == Home::New)
        {
            let cells = world.grid.cells_in(area);
            if cells.is_none_or(|cells| world.scenery.kinds_in(cells) & traits.partners != 0) {
                self.meet_props(id, traits, area, &mut meet);
            }
            let is_occupied = |cell| self.state.bit(world.layout.cell_bit(cell));
            if traits.meets_loose
                && self.state.head.loose > 0
                && cells.is_none_or(|cells| cells.any(is_occupied))
            {
                self.wake_loose_at(at, traits);
            }
        }
        let mut from = 0;
        while let Some(found) = self.space.crowd.search(from, traits.partners, area) {
            from = found.group + 1;
            for other in found {
                let near = self.body(other);
                if world.grid.overlap(at, near.at) && traits.meets.contains(near.kind) {
                    meet(self, id, other);
                }
            }
        }
    }

    #[inline(never)]
    fn meet_props(
        &mut self,
        id: BodyId,
        traits: &Traits,
        area: Footprint,
        meet: &mut impl FnMut(&mut Self, BodyId, BodyId),
    ) {
        let world = self.world;
        world.grid.for_cells_in(area, |_, cell| {
            for number in world.scenery.in_cell(cell) {
                let prop = &world.scenery.props[number];
                if traits.meets.contains(prop.sprite.kind()) && self.state.has(prop) {
                    let other = self.wake_prop(number);
                    meet(self, id, other);
                }
            }
        });
    }

    /// Waking a loose sprite puts it in the crowd.
    #[inline(never)]
    fn wake_loose_at(&mut self, at: Point, traits: &Traits) {
        let world = self.world;
        let loose = world.layout.loose_words(self.state);
        let wake = |space: &mut Workspace, index: usize| {
            if traits.meets.contains(Packed(loose[index]).kind()) {
                space.wake_loose(world, index, Packed(loose[index]));
            }
        };
        self.searches = self.searches.saturating_add(1);
        if self.searches < MAX_SCANS || loose.len() < FEW_LOOSE {
            _ = world.grid.for_each_overlapping(loose, at, |index| {
                wake(self.space, index);
                ControlFlow::Continue(())
            });
            return;
        }
        let mut by_cell = std::mem::take(&mut self.space.loose_index);
        if self.searches == MAX_SCANS {
            by_cell.build(&world.grid, loose);
        }
        by_cell.for_each_overlapping(&world.grid, loose, at, |index| wake(self.space, index));
        self.space.loose_index = by_cell;
    }
}
