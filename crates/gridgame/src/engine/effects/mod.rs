//! Runs the effects of a tick in GVGAI's order, but visits only the sprites that are in contact.
//!
//! That order is: interaction by interaction; in each, effect by effect; for each, the first
//! sprites by type and age; for each of those, the second sprites that it overlaps just then.

mod life;
mod movement;
mod stock;

use super::agenda::{Turn, put_in_order};
use super::body::{Body, BodyId};
use super::census::Ranks;
use super::packed::{Flags, Meeting};
use super::tick::Tick;
use crate::vgdl::{Change, Effect};

impl Tick<'_> {
    #[inline(never)]
    pub fn run_interactions(&mut self) {
        while let Some(number) = self.space.agenda.next_interaction() {
            let interaction = &self.world.interactions[number];
            let Some(second) = interaction.second else {
                interaction
                    .effects
                    .iter()
                    .for_each(|effect| self.run_at_edge(effect));
                continue;
            };
            let seconds = self.world.census.ranks(second);
            for effect in &*interaction.effects {
                let shield = (interaction.first, second, effect.name);
                let mut runs = 0;
                while !self.space.shields.contains(&shield) && self.run_collisions(effect, seconds)
                {
                    runs += 1;
                    if runs == effect.repeat {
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
    #[inline(always)]
    fn run_collisions(&mut self, effect: &Effect, seconds: &Ranks) -> bool {
        let (unborn, mut has_run) = (self.next_serial(), false);
        self.space.agenda.rewind();
        while let Some(first) = self.space.agenda.next_turn().map(Turn::body) {
            let body = self.body(first);
            if body.is_killed || body.serial >= unborn {
                continue;
            }
            // Most often there is one second sprite, which needs no list.
            let (mut only, mut are_several) = (None, false);
            self.for_each_touching(first, |id, body| {
                if seconds[usize::from(body.kind)].is_some() && body.serial < unborn {
                    are_several |= only.replace(id).is_some_and(|other| other != id);
                }
            });
            match only {
                Some(_) if are_several => self.run_with_each(effect, first, seconds, unborn),
                Some(second) => self.run_between(effect, first, second),
                None => continue,
            }
            has_run = true;
        }
        has_run
    }

    #[inline(never)]
    fn run_with_each(&mut self, effect: &Effect, first: BodyId, seconds: &Ranks, unborn: u32) {
        let mut turns = std::mem::take(&mut self.space.seconds);
        turns.clear();
        self.for_each_touching(first, |id, body| {
            let rank = seconds[usize::from(body.kind)].filter(|_| body.serial < unborn);
            turns.extend(rank.map(|rank| Turn::new(rank, body.serial, id)));
        });
        put_in_order(&mut turns);
        for second in turns.iter().map(|turn| turn.body()) {
            let body = self.body(first);
            if !body.is_killed && self.world.grid.overlap(body.at, self.body(second).at) {
                self.run_between(effect, first, second);
            }
        }
        self.space.seconds = turns;
    }

    #[inline(always)]
    fn run_between(&mut self, effect: &Effect, first: BodyId, second: BodyId) {
        let score = self.apply(effect, first, Some(second));
        self.add_score(score);
        let is_players = |body: &Body| body.is_avatar | body.flags.has(Flags::FROM_AVATAR);
        if is_players(self.body(first)) {
            self.note_meeting(first, second);
        } else if is_players(self.body(second)) {
            self.note_meeting(second, first);
        }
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
    fn note_meeting(&mut self, own: BodyId, other: BodyId) {
        let new = Meeting {
            own: self.body(own).kind,
            other: self.body(other).kind,
            by_shot: !self.body(own).is_avatar,
            at: self.body(own).at,
        };
        let meetings = &mut self.space.meetings;
        let is_known = meetings
            .iter()
            .any(|it| (it.own, it.other) == (new.own, new.other));
        if !is_known && meetings.len() < u8::MAX.into() {
            meetings.push(new);
        }
    }

    #[inline]
    fn next_serial(&self) -> u32 {
        self.sleepers + self.space.bodies.len() as u32
    }
}
