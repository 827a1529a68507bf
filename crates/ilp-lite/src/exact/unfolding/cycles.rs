//! Answers goals that come to call themselves, as on a graph with a cycle.
//!
//! A clause calls the target once, so the calls do not depend on the answers. They are listed
//! first, and each new answer is then passed on to its callers until there is none.

use super::{MOST_CALLS_FOR_AN_EXAMPLE, Step, Support, Unfolding};
use crate::clock::Stop;
use crate::exact::tree::Tree;
use crate::exact::world::{Row, World};
use crate::hash::Map;
use crate::prolog::Term;

impl Unfolding {
    /// Puts `example` and all that it calls in the table. False if that does not come to an end.
    pub(super) fn solve_with_cycles(
        &mut self,
        world: &mut World<'_>,
        tree: &Tree,
        steps: &[Step],
        example: Term,
        deepest: usize,
    ) -> Result<bool, Stop> {
        let mut callers: Map<Term, Vec<(Term, usize, Row)>> = Map::default();
        // Each is a goal, an answer, its support, and how many steps it has passed through.
        let (mut news, mut goals) = (Vec::new(), Vec::new());
        let (mut open, mut made) = (vec![(example, 0)], 0);
        callers.insert(example, Vec::new());
        self.calls.clear();
        while let Some((goal, depth)) = open.pop() {
            if let Some(Some(known)) = self.table.get(&goal) {
                let known = self.answers[known.clone()].iter();
                news.extend(known.map(|&(answer, support)| (goal, answer, support, 0)));
                continue;
            }
            if depth >= deepest || made >= MOST_CALLS_FOR_AN_EXAMPLE {
                return Ok(false);
            }
            goals.push(goal);
            self.enter(world, steps, goal)?;
            made += self.calls.len();
            for (called, step, row) in self.calls.drain(..) {
                open.extend((!callers.contains_key(&called)).then_some((called, depth + 1)));
                callers.entry(called).or_default().push((goal, step, row));
            }
            for index in self.by_bases(world, tree, goal)? {
                let (answer, bases) = self.base_answers[index].clone();
                news.push((goal, answer, self.add_support(Support::Bases(bases)), 0));
            }
        }
        let mut supports: Map<(Term, Term), u32> = Map::default();
        while let Some((goal, answer, support, depth)) = news.pop() {
            world.clock.spend(15)?;
            if let Some(&known) = supports.get(&(goal, answer)) {
                let earlier = self.add_support(self.supports[known as usize].clone());
                self.supports[known as usize] = Support::Either(earlier, support);
                continue;
            }
            if depth >= deepest || supports.len() >= MOST_CALLS_FOR_AN_EXAMPLE {
                return Ok(false);
            }
            let own = self.add_support(Support::Either(support, support));
            supports.insert((goal, answer), own);
            for &(caller, step, row) in &callers[&goal] {
                steps[step].finish(world, caller, row, answer, |answer| {
                    news.push((caller, answer, own, depth + 1))
                })?;
            }
        }
        self.table
            .extend(goals.into_iter().map(|goal| (goal, Some(0..0))));
        let mut found = Vec::from_iter(supports);
        found.sort_unstable();
        for run in found.chunk_by(|a, b| a.0.0 == b.0.0) {
            let first = self.answers.len();
            self.answers
                .extend(run.iter().map(|&((_, answer), support)| (answer, support)));
            self.table
                .insert(run[0].0.0, Some(first..self.answers.len()));
        }
        Ok(true)
    }

    fn add_support(&mut self, support: Support) -> u32 {
        self.supports.push(support);
        self.supports.len() as u32 - 1
    }
}
