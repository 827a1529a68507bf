//! Keeps the list of overlaps that have a rule, looking only around the body that moved.

use smallvec::SmallVec;

use super::packed::Flag;
use super::pairs::Pairing;
use super::tick::{Body, BodyId, Home, Tick};
use super::{Packed, Point};
use crate::vgdl::KindId;

/// Two overlapping bodies and an interaction between them. A body that is over the screen's edge
/// is in contact with itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub first: u32,
    pub second: u32,
    pub pairing: Pairing,
}

pub(super) type Contacts = SmallVec<[Contact; 64]>;

impl Tick<'_> {
    #[inline]
    pub(super) fn find_all_contacts(&mut self) {
        // Bodies that are unpacked on the way were asleep, so they touch nothing else.
        for body in 0..self.bodies.len() {
            self.refresh_contacts(body);
        }
    }

    /// Call it whenever `body` has moved or appeared.
    pub(super) fn refresh_contacts(&mut self, body: BodyId) {
        let world = self.world;
        let Body {
            at,
            last,
            kind,
            home,
            ..
        } = self.bodies[body];
        if !self.contacts.is_empty() {
            self.contacts
                .retain(|contact| contact.first != body as u32 && contact.second != body as u32);
        }
        match world.grid.whole_cell_index(at) {
            // It began the tick here, and touched nothing that has stayed asleep.
            _ if at == last && home != Home::New && self.state.head.is_calm => {}
            Some(cell) => {
                self.unpack_props(cell, kind);
                if self.state.bit(world.layout.cell_bit(cell)) {
                    let here = Packed::new(kind, at, None);
                    self.unpack_mobiles(kind, |sprite| sprite.shares_point_with(here));
                }
            }
            None => self.unpack_around(body, at, kind),
        }
        for (other, neighbour) in self.bodies.iter().enumerate() {
            if world.grid.overlap(at, neighbour.at) && other != body {
                add_contacts(
                    &mut self.contacts,
                    body,
                    other,
                    world.pairs.between(kind, neighbour.kind),
                );
            }
        }
    }

    /// For a body between cells or off the grid.
    #[inline(never)]
    fn unpack_around(&mut self, body: BodyId, at: Point, kind: KindId) {
        let world = self.world;
        for cell in world.grid.indices_under(at) {
            self.unpack_props(cell, kind);
        }
        self.unpack_mobiles(kind, |sprite| world.grid.overlap(at, sprite.point()));
        if !world.grid.is_wholly_on_screen(at) {
            add_contacts(&mut self.contacts, body, body, world.pairs.at_edge(kind));
        }
    }

    /// Unpacks the props in `cell` that have a rule with `kind`.
    #[inline(always)]
    fn unpack_props(&mut self, cell: usize, kind: KindId) {
        let world = self.world;
        for number in world.scenery.in_cell(cell) {
            let prop = &world.scenery.props[number];
            if !world.pairs.between(kind, prop.sprite.kind()).is_empty()
                && self.state.has(prop)
                && !self
                    .bodies
                    .iter()
                    .any(|body| body.serial == number as u32 && body.home == Home::Prop)
            {
                self.add_body(prop.sprite, Home::Prop, number as u32);
            }
        }
    }

    /// Unpacks the mobile sprites that are near and have a rule with `kind`.
    #[inline]
    fn unpack_mobiles(&mut self, kind: KindId, is_near: impl Fn(Packed) -> bool) {
        let mut word = self.world.layout.first_mobile_word;
        while let Some(offset) = self.state.words[word..]
            .iter()
            .position(|&word| is_near(Packed(word)))
        {
            word += offset;
            let sprite = Packed(self.state.words[word]);
            if !sprite.has(Flag::UNPACKED)
                && !self.world.pairs.between(kind, sprite.kind()).is_empty()
            {
                self.unpack_mobile(word);
            }
            word += 1;
        }
    }
}

#[inline]
fn add_contacts(contacts: &mut Contacts, a: BodyId, b: BodyId, pairings: &[Pairing]) {
    for &pairing in pairings {
        let (first, second) = if pairing.a_is_first { (a, b) } else { (b, a) };
        contacts.push(Contact {
            first: first as u32,
            second: second as u32,
            pairing,
        });
    }
}
