//! Runs the effects of a tick in GVGAI's order, but visits only the sprites that are in contact.
//!
//! That order is: interaction by interaction; in each, effect by effect; for each, the first
//! sprites by type and age; for each of those, the second sprites that it overlaps just then.

use super::Tick;
use super::effects::Outcome;
use super::queue::{QueueEntry, put_in_order};
use crate::compile::Ranks;
use crate::sprite::{Body, BodyId, Collision, Flags};
use crate::vgdl::{Effect, MAX_PLAYERS, Rewards, Sprites};

impl Tick<'_> {
    #[inline]
    pub(super) fn run_interactions(&mut self) {
        while let Some(number) = self.space.queue.next_interaction() {
            self.run_interaction(number);
        }
    }

    #[inline(never)]
    fn run_interaction(&mut self, number: usize) {
        let interaction = &self.world.interactions[number];
        let Some(second) = interaction.second else {
            return interaction
                .effects
                .iter()
                .for_each(|effect| self.run_at_edge(effect));
        };
        let seconds = &self.world.families[second].ranks;
        for effect in &*interaction.effects {
            let shield = (interaction.first, second, effect.name);
            let mut runs = 0;
            while !self.space.shields.contains(&shield) && self.run_collisions(effect, seconds) {
                runs += 1;
                if runs == effect.repeat {
                    break;
                }
            }
        }
    }

    /// A sprite that this run makes takes part only if its type's turn is still to come.
    #[inline(never)]
    fn run_at_edge(&mut self, effect: &Effect) {
        let (mut rank, mut first_new) = (None, 0);
        self.space.queue.rewind();
        while let Some(entry) = self.next_entry() {
            if rank.replace(entry.rank()) != Some(entry.rank()) {
                first_new = self.next_serial();
            }
            let body = self.body(entry.body());
            if body.serial < first_new
                && body.is_alive()
                && !self.world.grid.is_wholly_on_screen(body.rect())
            {
                self.apply(effect, entry.body(), entry.body());
            }
        }
    }

    #[inline(always)]
    fn next_entry(&mut self) -> Option<QueueEntry> {
        let entry = self.space.queue.next_entry()?;
        self.spend(1);
        (!self.is_over_limit()).then_some(entry)
    }

    /// Runs `effect` once over all its contacts, and says whether there were any. A sprite that
    /// this run makes takes no part in it.
    #[inline(always)]
    fn run_collisions(&mut self, effect: &Effect, seconds: &Ranks) -> bool {
        let (first_new, mut has_run) = (self.next_serial(), false);
        let is_plain = !self.world.has_boxes && effect.sprites != Sprites::FirstAndAllSeconds;
        self.space.queue.rewind();
        while let Some(first) = self.next_entry().map(QueueEntry::body) {
            let body = self.body(first);
            if body.serial >= first_new || (body.is_killed && is_plain) {
                continue;
            }
            // Most often there is one second sprite, which needs no list.
            let (mut only, mut are_several) = (None, !is_plain);
            if is_plain {
                self.for_each_touching(first, |id, body| {
                    if seconds[usize::from(body.kind)].is_some() && body.serial < first_new {
                        are_several |= only.replace(id).is_some_and(|other| other != id);
                    }
                });
            }
            if are_several {
                has_run |= self.run_with_several(effect, first, seconds, first_new);
            } else if let Some(second) = only {
                self.apply(effect, first, second);
                self.note_collision(first, second);
                has_run = true;
            }
        }
        has_run
    }

    /// Says whether `first` overlaps any second sprite.
    #[inline(never)]
    fn run_with_several(
        &mut self,
        effect: &Effect,
        first: BodyId,
        seconds: &Ranks,
        first_new: u32,
    ) -> bool {
        let mut entries = std::mem::take(&mut self.space.seconds);
        entries.clear();
        self.for_each_contact(first, |id, _, other| {
            let rank = seconds[usize::from(other.kind)].filter(|_| other.serial < first_new);
            entries.extend(rank.map(|rank| QueueEntry::new(rank, other.serial, id)));
        });
        put_in_order(&mut entries);
        // In GVGAI, looking for a collision is also how a sprite finds the ground.
        let senses_ground = self.info_of(first).senses_ground;
        let overlaps = |tick: &mut Self, second: BodyId| {
            if senses_ground {
                tick.sense_ground(first, second);
            }
            tick.body(first).overlaps(tick.body(second))
        };
        entries.retain(|entry| overlaps(self, entry.body()));
        self.spend(entries.len());
        let count = entries.len();
        self.space.seconds = entries;
        let is_batch = effect.sprites == Sprites::FirstAndAllSeconds;
        if is_batch && count > 0 {
            self.apply(effect, first, first);
        }
        for index in 0..count {
            let second = self.space.seconds[index].body();
            if is_batch {
                self.note_collision(first, second);
            } else if !self.body(first).is_killed && !self.is_over_limit() && overlaps(self, second)
            {
                self.apply(effect, first, second);
                self.note_collision(first, second);
            }
        }
        count > 0
    }

    #[inline(always)]
    fn apply(&mut self, effect: &Effect, first: BodyId, second: BodyId) {
        let outcome = self.logic.effects[effect.logic](self, first, second);
        if effect.has_rewards {
            self.reward(&effect.rewards, outcome);
        }
    }

    #[inline(never)]
    fn reward(&mut self, rewards: &Rewards, outcome: Outcome) {
        let usual = i32::from(!rewards.skips_score);
        // How many times it earns its score, its `counter` and its `counterElse`.
        let (score, [scores, counts, counts_else]) = match outcome {
            Outcome::Ran => (rewards.score, [usual, 1, 1]),
            Outcome::RanTwice => (rewards.score, [2 * usual, 2, 2]),
            Outcome::Acted(acted) => (rewards.score, [acted.into(), 1, 1]),
            Outcome::Killed => (rewards.score_if_killed, [usual, 1, 1]),
            Outcome::Then => (rewards.score, [1, 1, 0]),
            Outcome::Else => (rewards.score, [0, 0, 1]),
            Outcome::Neither => return,
        };
        self.add_scores(score, scores);
        self.world
            .layout
            .add_to_counters(self.state, &rewards.counter, counts);
        self.world
            .layout
            .add_to_counters(self.state, &rewards.counter_else, counts_else);
    }

    #[inline]
    pub(super) fn add_scores(&mut self, [first, second]: [i32; MAX_PLAYERS], times: i32) {
        self.state.head.score = self.state.head.score.saturating_add(first * times);
        if self.world.players > 1 {
            self.world.layout.change_globals(self.state, |it| {
                it.score = it.score.saturating_add(second * times)
            });
        }
    }

    /// Of those with an avatar or its shot, a tick keeps the first for each pair of types, as in
    /// GVGAI.
    #[inline(always)]
    fn note_collision(&mut self, first: BodyId, second: BodyId) {
        let is_players = |body: &Body| body.is_avatar | body.flags.has(Flags::FROM_AVATAR);
        let (own, other) = match (self.body(first), self.body(second)) {
            (own, other) if is_players(own) => (own, other),
            (other, own) if is_players(own) => (own, other),
            _ => return,
        };
        let new = Collision {
            own: own.kind,
            other: other.kind,
            by_shot: !own.is_avatar,
            at: own.at,
        };
        let collisions = &mut self.space.collisions;
        let is_known = collisions
            .iter()
            .any(|it| (it.own, it.other) == (new.own, new.other));
        if !is_known && collisions.len() < u8::MAX.into() {
            collisions.push(new);
        }
    }

    #[inline]
    fn next_serial(&self) -> u32 {
        self.sleepers + self.space.bodies.len() as u32
    }
}
