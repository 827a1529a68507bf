//! Task files with random damage give a program or an error, and never a panic.

use ilp_lite::{Learner, Method, Source, Task};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{popper, seeded};

const MODES: &str = "
    :- set(i, 2), set(minpos, 1), set(noise, 0), set(evalfn, laplace), set(newvars, 3), set(splitvars, true).
    :- modeh(1, f(+t, -t)). :- mode(*, p(+t, -t)). :- modeb(2, q(+t, #n)). :- modeb(1, +t >= #t).
    :- modeb(1, low(+t, #t)). :- lazy_evaluate(low/2). :- modeb(1, f(+t, -t)).
    low([P, _], M) :- !, max_list(P, M). low(X, M) :- X =< M.
    prune((_ :- q(_, z))). false :- hypothesis(_, B, _), B = low(_, _). :- f(X, 9), p(X, 9).
    p(1, 2). p(2, 3). p(3, 3). q(1, a). q(2, b). f(1, 2). f(1, 3). f(3, 3). :- f(2, 1).";
const PLAIN_MODES: &str = "
    :- aleph. :- set(clauselength, 3), set(minacc, 0.5), set(language, 2), set(clauses, 3).
    :- modeh(1, f(+t, +t)). :- modeb(*, p(+t, -t)). :- modeb(1, q(+t, #n)). :- modeb(1, #t =< +t).
    :- determination(f/2, p/2). :- determination(f/2, q/2). prune((_ :- q(_, z))).
    p(1, 2). p(2, 3). q(1, a). q(2, b).
    :- begin_in_pos. f(1, 2). f(X, X). :- end_in_pos. :- begin_in_neg. f(2, 1). f(3, _). :- end_in_neg.";
const BIAS: &str = "
    head_pred(f, 2). body_pred(p, 2). body_pred(q, 2). type(f, (t, t)). type(p, (t, t)). type(q, (t, n)).
    direction(p, (in, out)). enable_pi. enable_negation. enable_recursion. max_body(2). max_clauses(3).
    magic_value_type(n). magic_value(f, 1). max_magic(2). numerical_pred(geq, 2). bounds(geq, 1, (0, 9)).
    :- body_literal(C, p, _, (A, B)), body_literal(C, p, _, (B, A)), A < B + 1.
    :- clause(C), #count{V : var_type(C, V, t)} > 3.";
const TESTS: &str = "pos(f(2, 3)). neg(f(X, 1)) :- p(X, _). f(3, 3). :- f(3, 2).";
const WORDS: &str = "0 1 9 -1 0.5 inf X _ [] [a|T] f p q t false true = not posonly any #t +t -t f(X) (a,b) 1000000";

/// `text` with some of its names and numbers replaced.
fn damaged(text: &str, changes: &[(Index, Index)]) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let chars = Vec::from_iter(text.chars());
    let mut parts = Vec::from_iter(
        chars
            .chunk_by(|a, b| is_word(*a) == is_word(*b))
            .map(String::from_iter),
    );
    let places =
        Vec::from_iter((0..parts.len()).filter(|&place| parts[place].starts_with(is_word)));
    let mut words = Vec::from_iter(WORDS.split(' ').map(String::from));
    words.extend(places.iter().map(|&place| parts[place].clone()));
    for (place, word) in changes {
        parts[*place.get(&places)].clone_from(word.get(&words));
    }
    parts.concat()
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_damaged_task_never_panics(
        kind in 0..4,
        changes in prop::collection::vec(any::<(Index, Index)>(), 0..4),
        flags in any::<[bool; 4]>(),
    ) {
        let with_bias = |bias: &str| popper("p(1,2). p(2,3). q(1,a). q(2,b).", "pos(f(1,2)). pos(f(1,3)). neg(f(2,1)).", bias);
        let task = match kind {
            0 => Task::from_progol(&Source::new("task.pl", &damaged(MODES, &changes))),
            1 => Task::from_progol(&Source::new("task.pl", &damaged(PLAIN_MODES, &changes))),
            2 => with_bias(&damaged(BIAS, &changes)),
            _ => with_bias(BIAS).unwrap().with_test(&Source::new("test", &damaged(TESTS, &changes))),
        };
        prop_assert!(task.is_ok() || !changes.is_empty(), "{task:?}");
        let method = if flags[0] { Method::Progol } else { Method::Smallest };
        let learner = Learner::new().method(method).noisy(flags[1]).negation(flags[2]).work_limit(100_000).step_limit(2_000);
        let ended = task.and_then(|task| match flags[3] {
            true => learner.learn(&task).map(drop),
            false => learner.cross_validate(&task, 2, 0).map(drop),
        });
        prop_assert!(ended.err().is_none_or(|error| !error.message.is_empty()));
    }
}
