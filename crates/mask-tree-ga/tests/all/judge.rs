use std::collections::BTreeSet;

use mask_tree_ga::{Board, Goal, Judge, Rates, Tree};
use proptest::prelude::*;
use search_core::{Game, Status};

use crate::naive::{self, EMPTY, Grid};
use crate::trees::{config, tree_text};

/// Collects the positions that the tree meets on its turn.
fn meet(tree: &naive::Tree, grid: Grid, has_turn: bool, met: &mut BTreeSet<Grid>) {
    if naive::result(&grid).is_some() || has_turn && !met.insert(grid) {
        return;
    }
    for cell in naive::empty_cells(&grid) {
        if !has_turn || tree.moves(&grid).any(|played| played == cell) {
            meet(tree, naive::after(&grid, cell), !has_turn, met);
        }
    }
}

/// Hits and chances, in the order of [`Rates`].
fn naive_rates(tree: &naive::Tree, counts: impl Fn(&Grid) -> bool) -> [(u64, u64); 4] {
    let mut tallies = [(0, 0); 4];
    for (grid, is_best) in naive::solve().iter().filter(|(grid, _)| counts(grid)) {
        let completing = |stone| -> Vec<_> {
            let completes = |&cell: &usize| naive::has_line(&naive::with(grid, cell, stone), stone);
            naive::empty_cells(grid).filter(completes).collect()
        };
        let (wins, threats) = (completing(1), completing(2));
        let stays_in = |cells: &[usize]| tree.moves(grid).all(|cell| cells.contains(&cell));
        let events = [
            (true, tree.moves(grid).any(|cell| grid[cell] != 0)),
            (!wins.is_empty(), stays_in(&wins)),
            (wins.is_empty() && threats.len() == 1, stays_in(&threats)),
            (true, tree.moves(grid).all(|cell| is_best[cell])),
        ];
        for (tally, (is_chance, is_hit)) in tallies.iter_mut().zip(events) {
            *tally = (
                tally.0 + u64::from(is_chance && is_hit),
                tally.1 + u64::from(is_chance),
            );
        }
    }
    tallies
}

fn tallies(rates: Rates) -> [(u64, u64); 4] {
    [
        rates.fouls,
        rates.wins_taken,
        rates.blocks,
        rates.best_moves,
    ]
    .map(|it| (it.hits, it.chances))
}

const NO_LOSS: &str = include_str!("../../../../fixtures/trees/no-loss.tree");
const OPTIMAL: &str = include_str!("../../../../fixtures/trees/optimal.tree");

/// A good tree with at most one check changed. Random trees lose too early to test deep lines.
fn near_miss() -> impl Strategy<Value = String> {
    let good = prop::sample::select(&[NO_LOSS, OPTIMAL][..]);
    (good, any::<prop::sample::Index>(), "[012#]").prop_map(|(text, place, check)| {
        let masks: Vec<_> = text
            .match_indices("MASK '")
            .flat_map(|(at, _)| at + 6..at + 15)
            .collect();
        let (at, mut text) = (*place.get(&masks), text.to_owned());
        text.replace_range(at..=at, &check);
        text
    })
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_verdict_is_the_naive_one(text in prop_oneof![tree_text(), near_miss()]) {
        let (tree, naive) = (text.parse::<Tree>().unwrap(), naive::Tree::parse(&text));
        let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
        let verdict = judge.verdict(&tree).unwrap();
        let mut met = BTreeSet::new();
        for (seat, is_first) in verdict.seats.iter().zip([true, false]) {
            let chance = naive.loss_chance(&EMPTY, is_first);
            prop_assert!((seat.loss_chance - chance).abs() < 1e-12);
            prop_assert_eq!(seat.worst == Status::Lost, chance > 0.0);
            meet(&naive, EMPTY, is_first, &mut met);
        }
        prop_assert_eq!(tallies(verdict.in_play), naive_rates(&naive, |grid| met.contains(grid)));
        prop_assert_eq!(tallies(verdict.everywhere), naive_rates(&naive, |_| true));

        let reaches = |goal| judge.faults(&tree, goal) == Ok(0);
        prop_assert_eq!(reaches(Goal::NoLoss), verdict.never_loses());
        prop_assert_eq!(reaches(Goal::Optimal), verdict.everywhere.best_moves.hits == 4_520);
    }

    #[test]
    fn the_lost_game_is_one_that_the_tree_plays(text in prop_oneof![tree_text(), near_miss()]) {
        let tree: Tree = text.parse().unwrap();
        let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
        let (game, verdict) = (judge.game(), judge.verdict(&tree).unwrap());
        prop_assert_eq!(verdict.lost_game.is_none(), verdict.never_loses());
        let Some(lost) = verdict.lost_game else { return Ok(()) };
        let (mut position, mut is_its_play) = (game.opening(), true);
        for &cell in lost.moves.iter().chain(&lost.foul) {
            is_its_play &= game.turn(&position) != lost.seat || tree.choose(&position) == Some(cell);
            position = game.after(&position, cell).unwrap_or(position);
        }
        prop_assert_eq!((position, is_its_play), (lost.end, !lost.needs_later_symmetry));
        match lost.foul {
            Some(cell) => prop_assert!(position.owner(cell).is_some() && game.turn(&position) == lost.seat),
            None => prop_assert_eq!(game.status(&position, lost.seat), Status::Lost),
        }
    }
}

#[test]
fn a_tree_that_is_safe_only_under_its_first_symmetry_can_lose() {
    // It opens on cell 1, so cell 3 is free at the end. No mask says so.
    let text = "; board: 1,3,3\n(MASK '000' (action 1) (MASK '#0#' (action 2) (action 3)))";
    let judge = Judge::new("1,3,3".parse().unwrap()).unwrap();
    let verdict = judge.verdict(&text.parse().unwrap()).unwrap();
    assert!(!verdict.never_loses());
    assert!(verdict.lost_game.unwrap().needs_later_symmetry);
}

#[test]
fn a_tree_that_always_fouls_is_right_in_one_of_the_627_positions() {
    let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
    let text = "(MASK '####2####' (action 5) (MASK '2########' (action 1) (MASK '#2#######' (action 2) (action 5))))";
    // The empty board has no stone to play on.
    assert_eq!(
        judge.faults(&text.parse().unwrap(), Goal::Optimal),
        Ok(627 - 1)
    );
}

#[test]
fn a_tree_for_another_board_is_refused() {
    let judge = Judge::new(Board::TIC_TAC_TOE).unwrap();
    let tree = "; board: 3,4,3\n(action 12)".parse().unwrap();
    let message = "the tree is for the board 3,4,3, not 3,3,3";
    assert_eq!(judge.verdict(&tree).unwrap_err().to_string(), message);
    assert_eq!(
        judge.faults(&tree, Goal::NoLoss).unwrap_err().to_string(),
        message
    );
}

#[test]
fn an_evolved_tree_of_17_nodes_holds_the_draw_on_4_4_4() {
    let text = include_str!("../../../../fixtures/trees/no-loss-4-4-4.tree");
    let tree: Tree = text.parse().unwrap();
    let verdict = Judge::new(tree.board()).unwrap().verdict(&tree).unwrap();
    let seats = verdict.seats.map(|seat| (seat.worst, seat.best_play));
    assert_eq!(seats, [(Status::Drawn, Status::Drawn); 2]);
}
