use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ilp_lite::{Direction, Ending, Learner, Predicate, Prover, Source, Task, TaskBuilder};

use crate::support::{errors, in_workspace, learn, learner, popper};

/// Things with a size and a colour. The large red ones and the small blue ones are positive.
fn things(count: i64, is_flipped: impl Fn(i64) -> bool) -> TaskBuilder {
    let mut builder = Task::builder(Predicate::new("good", 1));
    for name in ["red", "green", "blue", "large", "small"] {
        builder = builder.body(Predicate::new(name, 1));
    }
    for thing in 0..count {
        let (colour, size) = (
            ["red", "green", "blue"][thing as usize % 3],
            ["large", "small"][thing as usize % 2],
        );
        builder = builder.fact(colour, [thing]).fact(size, [thing]);
        let is_good = matches!((colour, size), ("red", "large") | ("blue", "small"));
        builder = if is_good != is_flipped(thing) {
            builder.positive([thing])
        } else {
            builder.negative([thing])
        };
    }
    builder
}

#[test]
fn learns_several_clauses() {
    let learned = learner()
        .learn(&things(60, |_| false).build().unwrap())
        .unwrap();
    assert_eq!(
        (
            learned.clauses.len(),
            learned.size,
            errors(&learned),
            learned.ending
        ),
        (2, 6, 0, Ending::Optimal)
    );
    assert_eq!(
        (learned.counts.true_positives, learned.counts.true_negatives),
        (20, 40)
    );
}

#[test]
fn with_noise_it_leaves_the_wrong_labels_wrong() {
    let task = things(120, |thing| [0, 1, 8].contains(&thing))
        .build()
        .unwrap();
    let learned = learner().noisy(true).learn(&task).unwrap();
    assert_eq!(
        (
            learned.size,
            learned.counts.false_negatives,
            learned.counts.false_positives
        ),
        (6, 2, 1)
    );
    assert_eq!(learned.ending, Ending::Optimal);
    assert_eq!(
        learner().learn(&task).unwrap().ending,
        Ending::NoExactProgram
    );
}

#[test]
fn a_rare_counterexample_among_many_is_not_missed() {
    let mut builder = Task::builder(Predicate::new("f", 1))
        .body(Predicate::new("p", 1))
        .body(Predicate::new("q", 1));
    builder = builder.rules("p(0). q(0). p(3000). q(4000).").positive([0]);
    let task = (1..5_000)
        .fold(builder, |builder, thing| builder.negative([thing]))
        .build()
        .unwrap();
    let learned = learner().learn(&task).unwrap();
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (3, 0, Ending::Optimal)
    );
}

#[test]
fn a_recursive_program_works_on_new_input() {
    let folder = in_workspace("fixtures/ilp/last");
    let learned = learner().learn(&Task::open(&folder).unwrap()).unwrap();
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (7, 0, Ending::Optimal)
    );
    let mut prover = Prover::new();
    prover
        .consult(&Source::read(folder.join("bk.pl")).unwrap())
        .unwrap();
    prover
        .consult(&Source::new("learned", &learned.to_string()))
        .unwrap();
    assert_eq!(
        prover
            .answers("last_of([1,2,3,4,5,6,7,8,9,10,11,12], X)", 9)
            .unwrap(),
        [["12"]]
    );
}

#[test]
fn learns_two_recursive_clauses() {
    let function = |name, arity| {
        Predicate::new(name, arity)
            .directions([Direction::In, Direction::Out].into_iter().take(arity))
    };
    let mut builder = Task::builder(function("reach", 1))
        .recursion()
        .max_clauses(3)
        .max_body(2);
    builder = builder
        .body(function("north", 2))
        .body(function("east", 2))
        .body(function("home", 1));
    let task = builder.rules(
        "north(X-Y, X-Z) :- Y > 0, Z is Y - 1. east(X-Y, Z-Y) :- X > 0, Z is X - 1. home(3-3).",
    );
    let at = |x: i32, y: i32| [ilp_lite::Value::compound("-", [x, y])];
    let task = task
        .positive(at(3, 3))
        .positive(at(6, 4))
        .positive(at(4, 7))
        .negative(at(2, 6))
        .negative(at(6, 2));
    let learned = learner().learn(&task.build().unwrap()).unwrap();
    assert_eq!(
        (learned.clauses.len(), learned.size, errors(&learned)),
        (3, 8, 0),
        "{learned}"
    );
}

#[test]
fn invents_a_predicate_where_that_is_shorter() {
    let learned = learn(
        "bus(a,b). bus(b,c). tram(c,d). tram(d,e). bus(e,f).",
        "pos(two(a,c)). pos(two(b,d)). pos(two(c,e)). pos(two(d,f)). neg(two(a,b)). neg(two(a,d)). neg(two(c,a)). neg(two(b,e)). neg(two(c,d)).",
        "head_pred(two,2). body_pred(bus,2). body_pred(tram,2). enable_pi. max_vars(3). max_body(2).",
    );
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (7, 0, Ending::Optimal),
        "{learned}"
    );
    assert_eq!(
        learned
            .clauses
            .iter()
            .filter(|clause| clause.starts_with("inv1("))
            .count(),
        2
    );
}

#[test]
fn rules_without_directions_are_called_only_as_they_can_be() {
    let learned = learn(
        "double(X, Y) :- Y is 2 * X. above(X, Y) :- X > Y.",
        "pos(f(3,5)). pos(f(10,19)). pos(f(1,0)). neg(f(3,6)). neg(f(2,9)).",
        "head_pred(f,2). body_pred(double,2). body_pred(above,2).",
    );
    assert_eq!(learned.clauses, ["f(A,B) :- double(A,C), above(C,B)."]);
}

#[test]
fn the_bias_is_kept() {
    let size_with = |extra: &str| {
        let bias = format!(
            "head_pred(f,1). body_pred(next,2). body_pred(P,1) :- constant(P,_). constant(two,n). type(P,(T,)) :- constant(P,T).\ntype(f,(n,)). type(next,(n,n)).\n{extra}"
        );
        let learned = learn(
            "next(0,1). next(1,2). next(2,3). next(3,4). two(2).",
            "pos(f(4)). neg(f(3)). neg(f(2)).",
            &bias,
        );
        (errors(&learned) == 0).then_some(learned.size)
    };
    assert_eq!(size_with(""), Some(4));
    assert_eq!(
        size_with(":- clause(C), #count{V : var_type(C,V,n)} != 3."),
        Some(4)
    );
    for limit in [
        "max_vars(2).",
        "max_body(2).",
        "direction(f,(in,)). direction(next,(in,out)). direction(two,(in,)).",
        ":- clause(C), #count{V : var_type(C,V,n)} > 2.",
        "only_once(next). :- only_once(P), clause(C), #count{Vars : body_literal(C,P,A,Vars)} > 1.",
        ":- body_literal(0,_,2,_).",
        "bad_body(next,Vars) :- vars(_,Vars), Vars = (_,V), V != 0.",
    ] {
        assert_eq!(size_with(limit), None, "{limit}");
    }
}

#[test]
fn at_its_limit_it_returns_its_best_and_claims_nothing() {
    let task = Task::open(in_workspace("fixtures/ilp/last")).unwrap();
    let nothing = Learner::new().work_limit(0).learn(&task).unwrap();
    assert_eq!(
        (nothing.size, nothing.counts.false_negatives, nothing.ending),
        (0, 4, Ending::Stopped)
    );
    let mut news = Vec::new();
    let learned = learner()
        .learn_watching(&task, |better| news.push((better.errors, better.size)))
        .unwrap();
    assert!(news.is_sorted_by(|a, b| a > b));
    assert_eq!(news.last(), Some(&(0, learned.size)));
    let stopped = |work| Learner::new().work_limit(work).learn(&task).unwrap();
    let early = (1..200)
        .map(|step| stopped(step * 20_000))
        .find(|learned| learned.size > 0)
        .unwrap();
    assert_eq!(early.ending, Ending::Stopped);
}

#[test]
fn looping_background_knowledge_hits_the_step_limit_with_a_warning() {
    for direction in ["", "direction(spin,(in,))."] {
        let bias = format!("head_pred(f,1). body_pred(spin,1). body_pred(p,1). {direction}");
        let task = popper("p(a).\nspin(X) :- spin(X).", "pos(f(a)). neg(f(b)).", &bias).unwrap();
        let learned = learner().step_limit(10_000).learn(&task).unwrap();
        assert_eq!(learned.clauses, ["f(A) :- p(A)."]);
        let [warning] = &learned.warnings[..] else {
            panic!("{:?}", learned.warnings)
        };
        assert!(
            warning
                .to_string()
                .starts_with("bk.pl:2: a call of `spin/1` hit the step limit of 10000")
        );
    }
}

#[test]
fn ten_times_the_examples_take_about_ten_times_the_work_and_memory() {
    let cost = |count| {
        let builder = things(count, |_| false);
        let task = builder.build().unwrap();
        let is_enough = |&work: &u64| {
            Learner::new().work_limit(work).learn(&task).unwrap().ending == Ending::Optimal
        };
        let work = std::iter::successors(Some(20_000), |work| Some(work * 5 / 4))
            .find(is_enough)
            .unwrap();
        let memory =
            allocation_counter::measure(|| drop(learner().learn(&builder.build().unwrap())))
                .bytes_max;
        (work, memory)
    };
    let (small, large) = (cost(3_000), cost(30_000));
    assert!(
        large.0 <= 13 * small.0 && large.1 <= 13 * small.1,
        "{small:?} {large:?}"
    );
}

#[test]
fn max_clauses_limits_a_program_without_recursion() {
    let learned = learner()
        .learn(&things(60, |_| false).max_clauses(1).build().unwrap())
        .unwrap();
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (3, 10, Ending::NoExactProgram)
    );
}

#[test]
fn a_body_may_be_one_literal_that_always_holds() {
    assert_eq!(
        learn("p.", "pos(f).", "head_pred(f,0). body_pred(p,0).").clauses,
        ["f :- p."]
    );
}

#[test]
fn a_recursion_that_loops_on_a_cycle_is_tabled() {
    let learned = learner()
        .learn(&Task::open(in_workspace("fixtures/ilp/ring")).unwrap())
        .unwrap();
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (5, 0, Ending::Optimal)
    );
    assert!(
        learned.to_string().starts_with(":- table reach/2.\nreach("),
        "{learned}"
    );
}

#[test]
fn a_proof_tries_a_second_recursive_clause() {
    let learned = learn(
        "l(1,2). r(2,3). l(3,4). l(4,5). r(5,6). r(6,7). home(7). l(8,9). r(9,10). r(11,8).",
        "pos(f(1)). pos(f(2)). pos(f(3)). pos(f(4)). pos(f(5)). pos(f(7)). neg(f(8)). neg(f(10)). neg(f(11)).",
        "head_pred(f,1). body_pred(l,2). body_pred(r,2). body_pred(home,1). enable_recursion. max_vars(2). max_body(2).
         direction(f,(in,)). direction(l,(in,out)). direction(r,(in,out)).",
    );
    assert_eq!(
        (learned.size, errors(&learned), learned.ending),
        (8, 0, Ending::Optimal),
        "{learned}"
    );
}

#[test]
fn a_negative_example_with_a_variable_has_no_true_instance() {
    let learned = learn(
        "p(a,1). p(b,2). q(a,1). s(a). t(1).",
        "pos(f(a,1)). neg(f(b,_)).",
        "head_pred(f,2). body_pred(p,2). body_pred(q,2).",
    );
    assert_eq!(learned.clauses, ["f(A,B) :- q(A,B)."]);
    assert!(learned.doubt.unwrap().contains("variable in an example"));
}

#[test]
fn a_call_that_changes_the_database_spoils_the_proof() {
    let learned = learn(
        ":- dynamic seen/1. p(a). new(X) :- \\+ seen(X), assertz(seen(X)).",
        "pos(f(a)). neg(f(b)).",
        "head_pred(f,1). body_pred(p,1). body_pred(new,1). direction(new,(in,)).",
    );
    assert_eq!(learned.ending, Ending::Unproven);
    assert!(
        learned
            .doubt
            .unwrap()
            .contains("`new/1` changes the database")
    );
}

#[test]
fn a_stop_flag_ends_the_search_with_the_best_so_far() {
    let (task, flag) = (
        Task::open(in_workspace("fixtures/ilp/last")).unwrap(),
        Arc::new(AtomicBool::new(false)),
    );
    let learner = learner().stop_flag(flag.clone());
    assert_eq!(learner.learn(&task).unwrap().ending, Ending::Optimal);
    let learned = learner
        .learn_watching(&task, |_| flag.store(true, Ordering::Relaxed))
        .unwrap();
    assert!(learned.ending == Ending::Stopped && learned.size > 0);
}
