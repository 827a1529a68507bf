//! One tick in full: the avatar acts, the other sprites act, timers and effects run, the referee
//! is asked, and the dead are removed.

use search_core::grid::Action;

use super::body::{Body, BodyId, Home};
use super::packed::Flags;
use super::traits::Traits;
use super::workspace::Workspace;
use super::{Packed, State, World};
use crate::JavaRandom;
use crate::vgdl::{KindId, KindSet};

pub(super) struct Tick<'a> {
    pub world: &'a World,
    /// Until the tick commits, its words are as the tick found them.
    pub state: &'a mut State,
    pub space: &'a mut Workspace,
    pub dice: &'a mut JavaRandom,
    /// The body that the player steers now.
    pub avatar: BodyId,
    /// Props and then loose sprites have the serial numbers below this one.
    pub sleepers: u32,
    /// How many bodies are on a roster.
    pub enrolled: usize,
    /// How often the loose sprites have been searched.
    pub searches: u32,
    /// Every sprite of a type outside this set is where the tick found it.
    pub undone_but: Option<KindSet>,
    /// The type that was last killed off whole, and how many bodies there were then.
    pub killed_off: Option<(KindId, usize)>,
}

impl<'a> Tick<'a> {
    #[inline(never)]
    pub fn play(world: &World, state: &mut State, action: Action, dice: &mut JavaRandom) {
        if state.status().is_over() {
            return;
        }
        Workspace::with(world, |space| {
            let mut tick = Tick::new(world, state, space, dice);
            tick.unpack();
            tick.steer(action);
            tick.let_others_act();
            tick.find_all_contacts();
            tick.run_alarms();
            tick.run_interactions();
            tick.state.head.status = tick.verdict();
            tick.state.head.ticks_played += 1;
            tick.commit();
        });
    }

    #[inline(always)]
    pub fn new(
        world: &'a World,
        state: &'a mut State,
        space: &'a mut Workspace,
        dice: &'a mut JavaRandom,
    ) -> Self {
        Self {
            world,
            sleepers: world.scenery.props.len() as u32 + u32::from(state.head.loose),
            state,
            space,
            dice,
            avatar: 0,
            enrolled: 0,
            searches: 0,
            undone_but: None,
            killed_off: None,
        }
    }

    /// Unpacks the actors and all that touches. Others follow when something meets them.
    #[inline(always)]
    fn unpack(&mut self) {
        let world = self.world;
        let (space, mut words) = (&mut *self.space, world.layout.records(self.state));
        let (avatar, sleepers) = (self.state.head.avatar, self.sleepers);
        space.unpack_actor(avatar, &mut words, sleepers, world.traits(avatar.kind()));
        while let Some(&word) = words.first() {
            let traits = world.traits(Packed(word).kind());
            space.unpack_run(&mut words, sleepers, traits);
        }
        space.unpacked = space.bodies.len();
        // The avatar that is steered is younger than any that it replaced.
        space.bodies[0].serial = sleepers + space.unpacked as u32 - 1;
        space.enrol(0..1, world.traits(avatar.kind()));
        self.enrolled = space.unpacked;
        if self.state.head.alarms > 0 {
            self.space.alarms.extend(world.layout.alarms(self.state));
        }
        if self.state.head.calm_until == 0 {
            self.wake_the_touching();
        }
    }

    pub fn wake_the_touching(&mut self) {
        let (world, mut from) = (self.world, 0);
        while let Some(offset) = world.layout.loose_words(self.state)[from..]
            .iter()
            .position(|&word| Packed(word).has(Flags::TOUCHING))
        {
            self.wake_loose(from + offset);
            from += offset + 1;
        }
        for &pair in &world.scenery.touching {
            if pair
                .iter()
                .all(|&prop| self.state.has(&world.scenery.props[prop]))
            {
                self.wake_prop(pair[0]);
            }
        }
    }

    /// The number of this tick, from 0.
    #[inline]
    pub fn number(&self) -> u16 {
        self.state.head.ticks_played
    }

    #[inline(always)]
    pub fn body(&self, id: BodyId) -> &Body {
        &self.space.bodies[id]
    }

    #[inline(always)]
    pub fn body_mut(&mut self, id: BodyId) -> &mut Body {
        &mut self.space.bodies[id]
    }

    #[inline(always)]
    pub fn traits_of(&self, id: BodyId) -> &'a Traits {
        self.world.traits(self.body(id).kind)
    }
}

impl Workspace {
    /// Unpacks the actors of one type from the front of `words`.
    #[inline(never)]
    fn unpack_run(&mut self, words: &mut &[u64], sleepers: u32, traits: &Traits) {
        let (first, mut left) = (self.bodies.len(), *words);
        while let [word, rest @ ..] = left
            && Packed(*word).kind() == traits.newborn.kind
        {
            left = rest;
            self.unpack_actor(Packed(*word), &mut left, sleepers, traits);
        }
        *words = left;
        self.enrol(first..self.bodies.len(), traits);
    }

    #[inline(always)]
    fn unpack_actor(&mut self, sprite: Packed, rest: &mut &[u64], sleepers: u32, traits: &Traits) {
        let id = self.bodies.len();
        self.add_body(traits, Home::Actor, sleepers + id.saturating_sub(1) as u32)
            .unpack(sprite);
        self.bodies[id].read_rest(sprite, traits.shape, rest, &mut self.extras);
    }
}
