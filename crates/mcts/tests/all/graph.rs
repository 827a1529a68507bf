use std::cell::RefCell;
use std::hash::Hash;

use mask_tree_ga::MnkGame;
use mcts::{Board, ConnectFour, GraphMcts, Leaf, Puct, RandomRollout, Rave};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::rand::RngExt;
use search_core::{
    Agent, Budget, Dice, Episode, Game, OutOfBudget, Player, Sim, Simulator, Status,
};

use crate::exhaustive::Solution;
use crate::games::RandomTree;

const ENOUGH: u64 = 2_000_000;

/// Priors that know nothing, some of them no numbers at all.
fn noisy<G: Game>(sim: &mut Sim<'_, G>, leaves: &mut [Leaf<G>]) -> Result<(), OutOfBudget> {
    for leaf in leaves {
        let weights = [f32::NAN, -1.0, 0.0, 0.3, 1.0, 5.0, f32::INFINITY];
        let most = if sim.rng().random_bool(0.01) { 7 } else { 6 };
        leaf.set_priors(|_, _| weights[sim.rng().random_range(0..most)]);
        leaf.roll_out(sim, &mut RandomRollout)?;
    }
    Ok(())
}

/// Each feature alone, and all together, proves each of the `states` as exhaustive search does.
fn check_all<G: Game<State: Eq + Hash, Dice = Dice>>(
    game: &G,
    is_wanted: impl Fn(&G::State) -> bool,
    move_key: fn(&G::State, G::Action) -> u16,
) {
    let (solution, new) = (Solution::of(game), GraphMcts::default);
    let mut puct = new().tree_policy(Puct::default()).evaluator(noisy);
    let mut batched = new().batch_size(8);
    let mut rave = new().tree_policy(Rave::default()).amaf(move_key);
    let mut shared = new().transpositions();
    let all = new().tree_policy(Rave::default()).amaf(move_key);
    let mut all = all.evaluator(noisy).batch_size(5).transpositions();
    for state in solution.1.keys().filter(|state| is_wanted(state)) {
        let analyses = [
            puct.analyse(game, state, ENOUGH, 1),
            batched.analyse(game, state, ENOUGH, 1),
            rave.analyse(game, state, ENOUGH, 1),
            shared.analyse(game, state, ENOUGH, 1),
            all.analyse(game, state, ENOUGH, 1),
        ];
        assert!(analyses.iter().all(|it| solution.agrees(state, it)));
    }
}

fn cell(board: &Board, column: u8) -> u16 {
    (8 * column + board.height(column)).into()
}

#[test]
fn every_tic_tac_toe_position_is_proven_right() {
    check_all(
        &MnkGame::tic_tac_toe(),
        |_| true,
        |_, cell| cell.number() as u16,
    );
}

#[test]
fn every_position_of_a_small_connect_four_is_proven_right() {
    let stones = |board: &Board| (0..4).map(|column| board.height(column)).sum::<u8>();
    let game = ConnectFour::with_size(4, 3).unwrap();
    check_all(&game, |board| stones(board) >= 4, cell);
}

#[test]
fn the_evaluators_values_and_priors_decide() {
    let game = ConnectFour::default();
    let by_value = |_: &mut Sim<ConnectFour>, leaves: &mut [Leaf<ConnectFour>]| {
        for leaf in leaves {
            let owner = leaf.state().stone(6, 0);
            leaf.set_values(|player| owner.map_or(0.5, |it| f32::from(it == player)));
        }
        Ok(())
    };
    let by_prior = |_: &mut Sim<ConnectFour>, leaves: &mut [Leaf<ConnectFour>]| {
        let weight = |_: &Board, column| if column == 1 { 4.0 } else { 1.0 };
        leaves.iter_mut().for_each(|leaf| leaf.set_priors(weight));
        Ok(())
    };
    let new = || GraphMcts::default().tree_policy(Puct::default());
    let analysis = (new().evaluator(by_value)).analyse(&game, &Board::default(), 200, 0);
    assert_eq!(analysis.best(), Some(6));
    // With equal values, visits follow the priors: 4 in 10.
    let analysis = (new().evaluator(by_prior)).analyse(&game, &Board::default(), 101, 0);
    assert_eq!(analysis.best(), Some(1));
    assert!((38..=44).contains(&analysis.choices[0].visits));
}

#[test]
fn batches_are_nearly_full_and_never_hold_a_state_twice() {
    let sizes = RefCell::new(Vec::new());
    let counting = |sim: &mut Sim<ConnectFour>, leaves: &mut [Leaf<ConnectFour>]| {
        let states = std::collections::HashSet::<_>::from_iter(leaves.iter().map(|it| *it.state()));
        assert_eq!(states.len(), leaves.len());
        sizes.borrow_mut().push(leaves.len());
        (leaves.iter_mut()).try_for_each(|leaf| leaf.roll_out(sim, &mut RandomRollout))
    };
    let mut search = GraphMcts::default()
        .evaluator(counting)
        .batch_size(16)
        .transpositions();
    let analysis = search.analyse(&ConnectFour::default(), &Board::default(), 2_001, 0);
    assert_eq!(
        analysis.choices.iter().map(|it| it.visits).sum::<u64>(),
        2_000
    );
    let sizes = sizes.borrow();
    assert!(
        sizes.iter().all(|size| (1..=16).contains(size)) && sizes.len() < 150,
        "{sizes:?}"
    );
}

/// A ring of cells. Only the last move out of cell 5 ends the game.
struct Ring;

impl Game for Ring {
    type State = u8;
    type Action = i8;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> u8 {
        0
    }
    fn actions(&self, &cell: &u8, out: &mut Vec<i8>) {
        out.extend([-1, 0, 1].into_iter().chain((cell == 5).then_some(100)));
    }
    fn apply(&self, cell: &mut u8, step: i8, _: &mut Dice) {
        *cell = if step == 100 {
            100
        } else {
            (*cell as i8 + step).rem_euclid(12) as u8
        };
    }
    fn status(&self, &cell: &u8, _: Player) -> Status {
        if cell == 100 {
            Status::Won
        } else {
            Status::Playing
        }
    }
    fn resample(&self, _: &mut u8, _: Player, _: &mut Dice) {}
}

#[test]
fn a_proven_win_is_played_out_in_a_game_with_cycles() {
    for seed in 0..20 {
        let mut search = GraphMcts::default().transpositions();
        assert_eq!(
            search.analyse(&Ring, &0, 10_000, seed).proven,
            Some(Status::Won)
        );
        assert_eq!(search.principal_variation().last(), Some(&100));
        assert!(search.explain().nodes <= Some(12));
        let episode = Episode::new(&Ring).seed(seed).max_ticks(12);
        assert_eq!(
            episode.play(&mut search).unwrap().seats[0].status,
            Status::Won
        );
    }
}

#[test]
fn the_agent_keeps_what_lies_below_the_actions_played() {
    let (game, mut search) = (
        ConnectFour::default(),
        GraphMcts::default().transpositions(),
    );
    let mut simulator = Simulator::new(&game, Budget::steps_with_first(100_000, 0), 0);
    search.search(&Board::default(), &mut simulator.next_tick());
    search.watch(0, 3);
    search.watch(1, 3);
    let analysis = search.search(&game.after(&[3, 3]).unwrap(), &mut simulator.next_tick());
    assert!(analysis.choices.iter().map(|it| it.visits).sum::<u64>() > 50);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_trees_are_proven_right(seed: u64, players in 1..=2usize, depth in 1..7u32) {
        check_all(&RandomTree { seed, players, depth }, |it| it.1 == 0, |_, action| action as u16);
    }

    #[test]
    fn any_budget_and_memory_give_a_legal_game(
        seed: u64, steps in 0..200u64, bytes in 0..30_000usize, batch in 0..20usize,
    ) {
        let new = || GraphMcts::default().memory_limit(bytes).batch_size(batch);
        let mut first = new().transpositions().tree_policy(Puct::default()).evaluator(noisy);
        let mut second = new().amaf(cell).tree_policy(Rave::default());
        let game = ConnectFour::default();
        let episode = Episode::new(&game).seed(seed).budget(Budget::steps(steps));
        let record = episode.play_all(&mut [&mut first, &mut second]).unwrap();
        prop_assert_eq!(record.ending, search_core::Ending::Finished);
    }
}
