//! One tick in full: the avatar moves, other sprites glide, effects run, the dead are removed,
//! and the referee is asked.

use search_core::grid::{Action, Direction};
use smallvec::SmallVec;

use super::contacts::Contacts;
use super::packed::Flag;
use super::{Corpse, MAX_MOBILE_SPRITES, Packed, Point, State, World};
use crate::JavaRandom;
use crate::vgdl::KindId;

/// The position of a [`Body`] in [`Tick::bodies`].
pub(super) type BodyId = usize;

/// Where a body was unpacked from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Avatar,
    /// The prop with the body's serial number.
    Prop,
    /// The state's word at the body's serial number.
    Mobile,
    New,
}

/// A sprite, unpacked for the length of a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub at: Point,
    /// Where it was when the tick began.
    pub last: Point,
    /// Among sprites of one type, the older has the lower number.
    pub serial: u32,
    pub home: Home,
    pub kind: KindId,
    pub facing: Option<Direction>,
    pub is_fresh: bool,
    /// It has made its one move of this tick, or may make none.
    pub is_spent: bool,
    /// It goes when the tick ends. Until then other sprites still meet it.
    pub is_killed: bool,
    /// A killed avatar stays in the game, and still collides.
    pub is_disabled: bool,
    pub is_touching: bool,
}

/// New bodies are numbered from here, above every prop and word.
const FIRST_NEW_SERIAL: u32 = 1 << 20;

pub(super) struct Tick<'a> {
    pub world: &'a World,
    pub state: &'a mut State,
    /// These live on the stack unless very many sprites stir at once.
    pub bodies: SmallVec<[Body; 64]>,
    pub contacts: Contacts,
    /// The body that the player steers now.
    pub avatar: BodyId,
    pub next_serial: u32,
    /// Whether a sprite came or went, so that a termination may be met.
    pub population_changed: bool,
}

impl<'a> Tick<'a> {
    #[inline(never)]
    pub fn play(world: &'a World, state: &'a mut State, action: Action, dice: &mut JavaRandom) {
        if state.status().is_over() {
            return;
        }
        let mut tick = Self::new(world, state);
        tick.unpack_the_awake();
        tick.move_bodies(action);
        tick.find_all_contacts();
        tick.run_interactions(dice);
        tick.commit();

        let number = tick.state.head.ticks_played;
        tick.state.head.ticks_played += 1;
        if tick.population_changed || number == 0 || number >= world.referee.last_tick {
            let status = world
                .referee
                .judge(&world.census, &world.layout, tick.state, number);
            tick.state.head.status = status;
            tick.state.head.is_calm &= !status.is_over();
        }
    }

    #[inline(always)]
    pub fn new(world: &'a World, state: &'a mut State) -> Self {
        Self {
            world,
            state,
            bodies: SmallVec::new(),
            contacts: SmallVec::new(),
            avatar: 0,
            next_serial: FIRST_NEW_SERIAL,
            population_changed: false,
        }
    }

    /// Unpacks the avatar and all that glides or touches. Others follow when something meets them.
    #[inline]
    pub fn unpack_the_awake(&mut self) {
        let world = self.world;
        self.avatar = self.add_body(self.state.head.avatar, Home::Avatar, 0);
        if let Some(corpse) = Corpse::unpack(self.state.head.corpse) {
            let body = &mut self.bodies[self.avatar];
            (body.is_disabled, body.last, body.is_spent) = (true, corpse.last, corpse.is_spent);
        }
        if self.state.head.is_calm {
            return;
        }
        for word in world.layout.first_mobile_word..self.state.words.len() {
            if Packed(self.state.words[word]).has(Flag::AWAKE) {
                self.unpack_mobile(word);
            }
        }
        for &prop in &world.scenery.touching {
            if self.state.has(&world.scenery.props[prop]) {
                self.add_body(world.scenery.props[prop].sprite, Home::Prop, prop as u32);
            }
        }
    }

    #[inline]
    pub fn unpack_mobile(&mut self, word: usize) {
        let sprite = Packed(self.state.words[word]);
        self.state.words[word] = sprite.with(Flag::UNPACKED, true).0;
        self.add_body(sprite, Home::Mobile, word as u32);
    }

    /// Makes a sprite, unless its type is a singleton that exists or the limit is reached.
    pub fn create(&mut self, kind: KindId, at: Point) -> Option<BodyId> {
        let (world, traits) = (self.world, self.world.traits(kind));
        // The dead count until the tick ends, and a disabled avatar always does.
        let exists = |&family: &KindId| {
            world.census.count(family, &world.layout, self.state) > 0
                || self
                    .bodies
                    .iter()
                    .any(|body| world.census.includes(family, body.kind))
        };
        let created = (self.next_serial - FIRST_NEW_SERIAL) as usize;
        if created >= MAX_MOBILE_SPRITES || traits.singletons.iter().any(exists) {
            return None;
        }
        let body = self.add_body(traits.create(kind, at), Home::New, self.next_serial);
        self.bodies[body].is_spent = true;
        self.next_serial += 1;
        self.population_changed = true;
        Some(body)
    }

    #[inline(always)]
    pub fn add_body(&mut self, sprite: Packed, home: Home, serial: u32) -> BodyId {
        self.bodies.push(Body {
            at: sprite.point(),
            last: sprite.point(),
            serial,
            home,
            kind: sprite.kind(),
            facing: sprite.facing(),
            is_fresh: sprite.is_fresh(),
            is_spent: !self.world.traits(sprite.kind()).can_move,
            is_killed: false,
            is_disabled: false,
            is_touching: false,
        });
        self.bodies.len() - 1
    }
}
