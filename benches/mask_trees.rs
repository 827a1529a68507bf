//! Evaluations and games of mask trees, beside the naive version that the tests compare with.

mod cpu;
#[path = "../crates/mask-tree-ga/tests/all/naive.rs"]
mod naive;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use mask_tree_ga::{Board, Evolution, Goal, Judge, MnkGame, Settings, Tree};
use search_core::Status;

const TREES: u64 = 32;

/// Leaders of runs that are on their way to `goal` or just past it, in both forms.
fn trees(goal: Goal, evaluations: u64) -> (Vec<Tree>, Vec<naive::Tree>) {
    let leader = |seed| {
        let mut evolution = Evolution::new(Settings::default().goal(goal).seed(seed)).unwrap();
        evolution.run_to(evaluations);
        let tree = evolution.leader();
        (tree.clone(), naive::Tree::parse(&tree.to_string()))
    };
    (0..TREES).map(leader).unzip()
}

/// Each version counts something, and both must get the same count.
fn compare(
    criterion: &mut Criterion,
    name: &str,
    elements: u64,
    ours: impl Fn() -> usize,
    naive: impl Fn() -> usize,
) {
    assert_eq!(ours(), naive());
    let (ours, naive) = (|| _ = black_box(ours()), || _ = black_box(naive()));
    let contender = |name, work| cpu::Contender {
        name,
        elements,
        work,
    };
    cpu::compare(
        criterion,
        name,
        contender("naive", &naive),
        &[contender("ours", &ours)],
    );
}

fn evaluations(criterion: &mut Criterion) {
    let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
    let faulty = |trees: &[Tree], goal| {
        let faults = trees.iter().map(|tree| judge.faults(tree, goal).unwrap());
        faults.filter(|&faults| faults > 0).count()
    };

    let (ours, naive) = trees(Goal::NoLoss, 700);
    let loses = |tree: &&naive::Tree| {
        tree.loss_chance(&naive::EMPTY, true) + tree.loss_chance(&naive::EMPTY, false) > 0.0
    };
    compare(
        criterion,
        "no-loss evaluations",
        TREES,
        || faulty(&ours, Goal::NoLoss),
        || naive.iter().filter(loses).count(),
    );

    let ((ours, naive), solved) = (trees(Goal::Optimal, 8_000), naive::solve());
    let errs = |tree: &&naive::Tree| tree.wrong_moves(&solved) > 0;
    compare(
        criterion,
        "optimal evaluations",
        TREES,
        || faulty(&ours, Goal::Optimal),
        || naive.iter().filter(errs).count(),
    );
}

fn games(criterion: &mut Criterion) {
    fn wins<T>(trees: &[T], first_wins: impl Fn(&T, &T) -> bool) -> usize {
        let pairs = trees
            .iter()
            .flat_map(|first| trees.iter().map(move |second| (first, second)));
        pairs
            .filter(|(first, second)| first_wins(first, second))
            .count()
    }
    let game = MnkGame::tic_tac_toe();
    let (ours, naive) = trees(Goal::NoLoss, 700);
    compare(
        criterion,
        "games",
        TREES * TREES,
        || {
            wins(&ours, |first, second| {
                first.play(second, &game) == Ok(Status::Won)
            })
        },
        || {
            wins(&naive, |first, second| {
                first.play(second, &naive::EMPTY) == 1
            })
        },
    );
}

criterion_group!(mask_trees, evaluations, games);
criterion_main!(mask_trees);
