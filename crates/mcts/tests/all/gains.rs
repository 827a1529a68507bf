//! What each feature of `GraphMcts` gains on Connect Four. `--nocapture` prints the figures.

use std::cell::Cell;

use mcts::{Board, ConnectFour, GraphMcts, Leaf, Puct, RandomRollout, Rave, Uct};
use search_core::rand::SeedableRng;
use search_core::{Agent, Budget, Dice, Episode, Game, OutOfBudget, Sim, Status};

const GAMES: u64 = 200;
const PLAYOUTS: u64 = 200;

/// At so few playouts, 0.4 plays at least as well as 0.7.
fn plain() -> GraphMcts<ConnectFour> {
    GraphMcts::default()
        .tree_policy(Uct::new(0.4))
        .max_playouts(PLAYOUTS)
}

/// The first agent's share of the points, in percent. The seats change after each game.
fn duel<A: Agent<ConnectFour>, B: Agent<ConnectFour>>(
    name: &str,
    first: impl Fn() -> A,
    second: impl Fn() -> B,
) -> f64 {
    let game = ConnectFour::default();
    let points = (0..GAMES).map(|seed| {
        let (seat, mut first, mut second) = (seed as usize % 2, first(), second());
        let mut agents: [&mut dyn Agent<ConnectFour>; 2] = [&mut first, &mut second];
        agents.rotate_left(seat);
        let episode = Episode::new(&game).budget(Budget::unlimited()).seed(seed);
        episode.play_all(&mut agents).unwrap().seats[seat].score
    });
    let share = 100.0 * points.sum::<f64>() / GAMES as f64;
    println!("{name}: {share:.1}% of the points");
    share
}

/// Favours the middle, and most of all a move that wins.
fn informed(
    sim: &mut Sim<ConnectFour>,
    leaves: &mut [Leaf<ConnectFour>],
) -> Result<(), OutOfBudget> {
    let (game, mut dice) = (ConnectFour::default(), Dice::from_seed([0; 32]));
    for leaf in leaves {
        leaf.set_priors(|board, column| {
            let mut next = *board;
            game.apply(&mut next, column, &mut dice);
            match game.status(&next, game.turn(board)) {
                Status::Won => 1_000.0,
                _ => f32::from(4 - column.abs_diff(3)),
            }
        });
        leaf.roll_out(sim, &mut RandomRollout)?;
    }
    Ok(())
}

#[test]
fn puct_with_priors_beats_uct() {
    let puct = || plain().tree_policy(Puct::default()).evaluator(informed);
    assert!(duel("PUCT with priors", puct, plain) > 60.0);
}

#[test]
fn rave_beats_uct() {
    let cell = |board: &Board, column| u16::from(8 * column + board.height(column));
    let rave = || plain().tree_policy(Rave::default()).amaf(cell);
    assert!(duel("RAVE", rave, plain) > 57.0);
}

#[test]
fn batches_win_with_fewer_calls_of_the_evaluator() {
    let calls = [Cell::new(0), Cell::new(0)];
    let agent = |seat: usize, size, playouts| {
        let calls = &calls[seat];
        let counting = move |sim: &mut Sim<ConnectFour>, leaves: &mut [Leaf<ConnectFour>]| {
            calls.set(calls.get() + 1);
            informed(sim, leaves)
        };
        let search = plain().tree_policy(Puct::default()).evaluator(counting);
        search.batch_size(size).max_playouts(playouts)
    };
    let share = duel("batches of 8", || agent(0, 8, PLAYOUTS), || agent(1, 1, 40));
    println!("{} calls against {}", calls[0].get(), calls[1].get());
    assert!(share > 65.0 && calls[0] < calls[1]);
}

#[test]
fn transpositions_prove_a_small_board_with_a_fifth_of_the_playouts() {
    let game = ConnectFour::with_size(4, 4).unwrap();
    let board = game.after(&[1, 2, 1, 2]).unwrap();
    let playouts = |search: GraphMcts<ConnectFour>| {
        let analysis = search
            .max_playouts(u64::MAX)
            .analyse(&game, &board, 2_000_000, 0);
        assert_eq!(analysis.proven, Some(Status::Drawn));
        analysis.choices.iter().map(|it| it.visits).sum::<u64>()
    };
    let (tree, graph) = (playouts(plain()), playouts(plain().transpositions()));
    println!("a proof takes {tree} playouts in a tree, and {graph} with transpositions");
    assert!(5 * graph < tree);
}
