//! Learned programs against SWI-Prolog, and against those that Popper and Aleph found.

use std::collections::BTreeMap;
use std::path::Path;

use ilp_lite::{Learned, Learner, Task};

use crate::support::{errors, in_workspace, swipl};

const COUNT: &str = "
    :- dynamic neg/1.
    proved(Kind, Count) :- aggregate_all(count, (call(Kind, Example), once(Example)), Count).
    main :- proved(pos, P), proved(neg, N), format('~w ~w', [P, N]).";

fn assert_confirmed(folder: &Path, learned: &Learned) {
    let files = ["bk.pl", "exs.pl"].map(|file| folder.join(file));
    let (counts, complaints) = swipl(&files, &format!("{learned}{COUNT}"), "main");
    let ours = format!(
        "{} {}",
        learned.counts.true_positives, learned.counts.false_positives
    );
    assert_eq!(counts, ours, "{}", folder.display());
    assert!(!complaints.contains("program.pl"), "{complaints}");
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_confirms_each_kind_of_output() {
    let cases = "false-proof-cyclic-graph false-proof-undirected-rule grammar-rules negation \
        nonground-example popper-constants tabled-background two-invented-predicates";
    let mut folders = Vec::from_iter(
        cases
            .split_whitespace()
            .map(|case| in_workspace("fixtures/ilp/cases").join(case)),
    );
    folders.extend(["ring", "interval"].map(|name| in_workspace("fixtures/ilp").join(name)));
    for folder in folders {
        let learner = Learner::new()
            .negation(folder.ends_with("negation"))
            .work_limit(30_000_000);
        let learned = learner.learn(&Task::open(&folder).unwrap()).unwrap();
        assert_eq!(errors(&learned), 0, "{learned}");
        assert_confirmed(&folder, &learned);
    }
}

#[test]
#[ignore = "needs ../shared/ilp and SWI-Prolog"]
fn each_program_is_as_good_as_the_best_peers_and_swi_prolog_confirms_its_counts() {
    let shared = in_workspace("../shared/ilp");
    let rank = |task: &str, errors, size| {
        if task.starts_with("noisy") {
            (0, errors + size)
        } else {
            (errors, size)
        }
    };
    let (table, mut peers) = (
        std::fs::read_to_string(shared.join("peers.csv")).unwrap(),
        BTreeMap::new(),
    );
    for row in table
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split(',')))
    {
        let [missed, wrong, size] = [5, 7, 8].map(|column| row[column].parse::<usize>().unwrap());
        let best = peers.entry(row[0]).or_insert((usize::MAX, 0));
        *best = rank(row[0], missed + wrong, size).min(*best);
    }
    assert_eq!(peers.len(), 15);
    for (name, best) in peers {
        let folder = shared.join("popper").join(name);
        let learned = Learner::new()
            .noisy(name.starts_with("noisy"))
            .work_limit(30_000_000)
            .learn(&Task::open(&folder).unwrap())
            .unwrap();
        assert!(
            rank(name, errors(&learned), learned.size) <= best,
            "{name}:\n{learned}"
        );
        assert_confirmed(&folder, &learned);
    }
}
