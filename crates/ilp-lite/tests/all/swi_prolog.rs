//! The prover against SWI-Prolog. In `fixtures/prolog/queries.txt`, each query is followed by the
//! values that SWI-Prolog gives `X`.

use ilp_lite::{ErrorKind, Halt, Prover, Source};
use proptest::prelude::*;

use crate::support::{in_workspace, popper, seeded, swipl};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(in_workspace("fixtures/prolog").join(name)).unwrap()
}

fn queries() -> Vec<(String, String)> {
    let text = fixture("queries.txt");
    let lines = Vec::from_iter(text.lines());
    lines
        .chunks(2)
        .map(|pair| (pair[0][3..].into(), pair[1].into()))
        .collect()
}

fn prover(text: &str) -> Prover {
    let mut prover = Prover::new();
    assert_eq!(prover.consult(&Source::new("test.pl", text)).unwrap(), []);
    prover
}

#[test]
fn queries_have_the_recorded_answers() {
    let (mut prover, mut wrong) = (prover(&fixture("program.pl")), Vec::new());
    for (query, expected) in queries() {
        let goal = format!("Codes_ = Codes_, answers(X, ({query}), T_), atom_codes(T_, Codes_)");
        let found = prover.answers(&goal, 1).map(|answers| {
            let codes = answers[0][0].trim_matches(['[', ']']).split_terminator(',');
            String::from_iter(codes.map(|code| char::from_u32(code.parse().unwrap()).unwrap()))
        });
        if found.as_ref() != Ok(&expected) {
            wrong.push(format!("{query}\n  {expected}\n  {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_gives_the_recorded_answers() {
    let mut text = ":- encoding(utf8).\nmain :- set_stream(user_output, encoding(utf8)), forall(query, true).\n".to_owned();
    for (query, _) in queries() {
        text += &format!("query :- G_ = ({query}), answers(X, G_, T_), writeln(T_).\n");
    }
    let (output, _) = swipl(&[in_workspace("fixtures/prolog/program.pl")], &text, "main");
    let expected = Vec::from_iter(queries().into_iter().map(|(_, answers)| answers));
    assert_eq!(Vec::from_iter(output.lines()), expected);
}

#[test]
fn a_catch_all_hides_nothing_that_only_this_prover_lacks() {
    let mut prover = prover("spin :- spin.").step_limit(10_000);
    for query in [
        "missing",
        "_ is random(5)",
        "_ is 2 ** 70",
        "spin",
        "dif(_, _)",
        "format(atom(_), \"~t\", [])",
    ] {
        let halt = prover.holds(query).unwrap_err();
        assert_eq!(
            prover.holds(&format!("catch(({query}), _, true)")),
            Err(halt.clone())
        );
        assert_eq!(
            prover.holds(&format!("catch(({query}), error(_, _), true)")),
            Err(halt)
        );
    }
}

#[test]
fn a_missing_predicate_is_an_error_wherever_it_is_called_from() {
    let task = |body: &str| {
        let background = format!("other(1).\nq(X) :- {body}.");
        popper(&background, "pos(f(1)).", "head_pred(f,1). body_pred(q,1).")
    };
    for (body, name) in [
        ("maplist(gone, [X])", "gone/1"),
        ("maplist(maplist(gone(1)), [X], _)", "gone/3"),
        ("foldl([A,B,C]>>gone(A,B,C), X, 0, _)", "gone/3"),
        ("catch(gone(X), _, fail)", "gone/1"),
        ("call(lists:gone, X)", "gone/1"),
        ("phrase(([a], gone), X)", "gone/2"),
        ("predsort(gone, X, _)", "gone/3"),
    ] {
        let error = task(body).unwrap_err();
        assert!(
            error.message.contains(name) && error.line == Some(2),
            "{body}: {error}"
        );
    }
    for body in [
        "assertz(later(X)), later(X)",
        "current_predicate(later/1), later(X)",
        "catch(later(X), error(existence_error(_, _), _), fail)",
        "partition(X, 1, _, _). partition(_, _, [], [])",
    ] {
        task(body).unwrap();
    }
}

#[test]
fn a_file_may_define_what_the_library_uses() {
    let mut prover =
        prover("append(_, _, mine). member(mine, _). sort(_, _, _, mine). string(mine).");
    let found = prover.answers(
        "append([], [], A), last([1, 2], B), setof(X, (X = b ; X = a), C)",
        1,
    );
    assert_eq!(found.unwrap()[0][..2], ["mine", "2"]);
    assert_eq!(
        prover.holds("setof(X, (X = b ; X = a), [a, b]), phrase(\"a\", [97])"),
        Ok(true)
    );
}

#[test]
fn directives_that_go_wrong_are_named() {
    for (text, cause) in [
        (":- 1 > 2.", "failed"),
        (":- _ is a.", "raised an error"),
        (":- repeat, fail.", "step limit"),
        (":- once(gone).", "gone/0"),
        (":- gone.", "is ignored"),
    ] {
        let warnings = Prover::new()
            .step_limit(100)
            .consult(&Source::new("t.pl", text))
            .unwrap();
        assert!(warnings[0].to_string().contains(cause), "{warnings:?}");
    }
    for (text, cause) in [
        (":- if(true).", "no `:- endif`"),
        (":- else.", "no `:- if`"),
        (":- if(gone). :- endif.", "gone/0"),
        ("a --> 1.", "grammar rule"),
        (":- table p(_, lattice(j/3)).", "not supported"),
    ] {
        let error = Prover::new()
            .consult(&Source::new("t.pl", text))
            .unwrap_err();
        assert!(
            error.message.contains(cause) && error.line == Some(1),
            "{error}"
        );
    }
    let mut skipping = prover(":- if(fail).\nb <+> ( c.\nd ¤ 'e.\nf.\n:- else.\na.\n:- endif.");
    assert_eq!(skipping.holds("a"), Ok(true));
}

#[test]
fn every_way_of_growing_meets_the_memory_limit() {
    let program = "left :- left, true. wide :- (true ; true), wide. double(A) :- atom_concat(A, A, B), double(B).
        :- table up/1. up(0). up(N) :- up(M), N is M + 1.";
    for query in [
        "left",
        "wide",
        "double(a)",
        "up(_)",
        "findall(x, repeat, _)",
        "between(1, inf, N), assertz(n(N)), fail",
        "X = f(X, X), Y = f(Y, Y), X = Y",
        "X = [a|X], msort(X, _)",
        "X = f(X), ground(X)",
        "X = X + 1, _ is X",
    ] {
        let mut prover = prover(program).step_limit(u64::MAX).memory_limit(1 << 20);
        assert_eq!(prover.holds(query), Err(Halt::MemoryLimit), "{query}");
    }
}

#[test]
fn a_time_limit_interrupts_a_proof_and_the_reading() {
    let mut prover = Prover::new().time_limit(std::time::Duration::ZERO);
    assert_eq!(
        prover.holds("between(1, inf, _), fail"),
        Err(Halt::TimeLimit)
    );
    for text in ["a.\n".repeat(5000), ":- repeat, fail.".into()] {
        let error = prover.consult(&Source::new("t.pl", &text)).unwrap_err();
        assert!(error.kind == ErrorKind::TooLarge && error.message.contains("time limit"));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tabled_paths_are_the_transitive_closure(edges in prop::collection::vec((0..6usize, 0..6usize), 1..12)) {
        let mut closure = [[false; 6]; 6];
        let mut text = String::new();
        for &(from, to) in &edges {
            closure[from][to] = true;
            text += &format!("e({from},{to}). ");
        }
        for (via, from, to) in (0..216).map(|n| (n / 36, n / 6 % 6, n % 6)) {
            closure[from][to] |= closure[from][via] && closure[via][to];
        }
        for step in ["p(X,Z), e(Z,Y)", "e(X,Z), p(Z,Y)", "p(X,Z), p(Z,Y)", "q(X,Z), p(Z,Y)"] {
            let mut prover = prover(&format!("{text} :- table p/2, q/2. p(X,Y) :- {step}. p(X,Y) :- e(X,Y). q(X,Y) :- p(X,Y)."));
            for (from, row) in closure.iter().enumerate() {
                let mut found = prover.answers(&format!("p({from}, Y)"), 99).unwrap().concat();
                found.sort();
                prop_assert_eq!(found, Vec::from_iter((0..6).filter(|&to| row[to]).map(|to| to.to_string())));
            }
        }
    }
}
