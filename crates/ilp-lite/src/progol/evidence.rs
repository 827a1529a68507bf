//! The examples by number, and what each clause so far is known to prove of them.

use super::instances::instances;
use crate::clock::{Clock, Stop};
use crate::hash::Map;
use crate::prolog::{Engine, Halt, Term};
use crate::task::Modes;
use search_core::store::BitSet;

const MOST_REMEMBERED_BITS: usize = 1 << 30;

/// It may serve several runs on one engine, with other positive examples.
#[derive(Clone)]
pub(crate) struct Evidence {
    /// The negative ones come first.
    pub(super) examples: Vec<Term>,
    pub(super) negatives: usize,
    /// The numbers of each positive example, one for each time that a run has had it.
    numbers: Map<Term, Vec<usize>>,
    /// For a clause, the examples that it was tried on, and those that it proves.
    known: Map<Term, (BitSet, BitSet)>,
}

impl Evidence {
    /// When learning from positives alone, random instances take the place of `negatives`.
    pub fn new(engine: &mut Engine, modes: &Modes, positives: &[Term], negatives: &[Term]) -> Self {
        let examples = match modes.settings.is_positive_only {
            true => modes
                .heads
                .iter()
                .flat_map(|mode| instances(engine, mode, positives))
                .collect(),
            false => negatives.to_vec(),
        };
        Self {
            negatives: examples.len(),
            examples,
            numbers: Map::default(),
            known: Map::default(),
        }
    }

    /// A number for each of `positives`, which may repeat.
    pub(super) fn number_positives(&mut self, positives: &[Term]) -> Vec<usize> {
        let mut met: Map<Term, usize> = Map::default();
        let number = |&example: &Term| {
            let (times, numbers) = (
                met.entry(example).or_default(),
                self.numbers.entry(example).or_default(),
            );
            if *times == numbers.len() {
                numbers.push(self.examples.len());
                self.examples.push(example);
            }
            *times += 1;
            numbers[*times - 1]
        };
        positives.iter().map(number).collect()
    }

    /// Those of the examples `asked` that the target's definition proves. If that is one `clause`
    /// without recursion, the answers are kept.
    pub(super) fn proved(
        &mut self,
        engine: &mut Engine,
        clock: &mut Clock,
        clause: Option<Term>,
        asked: &BitSet,
    ) -> Result<Result<BitSet, Halt>, Stop> {
        let count = self.examples.len();
        if self.known.len() * (2 * count + 1_000) > MOST_REMEMBERED_BITS {
            self.known.clear();
        }
        let mut unkept = Default::default();
        let (tried, proved) =
            clause.map_or(&mut unkept, |clause| self.known.entry(clause).or_default());
        tried.widen(count);
        proved.widen(count);
        clock.spend(50 + count / 16)?;
        for number in asked.without(tried).iter() {
            let holds = engine.holds(self.examples[number], &[]);
            clock.spend(10 + 4 * engine.steps_taken)?;
            match holds {
                Ok(true) => proved.insert(number),
                Ok(false) => {}
                Err(halt) => return Ok(Err(halt)),
            }
            tried.insert(number);
        }
        Ok(Ok(asked.intersection(proved)))
    }
}
