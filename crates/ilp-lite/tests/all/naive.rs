//! Compares the exact search with one that tries every program, on small random tasks.

use std::collections::BTreeMap;

use ilp_lite::{Ending, Predicate, Task};
use proptest::prelude::*;

use crate::support::{errors, learner, seeded};

const VALUES: usize = 4;
const VARIABLES: usize = 4;
const MOST_LITERALS: usize = 3;
const PREDICATES: [(&str, usize); 4] = [("p", 2), ("q", 2), ("r", 1), ("s", 1)];

type Literal = (usize, Vec<usize>);

#[derive(Debug)]
struct Problem {
    /// For each predicate, a bit for each tuple.
    facts: [u16; 4],
    /// Pairs by number, with their labels.
    examples: Vec<(usize, bool)>,
}

fn tuples(arity: usize, bound: usize) -> Vec<Vec<usize>> {
    (0..bound.pow(arity as u32))
        .map(|code| {
            (0..arity)
                .map(|place| code / bound.pow(place as u32) % bound)
                .collect()
        })
        .collect()
}

impl Problem {
    fn holds(&self, predicate: usize, args: impl DoubleEndedIterator<Item = usize>) -> bool {
        self.facts[predicate] >> args.rev().fold(0, |code, arg| code * VALUES + arg) & 1 == 1
    }

    fn task(&self) -> Task {
        let mut builder = Task::builder(Predicate::new("f", 2))
            .max_vars(VARIABLES)
            .max_body(MOST_LITERALS);
        for (number, (name, arity)) in PREDICATES.into_iter().enumerate() {
            builder = builder
                .body(Predicate::new(name, arity))
                .rules(&format!(":- dynamic {name}/{arity}."));
            for tuple in tuples(arity, VALUES)
                .iter()
                .filter(|tuple| self.holds(number, tuple.iter().copied()))
            {
                builder = builder.fact(name, tuple.iter().map(|&value| value as i64));
            }
        }
        for &(pair, is_positive) in &self.examples {
            let args = [pair % VALUES, pair / VALUES].map(|value| value as i64);
            builder = if is_positive {
                builder.positive(args)
            } else {
                builder.negative(args)
            };
        }
        builder.build().unwrap()
    }

    /// A bit for each example.
    fn covered(&self, body: &[Literal]) -> u32 {
        let proves = |pair: usize| {
            let values = |others: usize| {
                [
                    pair % VALUES,
                    pair / VALUES,
                    others % VALUES,
                    others / VALUES,
                ]
            };
            (0..VALUES * VALUES).map(values).any(|values| {
                body.iter().all(|(predicate, args)| {
                    self.holds(*predicate, args.iter().map(|&arg| values[arg]))
                })
            })
        };
        self.examples
            .iter()
            .rev()
            .fold(0, |bits, &(pair, _)| bits << 1 | u32::from(proves(pair)))
    }

    /// For each set of examples that some program covers, the least size.
    fn programs(&self) -> BTreeMap<u32, usize> {
        let literals = PREDICATES
            .iter()
            .enumerate()
            .flat_map(|(number, &(_, arity))| {
                tuples(arity, VARIABLES)
                    .into_iter()
                    .map(move |args| (number, args))
            });
        let mut bodies = vec![Vec::new()];
        for literal in literals.filter(|(_, args)| args.len() == 1 || args[0] != args[1]) {
            let shorter = bodies.iter().filter(|body| body.len() < MOST_LITERALS);
            bodies.extend(Vec::from_iter(shorter.map(|body: &Vec<Literal>| {
                [&body[..], std::slice::from_ref(&literal)].concat()
            })));
        }
        bodies.retain(|body| {
            (0..2).all(|variable| body.iter().any(|(_, args)| args.contains(&variable)))
        });
        bodies.sort_by_key(Vec::len);
        let mut programs = BTreeMap::from([(0, 0)]);
        for body in bodies {
            let (covered, size) = (self.covered(&body), body.len() + 1);
            if programs.get(&covered).is_none_or(|&known| known > size) {
                for (others, rest) in programs.clone() {
                    let least = programs.entry(others | covered).or_insert(usize::MAX);
                    *least = (rest + size).min(*least);
                }
            }
        }
        programs
    }
}

fn problems() -> impl Strategy<Value = Problem> {
    let facts = any::<[(u16, u16); 4]>().prop_map(|pairs| pairs.map(|(a, b)| a & (b | b >> 3)));
    (
        facts,
        prop::collection::btree_map(0..VALUES * VALUES, prop::bool::weighted(0.65), 3..15),
    )
        .prop_map(|(facts, examples)| {
            let mut examples = Vec::from_iter(examples);
            examples[0].1 = true;
            Problem { facts, examples }
        })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_search_finds_what_trying_everything_finds(problem in problems()) {
        let (task, programs) = (problem.task(), problem.programs());
        let wanted = problem.examples.iter().rev().fold(0, |bits, example| bits << 1 | u32::from(example.1));
        let mistakes = |covered: u32| (covered ^ wanted).count_ones() as usize;

        let consistent = programs.iter().filter(|&(covered, _)| covered & !wanted == 0);
        let least = consistent.map(|(&covered, &size)| (mistakes(covered), size)).min().unwrap();
        let learned = learner().learn(&task).unwrap();
        prop_assert_eq!((errors(&learned), learned.size), least, "{}", learned);
        prop_assert_eq!(learned.ending, if least.0 == 0 { Ending::Optimal } else { Ending::NoExactProgram });

        let least = programs.iter().map(|(&covered, size)| size + mistakes(covered)).min().unwrap();
        let learned = learner().noisy(true).learn(&task).unwrap();
        prop_assert_eq!((learned.size + errors(&learned), learned.ending), (least, Ending::Optimal), "{}", learned);
    }
}
