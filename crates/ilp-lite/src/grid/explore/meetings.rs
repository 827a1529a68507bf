//! What has been tried. Each meeting, and each feature of a position, is known by a hash.

use search_core::Status;
use search_core::grid::Action;

use crate::grid::evidence::Evidence;
use crate::grid::frame::{Amounts, Types, types_in};
use crate::grid::game::{ModelGame, ModelState};
use crate::grid::rule::{
    AHEAD, AVATAR, DIRECTIONS, EDGE, FACES, FLAGS, Facts, HERE, MOVER, NEW, PRESSED, PUSHED, RESTS,
    TOOK, Topic, USES,
};
use crate::hash::{Map, mix};

/// A meeting that this many plans have failed to bring about is given up.
const MOST_ATTEMPTS: u8 = 3;

/// How finely meetings are told apart. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// What steps into what, and which types have gone or come.
    Types,
    /// With which resources, and how many objects of each type there are.
    Amounts,
    /// From what, and which way.
    Surroundings,
}

#[derive(Debug, Default)]
pub struct Tried {
    attempts: Map<u64, u8>,
    /// The resources that the avatar has held.
    resources: Types,
    /// Stands for the level in hand.
    pub level: u64,
}

impl Tried {
    pub fn shown_by(evidence: &Evidence) -> Self {
        let mut tried = Self {
            resources: evidence.resources(),
            ..Self::default()
        };
        let steps = evidence
            .examples()
            .iter()
            .filter(|it| it.topic == Topic::Step);
        let mut keys = Vec::new();
        for context in steps.flat_map(|it| &it.contexts) {
            tried.step_keys(
                &context.facts,
                &context.amounts,
                Detail::Surroundings,
                &mut keys,
            );
        }
        tried.mark(&keys);
        tried
    }

    pub fn is_new(&self, key: u64) -> bool {
        self.attempts.get(&key).is_none_or(|&it| it < MOST_ATTEMPTS)
    }

    pub fn note_attempt(&mut self, key: u64) {
        let attempts = self.attempts.entry(key).or_default();
        *attempts = attempts.saturating_add(1);
    }

    /// Notes what really was tried: the start of `game`, and `action` in it.
    pub fn note(&mut self, game: &ModelGame, action: Option<Action>) {
        let (state, mut keys) = (&game.start, Vec::new());
        self.resources = state
            .held
            .iter()
            .fold(self.resources, |all, it| all | 1 << it.0);
        self.position_keys(game, state, Detail::Surroundings, &mut keys);
        let mut steps = Default::default();
        action.inspect(|&action| game.steps(state, action, &mut steps));
        for step in &steps {
            self.step_keys(&step.facts, &state.held, Detail::Surroundings, &mut keys);
        }
        self.mark(&keys);
    }

    fn mark(&mut self, keys: &[u64]) {
        self.attempts
            .extend(keys.iter().map(|&key| (key, MOST_ATTEMPTS)));
    }

    pub fn step_keys(&self, facts: &Facts, held: &Amounts, detail: Detail, keys: &mut Vec<u64>) {
        let manner = facts[FLAGS] & (AVATAR | PUSHED | PRESSED | EDGE | USES | RESTS);
        let meeting = mix(mix(facts[MOVER], facts[AHEAD]), manner);
        keys.push(meeting);
        if detail >= Detail::Amounts && manner & AVATAR != 0 {
            let amount = |it| u64::from(it) << 32 | u64::from(held.get(it) as u32);
            keys.extend(types_in(self.resources).map(|it| mix(meeting, amount(it))));
        }
        if detail >= Detail::Surroundings {
            keys.push(mix(meeting ^ 1, facts[HERE]));
            keys.push(mix(
                meeting ^ 2,
                facts[FLAGS] & (DIRECTIONS | FACES | NEW | TOOK),
            ));
        }
    }

    pub fn position_keys(
        &self,
        game: &ModelGame,
        state: &ModelState,
        detail: Detail,
        keys: &mut Vec<u64>,
    ) {
        let present = state.head.present;
        if state.head.status == Status::Won {
            keys.push(mix(self.level, 0));
        }
        // What the death of the avatar does to a position is nothing to seek.
        if state.head.avatar.is_none() {
            return;
        }
        for &kind in &game.level.changing {
            let subject = mix(self.level, u64::from(kind) + 1);
            keys.push(mix(subject, present >> kind & 1));
            if detail >= Detail::Amounts {
                keys.push(mix(subject ^ 1, game.level.count(state, kind) as u64));
            }
        }
        if detail >= Detail::Surroundings {
            keys.push(mix(0, present));
        }
    }
}
