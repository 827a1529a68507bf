//! Properties of the operators, the optimiser and the two ways to run a tree.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::Dice;
use search_core::rand::SeedableRng;

use super::breeder::Breeder;
use crate::judge::Faults;
use crate::{Board, Goal, Judge, Reading, Settings, Tree};

fn settings() -> impl Strategy<Value = Settings> {
    let boards = prop::sample::select(["3,3,3", "3,3,3", "2,4,3", "1,5,2", "2,2,2"].as_slice());
    let readings = prop::sample::select([Reading::Narrowing, Reading::Independent].as_slice());
    (boards, readings, any::<bool>(), any::<u64>()).prop_map(|(board, reading, ahead, seed)| {
        let settings = Settings::default().board(board.parse::<Board>().unwrap());
        settings.reading(reading).look_ahead(ahead).seed(seed)
    })
}

const OPERATORS: usize = 16;

/// A line of descent in which every operator is used. Borrowing from itself gives a tree the
/// repeated masks that the optimiser looks for.
fn descendants(settings: &Settings, judge: &Judge) -> Vec<(usize, Tree)> {
    let mut dice = Dice::seed_from_u64(settings.seed);
    let mut breeder = Breeder::new(&mut dice, judge, settings);
    let mut tree = breeder.random_tree(5);
    let mut children = Vec::new();
    for operator in (0..OPERATORS).cycle().take(3 * OPERATORS) {
        let mate = breeder.random_tree(4);
        let position = judge.view(breeder.below(judge.places()));
        let child = breeder.retry(|breeder| match operator {
            0 => breeder.cross(&tree, &mate),
            1 => breeder.split(&tree),
            2 => breeder.merge(&tree, &mate),
            3 => breeder.rewrite_mask(&tree),
            4 => breeder.rewrite_action(&tree),
            5 => breeder.delete(&tree),
            6 => breeder.graft(&tree),
            7 => breeder.swap(&tree),
            8 => breeder.patch(&tree, position),
            9 => breeder.borrow_rule(&tree, &tree),
            10 => breeder.divert(&tree, position),
            11 => breeder.move_rule(&tree),
            12 => breeder.turn(&tree),
            13 => breeder.loosen(&tree),
            14 => breeder.drop_rule(&tree),
            _ => Some(tree.optimised()),
        });
        if let Some(child) = child {
            tree = child.clone();
            children.push((operator, child));
        }
    }
    children
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_operator_gives_a_tree_that_the_reader_accepts_unchanged(settings in settings()) {
        let judge = Judge::new(settings.board).unwrap();
        let children = descendants(&settings, &judge);
        for operator in 0..OPERATORS {
            prop_assert!(children.iter().any(|(used, _)| *used == operator), "operator {operator}");
        }
        for (_, child) in children {
            prop_assert_eq!((child.board(), child.reading()), (settings.board, settings.reading));
            prop_assert!(settings.look_ahead || !child.to_string().to_lowercase().contains("ahead"));
            prop_assert_eq!(child.to_string().parse(), Ok(child));
        }
    }

    #[test]
    fn the_optimiser_keeps_the_moves_under_every_symmetry(settings in settings()) {
        let judge = Judge::new(settings.board).unwrap();
        for (_, tree) in descendants(&settings, &judge) {
            let (optimised, symmetries) = (tree.optimised(), tree.symmetries());
            prop_assert!(optimised.nodes() <= tree.nodes());
            for view in (0..judge.places()).map(|place| judge.view(place)) {
                let moves = [&tree, &optimised].map(|tree| tree.moves(symmetries, view));
                prop_assert_eq!(moves[0], moves[1], "{}\n{}", tree, optimised);
            }
        }
    }

    #[test]
    fn the_sweep_finds_the_wrong_moves_that_a_walk_finds(settings in settings()) {
        let judge = Judge::new(settings.board).unwrap();
        for (_, tree) in descendants(&settings, &judge) {
            let mut faults = Faults::default();
            judge.all_faults(&tree, Goal::Optimal, &mut faults);
            let is_wrong = |&place: &usize| {
                tree.moves(tree.symmetries(), judge.view(place)) & !judge.best_moves(place) != 0
            };
            prop_assert!(faults.places.iter().eq((0..judge.places()).filter(is_wrong)), "{tree}");
        }
    }
}
