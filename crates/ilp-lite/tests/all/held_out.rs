//! Scores on examples that learning did not see.

use ilp_lite::{Counts, Predicate, Source, Task};

use crate::support::{in_workspace, learner};

fn numbers(counts: Counts) -> [usize; 4] {
    [
        counts.true_positives,
        counts.false_negatives,
        counts.true_negatives,
        counts.false_positives,
    ]
}

/// Each of 10 positive and 20 negative examples has a name that a clause could learn by heart.
fn names() -> Task {
    let mut builder =
        Task::builder(Predicate::new("f", 1)).body(Predicate::new("name", 2).constant(1));
    for n in 0..30 {
        builder = builder.rules(&format!("name({n}, n{n})."));
        builder = if n < 10 {
            builder.positive([n])
        } else {
            builder.negative([n])
        };
    }
    builder.positive([0]).build().unwrap()
}

#[test]
fn a_test_set_reads_the_same_in_each_form() {
    let folder = in_workspace("fixtures/ilp/cases/held-out-test-set");
    let task = Task::open(folder.join("t.b")).unwrap();
    let score = |task: &Task| learner().learn(task).unwrap().test.unwrap();
    assert_eq!(numbers(score(&task)), [1, 1, 1, 1]);
    for name in ["held", "held.f", "held.n"] {
        assert_eq!(
            score(&task.clone().with_test_file(folder.join(name)).unwrap()),
            score(&task)
        );
    }
    for text in [
        "pos(ok(h)). pos(ok(m)). pos(ok(z)). neg(ok(n)).",
        "ok(h). ok(m). ok(z). :- ok(n).",
    ] {
        let counts = score(&task.clone().with_test(&Source::new("test", text)).unwrap());
        assert_eq!(
            [counts.accuracy(), counts.precision(), counts.recall()],
            [Some(0.5), Some(1.0), Some(1.0 / 3.0)]
        );
    }
}

#[test]
fn a_faulty_test_set_is_refused_and_an_overlap_is_warned_of() {
    let with = |text| names().with_test(&Source::new("test", text));
    for (text, cause) in [
        ("% none", "test:1: no examples"),
        (
            "f(40).\ng(1).",
            "test:2: the example `g(1)` is not of `f/1`",
        ),
    ] {
        assert!(with(text).unwrap_err().to_string().starts_with(cause));
    }
    assert!(
        with("f(1). f(40).").unwrap().warnings()[0]
            .to_string()
            .contains("1 test example(s)")
    );
}

#[test]
fn folds_are_stratified_and_leak_nothing() {
    let validation = learner().cross_validate(&names(), 5, 0).unwrap();
    assert_eq!(numbers(validation.test), [0, 11, 20, 0]);
    assert_eq!(
        (validation.test.precision(), validation.test.recall()),
        (None, Some(0.0))
    );
    for fold in &validation.folds {
        assert_eq!(
            (fold.clauses.len(), fold.test.unwrap().true_negatives),
            (8, 4)
        );
    }
    assert_eq!(
        learner().cross_validate(&names(), 5, 0).unwrap(),
        validation
    );
    assert_ne!(
        learner().cross_validate(&names(), 5, 1).unwrap(),
        validation
    );
    for (folds, cause) in [
        (0, "at least 2 folds"),
        (1, "at least 2 folds"),
        (31, "too few for 31 folds"),
    ] {
        assert!(
            learner()
                .cross_validate(&names(), folds, 0)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}
