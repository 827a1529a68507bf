//! Runs the effects of a tick in GVGAI's order, but visits only the sprites that are in contact.
//!
//! That order is: interaction by interaction; in each, effect by effect; for each, the first
//! sprites by type and age; for each of those, the second sprites that it overlaps just then.

mod life;
mod movement;
mod stock;

use super::agenda::{Turn, put_in_order};
use super::body::BodyId;
use super::packed::{Flags, Meeting};
use super::tick::Tick;
use crate::vgdl::{Change, Effect, KindId};

impl Tick<'_> {
    #[inline]
    pub fn run_interactions(&mut self) {
        while let Some(number) = self.space.agenda.next_interaction() {
            let interaction = &self.world.interactions[number];
            for effect in &*interaction.effects {
                let Some(second) = interaction.second else {
                    self.run_at_edge(effect);
                    continue;
                };
                let shield = (interaction.first, second, effect.name);
                for _ in 0..effect.repeat {
                    if self.space.shields.contains(&shield) || !self.run_collisions(effect, second)
                    {
                        break;
                    }
                }
            }
        }
    }

    /// A sprite that this run makes takes part only if its type's turn is still to come.
    fn run_at_edge(&mut self, effect: &Effect) {
        let (mut rank, mut unborn) = (None, 0);
        self.space.agenda.rewind();
        while let Some(turn) = self.space.agenda.next_turn() {
            if rank.replace(turn.rank()) != Some(turn.rank()) {
                unborn = self.next_serial();
            }
            let body = self.body(turn.body());
            let is_alive = body.serial < unborn && !body.is_killed && !body.is_disabled();
            if is_alive && !self.world.grid.is_wholly_on_screen(body.at) {
                let score = self.apply(effect, turn.body(), None);
                self.add_score(score);
            }
        }
    }

    /// Runs `effect` once over all its contacts, and says whether there were any. A sprite that
    /// this run makes takes no part in it.
    #[inline]
    fn run_collisions(&mut self, effect: &Effect, seconds: KindId) -> bool {
        let (unborn, mut has_run) = (self.next_serial(), false);
        self.space.agenda.rewind();
        while let Some(first) = self.space.agenda.next_turn().map(Turn::body) {
            if self.body(first).is_killed || self.body(first).serial >= unborn {
                continue;
            }
            self.list_seconds(first, seconds, unborn);
            for index in 0..self.space.seconds.len() {
                let second = self.space.seconds[index].body();
                let body = self.body(first);
                if !body.is_killed && self.world.grid.overlap(body.at, self.body(second).at) {
                    let score = self.apply(effect, first, Some(second));
                    self.add_score(score);
                    self.note_meeting(first, second);
                    has_run = true;
                }
            }
        }
        has_run
    }

    #[inline(always)]
    fn list_seconds(&mut self, first: BodyId, family: KindId, unborn: u32) {
        self.space.seconds.clear();
        self.for_each_touching(first, |tick, id| {
            let body = tick.body(id);
            if let Some(rank) = tick.world.census.rank(family, body.kind)
                && body.serial < unborn
            {
                tick.space.seconds.push(Turn::new(rank, body.serial, id));
            }
        });
        put_in_order(&mut self.space.seconds);
    }

    /// Returns what it scores. An effect that needs a `second` sprite is always given one.
    #[inline]
    pub fn apply(&mut self, effect: &Effect, first: BodyId, second: Option<BodyId>) -> i32 {
        let scores = match &effect.change {
            Change::Move(movement) => {
                self.apply_movement(movement, first, second);
                true
            }
            Change::Life(life) => self.apply_life(life, first, second),
            Change::Stock(stock) => return self.apply_stock(stock, effect.score, first, second),
            &Change::Shield { against, effect } => {
                let shield = (self.body(first).kind, against, effect);
                if !self.space.shields.contains(&shield) {
                    self.space.shields.push(shield);
                }
                true
            }
            &Change::StartTimer(timer) => {
                self.start_timer(timer);
                true
            }
        };
        if scores { effect.score } else { 0 }
    }

    #[inline]
    pub fn add_score(&mut self, points: i32) {
        self.state.head.score = self.state.head.score.saturating_add(points);
    }

    /// As in GVGAI, a tick keeps the first meeting of each pair of types.
    #[inline]
    fn note_meeting(&mut self, first: BodyId, second: BodyId) {
        for (own, other) in [(first, second), (second, first)] {
            let (body, is_avatar) = (self.body(own), self.traits_of(own).is_avatar);
            if is_avatar || body.flags.has(Flags::FROM_AVATAR) {
                let new = Meeting {
                    own: body.kind,
                    other: self.body(other).kind,
                    by_shot: !is_avatar,
                    at: body.at,
                };
                let meetings = &mut self.space.meetings;
                let is_known = meetings
                    .iter()
                    .any(|it| (it.own, it.other) == (new.own, new.other));
                if !is_known && meetings.len() < u8::MAX.into() {
                    meetings.push(new);
                }
                return;
            }
        }
    }

    #[inline]
    fn next_serial(&self) -> u32 {
        self.sleepers + self.space.bodies.len() as u32
    }
}
