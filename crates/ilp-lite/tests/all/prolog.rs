use ilp_lite::{ErrorKind, Halt, Prover, Source, Value};
use proptest::prelude::*;

use crate::support::{seeded, swipl};

const PROGRAM: &str = r"
    /* Operators, */ :- op(700, xfx, likes).   % and comments.
    ann likes 'Mary''s lamb'.
    p(1). p(2). p(3).
    first(X) :- p(X), !.
    sign(X, S) :- ( X < 0 -> S = minus ; X =:= 0 -> S = zero ; S = plus ).
    local(X) :- call((p(X), !)).
    local(9).
    in_branch(X) :- ( p(X), ! ; X = 8 ).
    in_branch(9).
    age(ann, 7). age(bob, 9). age(cat, 7).
    last(_, mine).
";

/// Each query, with the values that it gives `X`.
const QUERIES: &[(&str, &str)] = &[
    ("likes(ann, Y), atom_length(Y, X)", "11"),
    ("first(X)", "1"),
    ("local(X)", "1 9"),
    ("in_branch(X)", "1"),
    ("member(N, [-2, 0, 5]), sign(N, X)", "minus zero plus"),
    ("p(X), \\+ X = 2", "1 3"),
    ("( p(X) *-> true ; X = none )", "1 2 3"),
    ("( p(7) -> X = yes )", ""),
    ("findall(Y, p(Y), X)", "[1,2,3]"),
    ("setof(N, age(N, _), X)", "[ann,cat] [bob]"),
    ("setof(A, N^age(N, A), X)", "[7,9]"),
    ("append(X, _, [a, b])", "[] [a] [a,b]"),
    ("last([1], X)", "mine"),
    ("length([a, b | []], X)", "2"),
    (
        "member(E, [2+3*4, 2-3-4, 2**3, -7 mod 3, -7 // 2, 7 / 2, 6 / 2, max(1, 2.5), 0'a, 0x1f, 1.0e2]), X is E",
        "14 -5 8 2 -3 3.5 3 2.5 97 31 100.0",
    ),
    ("succ(X, 4) ; succ(4, X) ; succ(X, 0)", "3 5"),
    ("msort([b, 2, f(x), a, 1.5, b], X)", "[1.5,2,a,b,b,f(x)]"),
    (
        "T =.. [f, 1, 2], functor(T, N, A), arg(2, T, B), X = [N, A, B]",
        "[f,2,2]",
    ),
    ("maplist(succ, [1, 2], X)", "[2,3]"),
    ("between(1, inf, X), X > 2, !", "3"),
    ("atom_concat(X, b, ab)", "a"),
    ("aggregate_all(count, p(_), X)", "3"),
    ("nth1(X, [a, b, a], a)", "1 3"),
    ("sum_list([1, 2], S), subtract([1, 2, 3], [S], X)", "[1,2]"),
    ("- 1 = -(Y), f(- , a) = f(Z, _), X = [Y, Z]", "[1,-]"),
];

fn prover(text: &str) -> Prover {
    let mut prover = Prover::new();
    assert_eq!(prover.consult(&Source::new("test.pl", text)).unwrap(), []);
    prover
}

#[test]
fn queries_have_their_standard_answers() {
    let mut prover = prover(PROGRAM);
    for (query, expected) in QUERIES {
        let answers = prover.answers(&format!("X = X, ({query})"), 100).unwrap();
        assert_eq!(
            Vec::from_iter(answers.iter().map(|values| &values[0][..])).join(" "),
            *expected,
            "{query}"
        );
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_gives_the_same_answers() {
    for (query, expected) in QUERIES {
        let text = format!("{PROGRAM}\nmain :- forall(({query}), (writeq(X), nl)).");
        assert_eq!(
            swipl(&[], &text, "main").0.trim().replace('\n', " "),
            *expected,
            "{query}"
        );
    }
}

#[test]
fn loops_and_cyclic_terms_hit_the_step_limit() {
    let mut prover =
        prover("spin :- spin. grow(X) :- grow(s(X)). left :- left, true.").step_limit(50_000);
    for query in [
        "spin",
        "grow(z)",
        "left",
        "X = f(X), Y = f(Y), X = Y",
        "X = [a|X], length(X, _)",
        "X = 1 + X, _ is X",
        "X = f(X), ground(X)",
        "length(_, 1000000000)",
    ] {
        assert_eq!(prover.holds(query), Err(Halt::StepLimit), "{query}");
    }
}

#[test]
fn errors_are_not_failures() {
    let mut prover = Prover::new();
    assert_eq!(
        prover.holds("missing(1)"),
        Err(Halt::UnknownPredicate("missing/1".into()))
    );
    assert_eq!(prover.holds("_ > 1"), Err(Halt::Unbound));
    for query in [
        "_ is 1 / 0",
        "_ is foo + 1",
        "_ is 9223372036854775807 + 1",
        "call(3)",
    ] {
        assert!(
            matches!(prover.holds(query), Err(Halt::Error(_))),
            "{query}"
        );
    }
    assert!(matches!(prover.holds("true. fail"), Err(Halt::BadQuery(_))));
}

#[test]
fn deep_nesting_needs_no_stack() {
    let deep =
        |open: &str, core: &str, close: &str| open.repeat(90_000) + core + &close.repeat(90_000);
    let text = format!(
        "peano({}). list({}). sum({}). chain :- {}. depth(z, 0). depth(s(X), N) :- depth(X, M), N is M + 1.",
        deep("s(", "z", ")"),
        deep("[", "a", "]"),
        deep("", "1", "+1"),
        deep("true, ", "true", ""),
    );
    let run = move || {
        let mut prover = prover(&text).step_limit(10_000_000);
        assert_eq!(
            prover.holds("peano(P), depth(P, 90000), chain, sum(S), S =:= 90001"),
            Ok(true)
        );
        assert_eq!(
            prover.answers("list(L)", 1).unwrap()[0][0],
            deep("[", "a", "]")
        );
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(run)
        .unwrap()
        .join()
        .unwrap();
    let error = Prover::new()
        .consult(&Source::new("deep.pl", &"(".repeat(200_000)))
        .unwrap_err();
    assert_eq!((error.kind, error.line), (ErrorKind::TooLarge, Some(1)));
}

fn values() -> impl Strategy<Value = Value> {
    let names = prop_oneof![
        "\\PC{0,4}",
        "[-+*,;|!.\\\\'\n\\[\\]{}:=]{1,2}",
        "is|mod|dynamic"
    ];
    let leaves = prop_oneof![
        names.clone().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from)
    ];
    leaves.prop_recursive(4, 20, 3, move |inner| {
        let items = prop::collection::vec(inner, 0..3);
        prop_oneof![
            items.clone().prop_map(Value::from),
            (names.clone(), items).prop_map(|(name, args)| Value::compound(&name, args))
        ]
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_written_term_reads_back_the_same(value in values()) {
        let mut prover = prover(&format!("value({value})."));
        let written = prover.answers("value(X)", 1).unwrap().remove(0).remove(0);
        prop_assert_eq!(prover.holds(&format!("value(( {written} ))")), Ok(true), "{}", written);
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_line(text in "[a-cX_01 ()\\[\\]{}|,.'\"\\\\%/*:#=é\n-]{0,40}") {
        if let Err(error) = Prover::new().consult(&Source::new("any.pl", &text)) {
            prop_assert!(error.line.is_some_and(|line| line <= text.lines().count() + 1));
        }
    }
}
