use std::collections::HashMap;
use std::hash::Hash;

use mask_tree_ga::MnkGame;
use mcts::{Analysis, Board, ConnectFour, Mcts};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::rand::SeedableRng;
use search_core::{Budget, Dice, Episode, Game, Status, conformance};

use crate::games::RandomTree;

/// The last state under best play, for every state that can be reached.
pub struct Solution<'g, G: Game>(&'g G, pub HashMap<G::State, G::State>);

impl<'g, G: Game<State: Eq + Hash, Dice = Dice>> Solution<'g, G> {
    pub fn of(game: &'g G) -> Self {
        let mut solution = Self(game, HashMap::new());
        solution.ending(&game.start(&mut Dice::seed_from_u64(0)));
        solution
    }

    fn after(&self, state: &G::State, action: G::Action) -> G::State {
        let mut next = state.clone();
        self.0.apply(&mut next, action, &mut Dice::seed_from_u64(0));
        next
    }

    fn ending(&mut self, state: &G::State) -> G::State {
        if let Some(known) = self.1.get(state) {
            return known.clone();
        }
        let (game, mover, mut actions) = (self.0, self.0.turn(state), Vec::new());
        if !game.status(state, 0).is_over() {
            game.actions(state, &mut actions);
        }
        let worth = |last: &G::State| {
            let order = [Status::Lost, Status::Drawn, Status::Won];
            (
                order.iter().position(|&it| it == game.status(last, mover)),
                game.score(last, mover),
            )
        };
        let endings = actions
            .into_iter()
            .map(|action| self.ending(&self.after(state, action)));
        let best = endings.max_by(|a, b| worth(a).partial_cmp(&worth(b)).unwrap());
        self.1
            .entry(state.clone())
            .or_insert(best.unwrap_or(state.clone()))
            .clone()
    }

    /// Searches `state`, and checks that the move keeps the best result and each proof is right.
    fn check(&self, search: &mut Mcts<G>, state: &G::State, playouts: u64) -> bool {
        self.agrees(state, &search.analyse(self.0, state, playouts, 1))
    }

    /// Checks an `analysis` of `state` so, and returns whether it is proven.
    pub fn agrees(&self, state: &G::State, analysis: &Analysis<G::Action>) -> bool {
        let result = |after: &G::State| self.0.status(&self.1[after], self.0.turn(state));
        assert!(analysis.proven.is_none_or(|proven| proven == result(state)));
        for choice in &analysis.choices {
            assert!(
                choice
                    .proven
                    .is_none_or(|it| it == result(&self.after(state, choice.action)))
            );
        }
        if let Some(best) = analysis.best() {
            assert_eq!(result(&self.after(state, best)), result(state));
        }
        analysis.proven.is_some()
    }
}

#[test]
fn every_tic_tac_toe_position_is_proven_and_played_right() {
    let game = MnkGame::tic_tac_toe();
    let solution = Solution::of(&game);
    assert_eq!(solution.1.len(), 5_478);
    let mut search = Mcts::closed_loop();
    assert!(
        solution
            .1
            .keys()
            .all(|state| solution.check(&mut search, state, 10_000_000))
    );
}

#[test]
fn without_proofs_both_loops_play_every_tic_tac_toe_position_right() {
    let game = MnkGame::tic_tac_toe();
    let solution = Solution::of(&game);
    for mut search in [Mcts::open_loop(), Mcts::closed_loop().prove(false)] {
        for state in solution
            .1
            .keys()
            .filter(|state| !game.status(state, 0).is_over())
        {
            assert!(!solution.check(&mut search, state, 3_000));
        }
    }
}

#[test]
fn small_connect_four_endings_are_proven_right() {
    let game = ConnectFour::with_size(4, 4).unwrap();
    let solution = Solution::of(&game);
    // Tromp's count of the positions of this board.
    assert_eq!(solution.1.len(), 161_029);
    let stones = |board: &Board| {
        (0..16)
            .filter(|at| board.stone(at / 4, at % 4).is_some())
            .count()
    };
    let mut search = Mcts::closed_loop();
    for board in solution.1.keys().filter(|board| stones(board) == 9) {
        assert!(solution.check(&mut search, board, 10_000_000));
    }
}

#[test]
fn connect_four_keeps_the_promises_of_a_game() {
    for (columns, rows) in [(7, 6), (8, 7), (1, 1), (1, 7), (8, 1)] {
        conformance::check_game(&ConnectFour::with_size(columns, rows).unwrap(), 0..200).unwrap();
    }
    let game = ConnectFour::default();
    let diagonal = game.after(&[0, 1, 1, 2, 2, 3, 2, 3, 3, 6, 3]).unwrap();
    assert_eq!(
        [0, 1].map(|player| game.status(&diagonal, player)),
        [Status::Won, Status::Lost]
    );
    assert_eq!(
        [0, 1, 4].map(|column| diagonal.stone(column, 0)),
        [Some(0), Some(1), None]
    );
    assert_eq!(
        (
            game.after(&[0; 7]),
            game.after(&[7]),
            ConnectFour::with_size(9, 1)
        ),
        (None, None, None)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_trees_are_proven_right(seed: u64, players in 1..=3usize, depth in 1..7u32) {
        let game = RandomTree { seed, players, depth };
        assert!(Solution::of(&game).check(&mut Mcts::closed_loop(), &(1, 0), 10_000_000));
    }

    #[test]
    fn two_searches_that_reuse_small_trees_play_legal_games(seed: u64, bytes in 0..3_000usize) {
        let game = RandomTree { seed, players: 2, depth: 12 };
        let [mut closed, mut open] = [Mcts::closed_loop(), Mcts::open_loop()].map(|it| it.memory_limit(bytes));
        let record = Episode::new(&game).budget(Budget::steps(60)).play_all(&mut [&mut closed, &mut open]).unwrap();
        assert_eq!(record.actions.len(), 12);
    }
}
