//! Checks each claim of proof by trying every program, on random tasks that have rules, cycles and
//! arithmetic, and neither directions nor types. What the rules mean is worked out here, in Rust.

use std::cell::Cell;
use std::collections::BTreeMap;

use ilp_lite::{Ending, Learned, Learner};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::TestRunner;

use crate::support::{errors, popper, seeded};

const VALUES: usize = 6;
const VARIABLES: usize = 3;
const MOST_LITERALS: usize = 3;

/// A set of pairs of values. A predicate of one argument has each of its values twice.
type Pairs = u64;

fn pairs(holds: impl Fn(usize, usize) -> bool) -> Pairs {
    let all = 0..VALUES * VALUES;
    all.map(|pair| u64::from(holds(pair / VALUES, pair % VALUES)) << pair)
        .sum()
}

fn has(set: Pairs, a: usize, b: usize) -> bool {
    set >> (a * VALUES + b) & 1 == 1
}

#[derive(Clone, Copy, Debug)]
struct Predicate {
    name: &'static str,
    arity: usize,
    /// A bit for each argument that Prolog needs bound.
    inputs: u8,
    rule: &'static str,
    /// Whether it holds of two values, given the edges and the marks.
    holds: fn(Pairs, u8, usize, usize) -> bool,
}

const fn predicate(
    name: &'static str,
    arity: usize,
    inputs: u8,
    rule: &'static str,
    holds: fn(Pairs, u8, usize, usize) -> bool,
) -> Predicate {
    Predicate {
        name,
        arity,
        inputs,
        rule,
        holds,
    }
}

const EDGE: Predicate = predicate("edge", 2, 0, "", |edges, _, a, b| has(edges, a, b));
const OTHERS: [Predicate; 9] = [
    predicate("mark", 1, 0, "", |_, marks, a, _| marks >> a & 1 == 1),
    predicate(
        "hop",
        2,
        0,
        "hop(A,B) :- edge(A,C), edge(C,B).",
        |edges, _, a, b| (0..VALUES).any(|c| has(edges, a, c) && has(edges, c, b)),
    ),
    predicate("half", 2, 1, "half(A,B) :- B is A // 2.", |_, _, a, b| {
        b == a / 2
    }),
    predicate(
        "turn",
        2,
        1,
        "turn(A,B) :- B is (A + 1) mod 6.",
        |_, _, a, b| b == (a + 1) % 6,
    ),
    predicate("even", 1, 1, "even(A) :- A mod 2 =:= 0.", |_, _, a, _| {
        a % 2 == 0
    }),
    predicate("less", 2, 3, "less(A,B) :- A < B.", |_, _, a, b| a < b),
    // It fails in silence when its input is not bound.
    predicate(
        "mirror",
        2,
        1,
        "mirror(A,B) :- integer(A), B is 5 - A.",
        |_, _, a, b| a + b == 5,
    ),
    // Unbound, it fails where it would hold of some values.
    predicate(
        "plain",
        1,
        1,
        r"plain(A) :- \+ mark(A).",
        |_, marks, a, _| marks >> a & 1 == 0,
    ),
    // It overflows from 4 on.
    predicate(
        "huge",
        1,
        1,
        "huge(A) :- 2 ** (20 * A) > 2000000.",
        |_, _, a, _| a >= 2,
    ),
];

/// A predicate by number, or the target, with its variables.
#[derive(Clone, Copy, PartialEq)]
struct Literal(Option<usize>, [usize; 2]);

#[derive(Debug)]
struct Problem {
    edges: Pairs,
    marks: u8,
    predicates: Vec<Predicate>,
    is_recursive: bool,
    /// If so, the later half of `predicates` stands for the negations of the earlier.
    has_negation: bool,
    /// The pairs that are examples, and a number that picks the program that labels them.
    asked: Pairs,
    pick: usize,
}

impl Problem {
    fn is_negated(&self, number: usize) -> bool {
        self.has_negation && number >= self.predicates.len() / 2
    }

    fn literals(&self) -> Vec<Literal> {
        let callable = (0..self.predicates.len())
            .map(Some)
            .chain(self.is_recursive.then_some(None));
        let mut literals = Vec::new();
        for number in callable {
            let is_unary = number.is_some_and(|number| self.predicates[number].arity == 1);
            let all = (0..VARIABLES * VARIABLES).map(|code| [code / VARIABLES, code % VARIABLES]);
            literals.extend(
                all.filter(|[a, b]| (a == b) == is_unary)
                    .map(|args| Literal(number, args)),
            );
        }
        literals
    }

    /// The bodies that use both variables of the head, and that Prolog can run in some order.
    fn bodies(&self) -> Vec<Vec<Literal>> {
        let mut bodies = vec![Vec::new()];
        for literal in self.literals() {
            let shorter = bodies.iter().filter(|body| body.len() < MOST_LITERALS);
            bodies.extend(Vec::from_iter(
                shorter.map(|body: &Vec<Literal>| [&body[..], &[literal]].concat()),
            ));
        }
        bodies.retain(|body| {
            let uses = |variable| body.iter().any(|literal| literal.1.contains(&variable));
            let binds_the_third = |&Literal(number, args): &Literal| {
                let positive = number.filter(|&number| !self.is_negated(number));
                let inputs = positive.map_or(3, |number| self.predicates[number].inputs);
                args[0] != args[1]
                    && (0..2).any(|place| args[place] == 2 && inputs >> place & 1 == 0)
            };
            let calls = body.iter().filter(|literal| literal.0.is_none()).count();
            uses(0) && uses(1) && calls <= 1 && (!uses(2) || body.iter().any(binds_the_third))
        });
        bodies
    }

    /// The pairs that `body` proves, if the target holds of `known`.
    fn proved(tables: &[Pairs], body: &[Literal], known: Pairs) -> Pairs {
        pairs(|a, b| {
            (0..VALUES).any(|c| {
                body.iter().all(|&Literal(number, args)| {
                    let [x, y] = args.map(|variable| [a, b, c][variable]);
                    has(number.map_or(known, |number| tables[number]), x, y)
                })
            })
        })
    }

    /// For each set of examples that a program of at most two clauses proves, its least size.
    fn programs(&self) -> BTreeMap<Pairs, usize> {
        let table = |(number, predicate): (usize, &Predicate)| {
            pairs(|a, b| (predicate.holds)(self.edges, self.marks, a, b) != self.is_negated(number))
        };
        let tables = Vec::from_iter(self.predicates.iter().enumerate().map(table));
        let (steps, bases): (Vec<_>, Vec<_>) = self
            .bodies()
            .into_iter()
            .partition(|body| body.iter().any(|literal| literal.0.is_none()));
        let note = |programs: &mut BTreeMap<Pairs, usize>, proved, size: usize| {
            let least = programs.entry(proved).or_insert(size);
            *least = size.min(*least);
        };
        let (mut single, mut programs) = (BTreeMap::new(), BTreeMap::from([(0, 0)]));
        for base in bases {
            note(&mut single, Self::proved(&tables, &base, 0), base.len() + 1);
        }
        for (&first, &size) in &single {
            note(&mut programs, first & self.asked, size);
            for (&second, &more) in &single {
                note(&mut programs, (first | second) & self.asked, size + more);
            }
        }
        for step in steps {
            // One call makes a step linear, so what each pair leads to says it all.
            let leads = Vec::from_iter(
                (0..VALUES * VALUES).map(|pair| Self::proved(&tables, &step, 1 << pair)),
            );
            for (&first, &size) in &single {
                let (mut known, mut new) = (first, first);
                while new != 0 {
                    let next = leads[new.trailing_zeros() as usize] & !known;
                    (known, new) = (known | next, new & (new - 1) | next);
                }
                note(&mut programs, known & self.asked, size + step.len() + 1);
            }
        }
        programs
    }

    fn learn(&self, wanted: Pairs) -> Learned {
        let facts = |name: &str, set: Pairs, close: &str| {
            let members = (0..VALUES * VALUES).filter(|pair| set >> pair & 1 == 1);
            String::from_iter(
                members.map(|pair| format!("{name}({},{}){close}. ", pair / VALUES, pair % VALUES)),
            )
        };
        let marks = (0..VALUES).filter(|value| self.marks >> value & 1 == 1);
        let background = format!(
            ":- dynamic edge/2, mark/1. {} {} {}",
            facts("edge", self.edges, ""),
            String::from_iter(marks.map(|value| format!("mark({value}). "))),
            OTHERS.map(|predicate| predicate.rule).join("\n"),
        );
        let examples = facts("pos(f", wanted, ")") + &facts("neg(f", self.asked & !wanted, ")");
        let body = self
            .predicates
            .iter()
            .map(|Predicate { name, arity, .. }| format!("body_pred({name},{arity}). "));
        let bias = format!(
            "head_pred(f,2). max_vars({VARIABLES}). max_body({MOST_LITERALS}). max_clauses(2). {} {}",
            String::from_iter(body),
            if self.is_recursive {
                "enable_recursion."
            } else {
                ""
            },
        );
        let task = popper(&background, &examples, &bias).unwrap();
        Learner::new()
            .work_limit(100_000_000)
            .step_limit(3_000)
            .negation(self.has_negation)
            .learn(&task)
            .unwrap()
    }
}

fn problems() -> impl Strategy<Value = Problem> {
    let parts = (
        any::<[u64; 4]>(),
        any::<u8>(),
        subsequence(OTHERS.to_vec(), 2),
        any::<bool>(),
        any::<usize>(),
    );
    parts.prop_map(
        |([a, b, c, asked], marks, others, is_recursive, pick)| Problem {
            // The edges from 0 to 1 and back make a cycle.
            edges: (a & b & c | 1 << 1 | 1 << VALUES) & pairs(|_, _| true),
            marks,
            predicates: [vec![EDGE], others]
                .concat()
                .repeat(if !is_recursive && a % 2 == 0 { 2 } else { 1 }),
            has_negation: !is_recursive && a % 2 == 0,
            is_recursive,
            asked: (asked | asked >> 9) & pairs(|_, _| true),
            pick,
        },
    )
}

#[test]
fn a_claim_of_proof_is_true_and_its_lack_has_a_reason() {
    let [claims, refusals, recursions] = [(); 3].map(|()| Cell::new(0));
    let check = |problem: Problem| {
        let programs = problem.programs();
        // Most labels are those of some program, and the others of none.
        let wanted = match problem.pick % 5 {
            0 => problem.asked & problem.pick as u64 >> 3,
            _ => *programs
                .keys()
                .nth(problem.pick / 5 % programs.len())
                .unwrap(),
        };
        prop_assume!(wanted != 0);
        let consistent = programs.iter().filter(|&(proved, _)| proved & !wanted == 0);
        let least = consistent
            .map(|(proved, &size)| ((wanted & !proved).count_ones() as usize, size))
            .min()
            .unwrap();
        let learned = problem.learn(wanted);
        let found = (errors(&learned), learned.size);
        let count = |counter: &Cell<usize>| counter.set(counter.get() + 1);
        match learned.ending {
            Ending::Optimal => count(&claims),
            Ending::NoExactProgram => count(&refusals),
            _ => prop_assert!(learned.doubt.is_some(), "{learned:?}"),
        }
        // Only an overflow keeps it from finding the best, and it then claims nothing. With
        // recursion or negation it may do better, as it also makes calls with free arguments.
        let has_overflowed = learned
            .warnings
            .iter()
            .any(|warning| warning.to_string().contains("overflow"));
        if problem.is_recursive && least.0 > 0 {
            // It looks only for recursive programs that miss nothing.
            prop_assert!(learned.ending != Ending::Optimal || found.0 == 0);
        } else if !has_overflowed || learned.doubt.is_none() {
            prop_assert!(
                found == least || (problem.is_recursive || problem.has_negation) && found < least,
                "{least:?} {learned:?}"
            );
        }
        if learned
            .clauses
            .iter()
            .any(|clause| clause[1..].contains(" f("))
        {
            count(&recursions);
        }
        Ok(())
    };
    TestRunner::new(seeded(200))
        .run(&problems(), check)
        .unwrap();
    let counts = [claims, refusals, recursions].map(Cell::into_inner);
    assert!(
        counts[0] >= 50 && counts[1] >= 5 && counts[2] >= 20,
        "{counts:?}"
    );
}
