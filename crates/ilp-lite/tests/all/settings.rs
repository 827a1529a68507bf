//! Aleph's and Progol's settings and declarations: each is obeyed, or the user is told.

use ilp_lite::{Ending, Learned, Method, Source, Task};

use crate::support::{errors, learn, learner};

const SHAPES: &str = "
    :- modeh(1, ok(+item)). :- modeb(1, red(+item)). :- modeb(1, round(+item)). :- modeb(1, tiny(+item)).
    red(a). red(b). red(c). round(a). round(b). round(c). tiny(d).
    ok(a). ok(b). ok(c). ok(d). :- ok(e). :- ok(g).";

fn task(text: &str) -> Task {
    Task::from_progol(&Source::new("task.pl", text)).unwrap()
}

fn by_both_methods(text: &str) -> [Learned; 2] {
    [Method::Smallest, Method::Progol]
        .map(|method| learner().method(method).learn(&task(text)).unwrap())
}

fn assert_learns(text: &str, clauses: &[&str]) {
    for learned in by_both_methods(text) {
        assert_eq!(learned.clauses, clauses, "{text}");
    }
}

#[test]
fn limits_on_what_a_clause_covers() {
    for setting in ["minpos, 2", "clauses, 1"] {
        assert_learns(
            &format!(":- set({setting}). {SHAPES}"),
            &["ok(A) :- red(A)."],
        );
    }
    assert_learns(&format!(":- set(minpos, 4). {SHAPES}"), &[]);
    assert_learns(
        &format!(":- set(minscore, 1). {SHAPES}"),
        &["ok(A) :- red(A).", "ok(d)."],
    );

    let wrong = ":- modeh(1, f(+t)). :- modeb(1, p(+t)). p(1). p(2). p(3). p(4). p(5). p(6).
        f(1). f(2). f(3). f(4). f(5). :- f(6). :- f(7). :- f(8). :- f(9). :- f(10).";
    for (settings, size) in [
        ("set(noise, 1)", 2),
        ("set(noise, 0)", 0),
        ("set(minacc, 0.8)", 2),
        ("set(minacc, 0.9)", 0),
    ] {
        for method in [Method::Smallest, Method::Progol] {
            let learned = learner()
                .method(method)
                .noisy(true)
                .learn(&task(&format!(":- {settings}. {wrong}")));
            assert_eq!(learned.unwrap().size, size, "{settings}");
        }
    }
}

#[test]
fn noise_lets_in_no_clause_that_is_worse_than_a_fact() {
    let text = ":- set(noise, 5). :- modeh(1, f(+t)). :- modeb(1, p(+t)). p(1). p(2). p(3). f(1). :- f(2). :- f(3).";
    assert_learns(text, &["f(1)."]);
}

#[test]
fn limits_on_the_form_of_a_clause() {
    let chain =
        ":- modeh(1, f(+n)). :- modeb(1, next(+n, -n)). :- modeb(1, goal(+n)). :- set(minpos, 2).
        next(1,2). next(2,3). next(5,6). next(6,3). next(7,8). next(8,9). goal(3).
        next(3,4). next(4,10). next(9,11). next(10,12). next(11,13).
        f(1). f(5). :- f(2). :- f(7).";
    assert_learns(chain, &["f(A) :- next(A,B), next(B,C), goal(C)."]);
    for setting in [
        "i, 2",
        "clauselength, 3",
        "c, 2",
        "language, 1",
        "newvars, 1",
    ] {
        assert_learns(&format!(":- set({setting}). {chain}"), &[]);
    }
}

#[test]
fn prune_and_constraints_rule_clauses_out() {
    for rule in [
        "prune((_ :- red(_))).",
        "prune(_, Body) :- in(red(_), Body).",
        "false :- hypothesis(_, Body, _), Body = red(_).",
        ":- hypothesis(ok(A), Body, [3, 0|_]), Body == red(A).",
    ] {
        assert_learns(
            &format!("{SHAPES} {rule}"),
            &["ok(A) :- round(A).", "ok(A) :- tiny(A)."],
        );
    }
}

#[test]
fn a_recursive_program_keeps_the_settings_too() {
    let ancestors = ":- modeh(1, up(+p, +p)). :- modeb(*, parent(+p, -p)). :- modeb(*, up(+p, +p)). :- set(c, 2).
        parent(a,b). parent(b,c). parent(c,d). parent(d,e).
        up(a,b). up(a,c). up(a,d). up(a,e). up(b,e). :- up(b,a). :- up(e,c). :- up(c,c).";
    let is_recursive = |learned: &Learned| learned.to_string().contains(", up(");
    assert!(by_both_methods(ancestors).iter().any(is_recursive));
    for more in [
        ":- set(minpos, 2).",
        "prune((_ :- _, up(_, _))).",
        "prune((_ :- up(_, _), _)).",
    ] {
        let all = format!("{ancestors} prune((_ :- up(_, _))). {more}");
        let kept = more.contains("up(_, _), _");
        assert_eq!(is_recursive(&by_both_methods(&all)[0]), kept, "{more}");
    }
}

#[test]
fn an_integrity_constraint_stands_in_for_negative_examples() {
    let text = ":- modeh(1, kind(+x, #k))? :- modeb(1, fur(+x))? :- modeb(1, wings(+x))?
        fur(a). fur(b). wings(c). wings(d). kind(a, mammal). kind(b, mammal). kind(c, bird). kind(d, bird).";
    for constraint in [
        ":- kind(X, mammal), kind(X, bird).",
        r"false :- kind(X, A), kind(X, B), A \== B.",
    ] {
        let clauses = ["kind(A,mammal) :- fur(A).", "kind(A,bird) :- wings(A)."];
        assert_learns(&format!("{text} {constraint}"), &clauses);
    }
}

#[test]
fn a_lazy_literal_gets_the_inputs_of_all_examples() {
    let text = ":- aleph. :- mode(1, f(+x)). :- mode(1, size(+x, -n)). :- mode(1, within(+n, #n, #n)).
        :- determination(f/1, size/2). :- determination(f/1, within/3). :- lazy_evaluate(within/3).
        within([Pos, Neg], Low, High) :- !, length(Neg, N), min_list(Pos, Low), max_list(Pos, Max), High is Max + N.
        within(X, Low, High) :- Low =< X, X =< High.
        size(a, 20). size(b, 10). size(c, 30). size(d, 5). size(e, 40).
        :- begin_in_pos. f(a). f(b). f(c). :- end_in_pos. :- begin_in_neg. f(d). f(e). :- end_in_neg.";
    assert_learns(text, &["f(A) :- size(A,B), within(B,10,32)."]);
    assert_learns(
        &format!(":- positive_only(within/3). {text}"),
        &["f(A) :- size(A,B), within(B,10,30)."],
    );
}

#[test]
fn a_comparison_in_a_mode_finds_its_threshold() {
    let text = ":- modeh(1, f(+x)). :- modeb(1, size(+x, -n)). :- modeb(1, +n >= #n).
        size(a, 20). size(b, 10). size(c, 30). size(d, 5). f(a). f(b). f(c). :- f(d).";
    assert_learns(text, &["f(A) :- size(A,B), B >= 10."]);
}

#[test]
fn equal_arguments_of_an_example_are_split_for_progol_and_not_for_aleph() {
    let text = ":- modeh(1, f(+t, +t)). :- modeb(1, p(+t)). p(1). p(2). f(1, 1). f(2, 5). :- f(5, 2). :- f(4, 4).";
    let clauses = |start: &str| by_both_methods(&format!("{start} {text}"))[1].clone();
    assert_eq!(clauses("").clauses, ["f(A,_) :- p(A)."]);
    assert_eq!(
        clauses(":- aleph. :- set(clauses, 1).").clauses,
        ["f(A,A) :- p(A)."]
    );
    assert_eq!(
        clauses(":- aleph. :- set(clauses, 1), set(splitvars, true).").clauses,
        ["f(A,_) :- p(A)."]
    );
}

#[test]
fn progols_types_are_as_loose_for_both_methods() {
    let text = ":- modeh(1, s(+words, -rest)). :- modeb(1, noun(+words, -words)). :- modeb(1, long(+any)).
        noun([cats|T], T). long([_,_|_]). s([cats,run], [run]). s([cats,nap], [nap]). :- s([cats], []). :- s([a,b], [b]).";
    for learned in by_both_methods(text) {
        assert_eq!((learned.size, errors(&learned)), (3, 0), "{learned}");
    }
    // With one node Progol's search finds nothing, so this one is the exact search's.
    let hidden = format!("{text} :- set(nodes, 1).");
    let [exact, progol] = by_both_methods(&hidden);
    assert_eq!(
        (exact.clauses.len(), exact.size, progol.clauses.len()),
        (1, 3, 2)
    );
}

#[test]
fn the_evaluation_function_picks_the_clause() {
    let text = ":- aleph. :- set(noise, 1), set(clauses, 1). :- modeh(1, f(+t)). :- modeb(1, wide(+t)). :- modeb(1, safe(+t)).
        wide(N) :- N < 7. safe(1). safe(2). f(1). f(2). f(3). f(4). f(5). :- f(6). :- f(7). :- f(8). :- f(9).";
    for (function, body) in [
        ("coverage", "wide"),
        ("wracc", "wide"),
        ("accuracy", "safe"),
    ] {
        assert_learns(
            &format!(":- set(evalfn, {function}). {text}"),
            &[&format!("f(A) :- {body}(A).")],
        );
    }
}

#[test]
fn progols_method_negates_too() {
    let text = ":- modeh(1, kind(+x, #k)). :- modeb(1, bird(+x)). :- modeb(1, weight(+x, #w)). :- modeb(1, owner(+x, -x)).
        bird(a). bird(b). bird(c). bird(d). weight(c, heavy). owner(d, ann).
        kind(a, wild). kind(b, wild). :- kind(c, wild). :- kind(d, wild). :- kind(e, wild).";
    let learned = learner().negation(true).learn(&task(text)).unwrap();
    assert_eq!(
        learned.clauses,
        [r"kind(A,wild) :- bird(A), \+ weight(A,heavy), \+ owner(A,_)."]
    );
}

#[test]
fn progols_method_prints_no_redundant_clause() {
    let text =
        ":- modeh(1, f(+t))? :- modeb(1, wide(+t))? :- modeb(1, left(+t))? :- modeb(1, right(+t))?
        wide(1). wide(2). wide(4). wide(5). left(1). left(2). left(3). right(4). right(5). right(6).
        f(1). f(2). f(3). f(4). f(5). f(6). :- f(7).";
    assert_learns(text, &["f(A) :- left(A).", "f(A) :- right(A)."]);
}

#[test]
fn a_setting_that_is_not_obeyed_is_warned_of_or_refused() {
    for (setting, words) in [
        ("set(search, heuristic)", "`search` is ignored: the order"),
        ("set(h, 50)", "step limit"),
        ("set(evalfn, user)", "`user` is not supported"),
        ("set(minpso, 2)", "did you mean `minpos`"),
        ("set(noise, 10)", "Progol's percentage"),
    ] {
        let warnings = task(&format!(":- {setting}. {SHAPES}")).warnings().to_vec();
        assert!(
            warnings.len() == 1 && warnings[0].to_string().contains(words),
            "{warnings:?}"
        );
    }
    assert_eq!(
        task(&format!(
            ":- set(verbosity, 0), set(abduce, false). {SHAPES}"
        ))
        .warnings(),
        []
    );
    for (line, feature) in [
        (":- set(tree_type, regression).", "learning trees"),
        (":- abducible(p/1).", "abduction"),
        (":- induce_incremental.", "interactive use"),
        (":- set(minacc, 90).", "from 0 to 1"),
        ("ok(X) :- red(X).", "learning from rules"),
        ("prune(C) :- bad(C).", "unknown predicate `bad/1`"),
    ] {
        let error = Task::from_progol(&Source::new("task.pl", &format!("{line}\n{SHAPES}")))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("task.pl:1: ") && error.contains(feature),
            "{error}"
        );
    }
}

#[test]
fn any_constraint_on_one_clause_of_a_popper_bias_is_kept() {
    let with = |constraint: &str| {
        learn(
            "p(a,b). p(b,a). p(c,d). p(e,c). q(b). q(f). r(b). r(d).",
            "pos(f(a)). neg(f(c)). neg(f(g)). neg(f(d)).",
            &format!("head_pred(f,1). body_pred(p,2). body_pred(q,1). max_body(2). {constraint}"),
        )
    };
    assert_eq!(with("").ending, Ending::Optimal);
    let together =
        "costly(q). :- costly(P), body_literal(C,P,_,(V,)), body_literal(C,p,_,(_,V)), V != 0.";
    let both_ways = ":- body_literal(C,p,_,(A,B)), body_literal(C,p,_,(B,A)).";
    let of_q = ":- clause(C), not body_literal(C,q,1,_).";
    assert!(!with(together).to_string().contains("p(A,B), q(B)") && errors(&with(together)) == 0);
    assert!(
        with(&format!("{both_ways} {of_q}"))
            .to_string()
            .contains("q(B)")
    );
    let short = with(":- #count{(P,V) : body_literal(C,P,_,V)} > 1, clause(C).");
    assert_eq!((short.size, short.ending), (0, Ending::Unproven));
}
