//! The examples that rules are learned from. Equal ones are kept once, with a count.

use super::frame::types_in;
use super::rule::{AHEAD, COUNT, Context, Effect, FLAGS, HERE, MODES, MOVER, PRESENT, Topic};
use crate::hash::{Map, Set, hash_of, mix};

/// Later examples are kept only if they repeat one of these, or were a surprise.
pub const MAX_EXAMPLES: usize = 50_000;
/// The examples of one topic that a model keeps.
const MAX_SAMPLED: usize = 2_000;

/// Something that happened once. Each effect is due to at least one of the contexts, and none of
/// them has any other effect of its topic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub topic: Topic,
    pub contexts: Vec<Context>,
    /// In order.
    pub effects: Vec<Effect>,
}

/// All the cases with the same contexts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub topic: Topic,
    pub contexts: Vec<Context>,
    /// The effects that followed, and how often. The usual ones are first.
    outcomes: Vec<(Vec<Effect>, u32)>,
}

impl Example {
    /// What usually followed.
    pub fn effects(&self) -> &[Effect] {
        &self.outcomes[0].0
    }

    /// How often that was.
    pub fn count(&self) -> u32 {
        self.outcomes[0].1
    }

    fn add(&mut self, effects: Vec<Effect>, count: u32) {
        let known = self.outcomes.iter().position(|it| it.0 == effects);
        let index = known.unwrap_or_else(|| {
            self.outcomes.push((effects, 0));
            self.outcomes.len() - 1
        });
        self.outcomes[index].1 = self.outcomes[index].1.saturating_add(count);
        // A game may take a few ticks to notice that it is won.
        let weight = |(effects, count): &(Vec<Effect>, u32)| (effects == &[Effect::Won], *count);
        if weight(&self.outcomes[index]) >= weight(&self.outcomes[0]) {
            self.outcomes.swap(0, index);
        }
    }

    /// Hashes of its meetings and effects, each with one more detail.
    fn details(&self, resources: u64) -> Vec<u64> {
        let mut meeting = self.topic as u64;
        for Context { facts, .. } in &self.contexts {
            let parts = [facts[MOVER], facts[AHEAD], facts[FLAGS] & MODES];
            meeting = parts.into_iter().fold(meeting, mix);
        }
        let meeting = hash_of((meeting, self.effects()));
        let mut details = Vec::new();
        for (context, place) in self.contexts.iter().zip(0..) {
            let mut add = |key: usize, value| {
                details.push([place, key as u64, value].into_iter().fold(meeting, mix));
            };
            for set in [HERE, PRESENT, FLAGS] {
                add(set, context.facts[set]);
            }
            let counted = context.amounts.iter().map(|it| it.0);
            for key in types_in(resources).chain(counted.filter(|&it| it >= COUNT)) {
                add(8 + usize::from(key), context.amounts.get(key) as u64);
            }
        }
        details
    }
}

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    examples: Vec<Example>,
    index: Map<(Topic, Vec<Context>), usize>,
}

impl Evidence {
    pub fn examples(&self) -> &[Example] {
        &self.examples
    }

    /// Counts `case` this many times. Returns its example, unless there is no room for it.
    pub fn add(&mut self, case: Case, count: u32) -> Option<&Example> {
        let key = (case.topic, case.contexts);
        let index = match self.index.get(&key) {
            Some(&index) => index,
            None if self.examples.len() >= MAX_EXAMPLES && count == 1 => return None,
            None => {
                self.examples.push(Example {
                    topic: key.0,
                    contexts: key.1.clone(),
                    outcomes: Vec::new(),
                });
                self.index.insert(key, self.examples.len() - 1);
                self.examples.len() - 1
            }
        };
        self.examples[index].add(case.effects, count);
        Some(&self.examples[index])
    }

    /// The count that makes `case` outweigh all that has followed its contexts before.
    pub fn count_to_prevail(&self, case: &Case) -> u32 {
        let known = self.index.get(&(case.topic, case.contexts.clone()));
        let usual = known.map_or(0, |&index| self.examples[index].count());
        usual.saturating_add(10)
    }

    /// The resources that the avatar has held.
    pub fn resources(&self) -> u64 {
        let contexts = self.examples.iter().flat_map(|it| &it.contexts);
        let keys = contexts.flat_map(|it| it.amounts.iter().map(|(key, _)| key));
        keys.filter(|&key| key < COUNT)
            .fold(0, |all, key| all | 1 << key)
    }

    /// A small part that shows each meeting with each detail once, by topic.
    pub fn sample(&self) -> Self {
        let mut order: Vec<_> = self.examples.iter().collect();
        order.sort_by_key(|it| (it.topic, std::cmp::Reverse(it.count())));
        let (mut sample, mut shown, resources) =
            (Self::default(), Set::default(), self.resources());
        let mut room = [MAX_SAMPLED; 4];
        for example in order {
            let (known, room) = (shown.len(), &mut room[example.topic as usize]);
            shown.extend(example.details(resources));
            if shown.len() > known && *room > 0 {
                *room -= 1;
                let case = Case {
                    topic: example.topic,
                    contexts: example.contexts.clone(),
                    effects: example.effects().into(),
                };
                sample.add(case, example.count());
            }
        }
        sample
    }
}
