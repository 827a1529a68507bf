//! Picks the cheapest set of clauses from a pool: by local search for a quick answer, and by branch
//! and bound for the best.

use super::best::Tally;
use super::pool::Entry;
use crate::clock::{Clock, Stop};
use search_core::store::BitSet;

/// Branch and bound recurses once for each clause of a program.
const MOST_CLAUSES_TO_BRANCH_ON: usize = 300;

/// What some clauses leave wrong.
#[derive(Clone)]
struct State {
    size: usize,
    missed: BitSet,
    wrong: BitSet,
}

pub struct Selection<'a> {
    entries: &'a [Entry],
    miss_cost: usize,
    most_clauses: usize,
    empty: State,
    /// A set has to cost less than this.
    bound: usize,
    pub best: Option<(Vec<usize>, Tally)>,
    /// The work after which branching stops.
    deadline: u64,
    was_cut_short: bool,
}

impl<'a> Selection<'a> {
    /// `counts` are those of the positive examples, and of the negative ones that entries list.
    pub fn new(
        entries: &'a [Entry],
        counts: (usize, usize),
        miss_cost: usize,
        most_clauses: usize,
        bound: usize,
    ) -> Self {
        let empty = State {
            size: 0,
            missed: BitSet::all(counts.0),
            wrong: BitSet::none(counts.1),
        };
        Self {
            entries,
            miss_cost,
            most_clauses,
            empty,
            bound,
            best: None,
            deadline: 0,
            was_cut_short: false,
        }
    }

    fn with(&self, state: &State, number: usize) -> State {
        let entry = &self.entries[number];
        State {
            size: state.size + entry.size(),
            missed: state.missed.without(&entry.positives),
            wrong: state.wrong.union(&entry.negatives),
        }
    }

    fn state_of(&self, chosen: &[usize]) -> State {
        chosen.iter().fold(self.empty.clone(), |state, &number| {
            self.with(&state, number)
        })
    }

    fn cost(&self, state: &State) -> usize {
        state.size + state.wrong.count() + state.missed.count().saturating_mul(self.miss_cost)
    }

    /// The examples that an entry would gain, and what it would cost.
    fn worth(&self, state: &State, number: usize) -> (usize, usize) {
        let entry = &self.entries[number];
        (
            entry.positives.count_in(&state.missed),
            entry.size() + entry.negatives.count_outside(&state.wrong),
        )
    }

    fn note(&mut self, chosen: &[usize], state: &State) {
        if self.cost(state) < self.bound && chosen.len() <= self.most_clauses {
            self.bound = self.cost(state);
            let tally = Tally {
                size: state.size,
                missed: state.missed.count(),
                wrong: state.wrong.count(),
            };
            self.best = Some((chosen.to_vec(), tally));
        }
    }

    fn live(&self) -> Vec<usize> {
        (0..self.entries.len())
            .filter(|&number| !self.entries[number].is_dominated)
            .collect()
    }

    /// The entry that is worth most after `chosen`, if any is worth its cost.
    pub fn next_after(&self, chosen: &[usize]) -> Option<usize> {
        self.greediest(&self.state_of(chosen), &self.live(), self.miss_cost > 1)
    }

    /// The examples that `chosen` misses, and those that it wrongly covers.
    pub fn errors_of(&self, chosen: &[usize]) -> (BitSet, BitSet) {
        let state = self.state_of(chosen);
        (state.missed, state.wrong)
    }

    fn greediest(&self, state: &State, open: &[usize], is_by_ratio: bool) -> Option<usize> {
        let value = |&number: &usize| {
            let (gained, price) = self.worth(state, number);
            let profit = gained
                .saturating_mul(self.miss_cost)
                .checked_sub(price + 1)?;
            Some((
                if is_by_ratio {
                    (gained << 10) / price
                } else {
                    profit
                },
                std::cmp::Reverse(number),
            ))
        };
        open.iter()
            .filter_map(value)
            .max()
            .map(|(_, number)| number.0)
    }

    /// Adds entries while any pays, then drops those that no longer do.
    fn complete(
        &self,
        mut chosen: Vec<usize>,
        open: &[usize],
        is_by_ratio: bool,
        clock: &mut Clock,
    ) -> Result<Vec<usize>, Stop> {
        let mut state = self.state_of(&chosen);
        let words = 1 + (state.missed.words().len() + state.wrong.words().len()) / 4;
        while let Some(next) = self
            .greediest(&state, open, is_by_ratio)
            .filter(|_| chosen.len() < self.most_clauses)
        {
            chosen.push(next);
            state = self.with(&state, next);
            clock.spend(open.len() * words)?;
        }
        for index in (0..chosen.len()).rev() {
            let others = [&chosen[..index], &chosen[index + 1..]].concat();
            let without = self.state_of(&others);
            if self.cost(&without) <= self.cost(&state) {
                (chosen, state) = (others, without);
            }
        }
        clock.spend((open.len() + 4 * chosen.len() * chosen.len()) * words)?;
        Ok(chosen)
    }

    /// Completes `start` and the empty set greedily, then replaces one clause at a time.
    pub fn improve(&mut self, start: &[usize], work: u64, clock: &mut Clock) -> Result<(), Stop> {
        let (live, deadline) = (self.live(), clock.work() + work);
        for (start, is_by_ratio) in [(start, true), (&[], true), (&[], false)] {
            let mut chosen = self.complete(start.to_vec(), &live, is_by_ratio, clock)?;
            self.note(&chosen, &self.state_of(&chosen));
            let mut index = 0;
            while index < chosen.len() && clock.work() < deadline {
                let mut others = chosen.clone();
                let dropped = others.remove(index);
                let open: Vec<_> = live
                    .iter()
                    .copied()
                    .filter(|&number| number != dropped)
                    .collect();
                let other = self.complete(others, &open, is_by_ratio, clock)?;
                index += 1;
                if self.cost(&self.state_of(&other)) < self.cost(&self.state_of(&chosen)) {
                    (chosen, index) = (other, 0);
                    self.note(&chosen, &self.state_of(&chosen));
                }
            }
        }
        Ok(())
    }

    /// Searches all sets for at most `work`. True if it got through them.
    pub fn exhaust(&mut self, work: u64, clock: &mut Clock) -> Result<bool, Stop> {
        (self.deadline, self.was_cut_short) = (clock.work().saturating_add(work), false);
        self.branch(&mut Vec::new(), &self.empty.clone(), self.live(), clock)?;
        Ok(!self.was_cut_short)
    }

    /// Takes the missed example that the fewest of `open` cover. Either one of those is in the
    /// set, or the example stays missed.
    fn branch(
        &mut self,
        chosen: &mut Vec<usize>,
        state: &State,
        mut open: Vec<usize>,
        clock: &mut Clock,
    ) -> Result<(), Stop> {
        self.note(chosen, state);
        while chosen.len() < self.most_clauses {
            if clock.work() >= self.deadline || chosen.len() >= MOST_CLAUSES_TO_BRANCH_ON {
                self.was_cut_short = true;
                break;
            }
            let spent = state.size + state.wrong.count();
            open.retain(|&number| {
                let (gained, price) = self.worth(state, number);
                gained.saturating_mul(self.miss_cost) > self.entries[number].size()
                    && spent + price < self.bound
            });
            let (least, rarest) = self.least_to_come(state, &open, clock)?;
            let Some(rarest) = rarest.filter(|_| spent + least < self.bound) else {
                break;
            };
            let mut covering: Vec<_> = open
                .iter()
                .copied()
                .filter(|&number| self.entries[number].positives.contains(rarest))
                .collect();
            covering.sort_by_cached_key(|&number| {
                let (gained, price) = self.worth(state, number);
                (price << 20) / gained
            });
            for number in covering {
                open.retain(|&other| other != number);
                chosen.push(number);
                self.branch(chosen, &self.with(state, number), open.clone(), clock)?;
                chosen.pop();
            }
        }
        Ok(())
    }

    /// A lower bound on what the missed examples will cost, and the one that is hardest to cover.
    /// Each example in turn is charged what is left of the sizes of the entries that cover it.
    fn least_to_come(
        &self,
        state: &State,
        open: &[usize],
        clock: &mut Clock,
    ) -> Result<(usize, Option<usize>), Stop> {
        let covers = |example: usize| {
            (0..open.len())
                .filter(move |&index| self.entries[open[index]].positives.contains(example))
        };
        let mut examples: Vec<_> = state
            .missed
            .iter()
            .map(|example| (covers(example).count(), example))
            .collect();
        clock.spend(20 + examples.len() * (4 + open.len()) / 2)?;
        examples.sort_unstable();
        let mut left: Vec<_> = open
            .iter()
            .map(|&number| self.entries[number].size())
            .collect();
        let mut least = 0;
        for &(_, example) in &examples {
            let charge = covers(example)
                .map(|index| left[index])
                .fold(self.miss_cost, usize::min);
            if charge > 0 {
                covers(example).for_each(|index| left[index] -= charge);
                least += charge;
            }
        }
        Ok((
            least,
            examples
                .iter()
                .find(|(count, _)| *count > 0)
                .map(|&(_, example)| example),
        ))
    }
}
