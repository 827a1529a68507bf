//! Finds the overlaps that have a rule, looking only around a body that moved or appeared.
//!
//! Every such overlap is on the queue before its interaction runs, and on both bodies' lists of
//! contacts. An entry may be stale by then, so whoever reads it checks it again.

use std::ops::ControlFlow;

use super::workspace::Workspace;
use super::{LOOKS_IN_A_UNIT, Tick};
use crate::compile::{Cells, Footprint, TypeInfo, World};
use crate::sprite::{Body, BodyId, NOBODY, Origin, Packed, Point};

/// From this search of the movable sprites in a tick on, an index is cheaper, unless they are few.
const MAX_SCANS: u32 = 8;
const FEW_MOVABLE: usize = 64;
/// A body with more contacts has them searched for, so that a heap of sprites fills no memory.
const MAX_LISTED: u8 = 12;

/// An entry on a body's list of what it has touched in this tick.
#[derive(Clone, Copy)]
pub struct Contact {
    other: u32,
    earlier: u32,
}

impl Tick<'_> {
    #[inline]
    pub fn find_all_contacts(&mut self) {
        if self.space.bodies.len() > 1 {
            self.find_contacts_of_others(self.world);
        }
        // Most types have a rule with the avatar. If it comes last, they need not search for it.
        self.arrive(0);
    }

    /// Bodies that are woken on the way were asleep, so they touch nothing else.
    #[inline(never)]
    fn find_contacts_of_others(&mut self, world: &World) {
        let (mut id, mut run, end) = (1, 0, self.space.bodies.len());
        while id < end {
            let info = world.info(self.body(id).kind);
            let next = match self.space.runs.get(run) {
                Some(bodies) if bodies.start == id => {
                    run += 1;
                    bodies.end
                }
                _ => id + 1,
            };
            if info.partners != 0 || info.meets_edge {
                for id in id..next {
                    self.note_contacts(world, id, info);
                }
            }
            id = next;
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
    #[inline(never)]
    pub fn arrive(&mut self, id: BodyId) {
        self.undone_but = None;
        self.note_contacts(self.world, id, self.info_of(id));
    }

    #[inline(always)]
    fn note_contacts(&mut self, world: &World, id: BodyId, info: &TypeInfo) {
        match world.grid.cells_under(self.body(id).at) {
            Some(_) if info.partners == 0 && !world.has_boxes => {}
            Some((area, cells)) if !world.has_boxes => {
                self.note_contacts_in(world, id, info, area, Some(cells))
            }
            _ => self.note_contacts_anywhere(id, info),
        }
    }

    /// For a body at the edge, or of any size.
    #[inline(never)]
    fn note_contacts_anywhere(&mut self, id: BodyId, info: &TypeInfo) {
        let (world, &Body { at, kind, .. }, rect) =
            (self.world, self.body(id), self.body(id).rect());
        if info.meets_edge && !world.grid.is_wholly_on_screen(rect) {
            self.enqueue_at_edge(id);
        }
        if info.partners == 0 {
            return;
        }
        if !world.has_boxes {
            self.note_contacts_in(world, id, info, world.grid.footprint(at), None);
        } else if !self.is_over_limit() {
            self.search_around_box(id, info, Self::enqueue);
            self.space
                .spatial
                .add_box(id, kind, world.grid.footprint_of(rect));
        }
    }

    #[inline(always)]
    fn note_contacts_in(
        &mut self,
        world: &World,
        id: BodyId,
        info: &TypeInfo,
        area: Footprint,
        cells: Option<Cells>,
    ) {
        self.search_around(world, id, info, area, cells, Self::enqueue);
        if info.is_sought {
            self.space.spatial.add(id, info.template.kind, area);
        }
    }

    #[inline(never)]
    fn enqueue_at_edge(&mut self, id: BodyId) {
        for &pairing in self.world.pairs.at_edge(self.body(id).kind) {
            self.space.queue.enqueue(pairing, self.body(id).serial, id);
        }
    }

    #[inline(never)]
    fn enqueue(&mut self, id: BodyId, other: BodyId) {
        self.spend(1);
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
            space.queue.enqueue(pairing, serial, first);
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
        self.for_each_contact(id, |other_id, body, other| {
            if body.overlaps(other) {
                visit(other_id, other);
            }
        });
    }

    /// Visits those, and others that are near it or were, each with the body itself.
    #[inline(always)]
    pub fn for_each_contact(&mut self, id: BodyId, mut visit: impl FnMut(BodyId, &Body, &Body)) {
        let listed = self.space.contacts.len();
        let mut next = self.body(id).last_contact;
        if self.body(id).contacts > MAX_LISTED {
            next = self.list_contacts_anew(id);
        }
        let (space, body) = (&*self.space, self.body(id));
        while let Some(contact) = space.contacts.get(next as usize) {
            visit(
                contact.other as BodyId,
                body,
                &space.bodies[contact.other as usize],
            );
            next = contact.earlier;
        }
        self.space.contacts.truncate(listed);
    }

    /// Returns the newest entry of a full list, which the caller removes again.
    #[cold]
    fn list_contacts_anew(&mut self, id: BodyId) -> u32 {
        let (world, info, mut newest) = (self.world, self.info_of(id), NOBODY);
        let list = |tick: &mut Self, _, other| {
            tick.spend(1);
            if other != id {
                let earlier = std::mem::replace(&mut newest, tick.space.contacts.len() as u32);
                tick.space.contacts.push(Contact {
                    other: other as u32,
                    earlier,
                });
            }
        };
        if world.has_boxes {
            self.search_around_box(id, info, list);
        } else {
            self.search_around(
                world,
                id,
                info,
                world.grid.footprint(self.body(id).at),
                None,
                list,
            );
        }
        newest
    }

    /// [`search_around`](Self::search_around) for sprites of any size. It also meets those that
    /// are just above or below, since one may stand on the other.
    #[inline(never)]
    fn search_around_box(
        &mut self,
        id: BodyId,
        info: &TypeInfo,
        mut meet: impl FnMut(&mut Self, BodyId, BodyId),
    ) {
        let (world, mut reach) = (self.world, self.body(id).rect());
        if world.senses_ground {
            (reach.y, reach.height) = (reach.y - Body::FOOTING, reach.height + 2 * Body::FOOTING);
        }
        let is_met = |sprite: Packed| {
            info.meets.contains(sprite.kind())
                && reach.overlaps(world.info(sprite.kind()).rect(sprite))
        };
        if info.meets_sleepers {
            for number in world.immobiles.near(&world.grid, reach) {
                let immobile = &world.immobiles.all[number];
                if is_met(immobile.sprite) && self.state.has(immobile) {
                    let other = self.wake_immobile(number);
                    meet(self, id, other);
                }
            }
        }
        if info.meets_movable {
            self.spend(usize::from(self.state.head.movable) / LOOKS_IN_A_UNIT);
            for (index, sprite) in world
                .layout
                .movable(self.state)
                .enumerate()
                .filter(|&(_, it)| is_met(it))
            {
                self.space.wake_movable(world, index, sprite);
            }
        }
        let (area, mut from) = (world.grid.footprint_of(reach), 0);
        while let Some(found) = self.space.spatial.search::<true>(from, info.partners, area) {
            from = found.next;
            for other in found {
                if reach.overlaps(self.body(other).rect())
                    && info.meets.contains(self.body(other).kind)
                {
                    meet(self, id, other);
                }
            }
        }
    }

    /// Calls `meet` with `id` and each body that overlaps it and has a rule with it. That can be
    /// the body itself. The `cells` of its `area`, if they are given, spare most of the search.
    #[inline(always)]
    fn search_around(
        &mut self,
        world: &World,
        id: BodyId,
        info: &TypeInfo,
        area: Footprint,
        cells: Option<Cells>,
        mut meet: impl FnMut(&mut Self, BodyId, BodyId),
    ) {
        let &Body {
            at, last, origin, ..
        } = self.body(id);
        // While the fast path is open, no sprite touches a sleeper at the place where it began.
        if info.meets_sleepers
            && (self.state.head.fast_until == 0 || at != last || origin == Origin::New)
        {
            if cells.map_or(world.immobiles.kinds, |it| world.immobiles.kinds_in(it))
                & info.partners
                != 0
            {
                self.meet_immobiles(id, info, area, &mut meet);
            }
            let is_occupied = |cell| self.state.bit(world.layout.cell_bit(cell));
            if info.meets_movable
                && self.state.head.movable > 0
                && cells.is_none_or(|cells| cells.any(is_occupied))
            {
                self.wake_movable_at(at, info);
            }
        }
        let mut from = 0;
        while let Some(found) = self
            .space
            .spatial
            .search::<false>(from, info.partners, area)
        {
            if self.is_over_limit() {
                return;
            }
            from = found.next;
            for other in found {
                let near = self.body(other);
                if world.grid.overlap(at, near.at) && info.meets.contains(near.kind) {
                    meet(self, id, other);
                }
            }
        }
    }

    #[inline(never)]
    fn meet_immobiles(
        &mut self,
        id: BodyId,
        info: &TypeInfo,
        area: Footprint,
        meet: &mut impl FnMut(&mut Self, BodyId, BodyId),
    ) {
        let world = self.world;
        world.grid.for_cells_in(area, |_, cell| {
            for number in world.immobiles.in_cell(cell) {
                let immobile = &world.immobiles.all[number];
                if info.meets.contains(immobile.sprite.kind()) && self.state.has(immobile) {
                    let other = self.wake_immobile(number);
                    meet(self, id, other);
                }
            }
        });
    }

    /// Waking a movable sprite puts it in the spatial index.
    #[inline(never)]
    fn wake_movable_at(&mut self, at: Point, info: &TypeInfo) {
        if self.is_over_limit() {
            return;
        }
        let world = self.world;
        let movable = world.layout.movable_words(self.state);
        let wake = |space: &mut Workspace, index: usize| {
            if info.meets.contains(Packed(movable[index]).kind()) {
                space.wake_movable(world, index, Packed(movable[index]));
            }
        };
        self.searches = self.searches.saturating_add(1);
        if self.searches < MAX_SCANS || movable.len() < FEW_MOVABLE {
            _ = world.grid.for_each_overlapping(movable, at, |index| {
                wake(self.space, index);
                ControlFlow::Continue(())
            });
            return;
        }
        let mut by_cell = std::mem::take(&mut self.space.movable_index);
        if self.searches == MAX_SCANS {
            by_cell.build(&world.grid, movable);
        }
        let mut looked_at = 0;
        by_cell.for_each_overlapping(&world.grid, movable, at, |index| {
            looked_at += 1;
            wake(self.space, index);
        });
        self.space.movable_index = by_cell;
        self.spend(looked_at / LOOKS_IN_A_UNIT);
    }
}
