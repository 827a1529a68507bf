//! Playouts a second, beside the `mcts` 0.3.0 crate.
//!
//! Both search the opening position with the same rules code, dice, exploration and random
//! rollouts. Proofs are off, because they would end our search of tic-tac-toe early.

use criterion::{Criterion, criterion_group, criterion_main};
use mask_tree_ga::{Board, MnkGame};
use mcts::{ConnectFour, Mcts};
use mcts_peer::tree_policy::UCTPolicy;
use mcts_peer::{Evaluator, GameState, MCTS, MCTSManager, SearchHandle};
use search_core::rand::{Rng, SeedableRng};
use search_core::{Dice, Game, Player};

mod cpu;

const PLAYOUTS: u64 = 10_000;
/// The peer's rewards are whole numbers, so they are doubled. It doubles its constant itself.
const PEER_EXPLORATION: f64 = std::f64::consts::SQRT_2;

trait Shared: Game<State: Sync, Action: Send + Sync, Dice = Dice> + Sync + 'static {}
impl<G: Game<State: Sync, Action: Send + Sync, Dice = Dice> + Sync + 'static> Shared for G {}

thread_local! {
    /// The peer's `make_move` has no way to be handed dice. These games never roll them.
    static UNUSED_DICE: std::cell::RefCell<Dice> = Dice::seed_from_u64(0).into();
}

/// A position as the peer wants it.
struct Position<G: Shared>(&'static G, G::State);

impl<G: Shared> Clone for Position<G> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

impl<G: Shared> GameState for Position<G> {
    type Move = G::Action;
    type Player = Player;
    type MoveList = Vec<G::Action>;

    fn current_player(&self) -> Player {
        self.0.turn(&self.1)
    }

    fn available_moves(&self) -> Vec<G::Action> {
        let mut moves = Vec::new();
        if !self.0.status(&self.1, 0).is_over() {
            self.0.actions(&self.1, &mut moves);
        }
        moves
    }

    fn make_move(&mut self, action: &G::Action) {
        UNUSED_DICE.with_borrow_mut(|dice| self.0.apply(&mut self.1, *action, dice));
    }
}

/// What the peer's rollouts reuse, so that they allocate nothing.
struct Scratch<Action>(Dice, Vec<Action>);

impl<Action> Default for Scratch<Action> {
    fn default() -> Self {
        Self(Dice::seed_from_u64(0), Vec::new())
    }
}

struct Peer<G>(std::marker::PhantomData<G>);

impl<G: Shared> MCTS for Peer<G> {
    type State = Position<G>;
    type Eval = RandomRollouts;
    type TreePolicy = UCTPolicy;
    type NodeData = ();
    type TranspositionTable = ();
    type ExtraThreadData = Scratch<G::Action>;
}

struct RandomRollouts;

impl<G: Shared> Evaluator<Peer<G>> for RandomRollouts {
    /// The first player's reward.
    type StateEvaluation = i64;

    fn evaluate_new_state(
        &self,
        Position(game, state): &Position<G>,
        moves: &Vec<G::Action>,
        handle: Option<SearchHandle<Peer<G>>>,
    ) -> (Vec<()>, i64) {
        let mut state = state.clone();
        if let Some(mut handle) = handle {
            let Scratch(dice, actions) = &mut handle.thread_data().extra_data;
            while !game.status(&state, 0).is_over() {
                actions.clear();
                game.actions(&state, actions);
                let choice = (u64::from(dice.next_u32()) * actions.len() as u64) >> 32;
                game.apply(&mut state, actions[choice as usize], dice);
            }
        }
        (vec![(); moves.len()], (2.0 * game.score(&state, 0)) as i64)
    }

    fn evaluate_existing_state(
        &self,
        _: &Position<G>,
        known: &i64,
        _: SearchHandle<Peer<G>>,
    ) -> i64 {
        *known
    }

    fn interpret_evaluation_for_player(&self, reward: &i64, player: &Player) -> i64 {
        if *player == 0 { *reward } else { 2 - reward }
    }
}

/// Both must find the `best` first move, or one of them is not really searching.
fn compare<G: Shared>(criterion: &mut Criterion, name: &str, game: G, best: G::Action) {
    let game: &'static G = Box::leak(Box::new(game));
    let opening = game.start(&mut Dice::seed_from_u64(0));
    let peer = || {
        let (root, policy) = (
            Position(game, opening.clone()),
            UCTPolicy::new(PEER_EXPLORATION),
        );
        let mut search =
            MCTSManager::new(root, Peer(Default::default()), RandomRollouts, policy, ());
        search.playout_n(PLAYOUTS);
        assert_eq!(search.best_move(), Some(best));
    };
    let ours = |search: Mcts<G>| {
        let analysis = search.prove(false).analyse(game, &opening, PLAYOUTS, 0);
        assert_eq!(analysis.best(), Some(best));
    };
    let (closed, open) = (|| ours(Mcts::closed_loop()), || ours(Mcts::open_loop()));
    let contender = |name, work| cpu::Contender {
        name,
        elements: PLAYOUTS,
        work,
    };
    let ours = [
        contender("closed loop", &closed),
        contender("open loop", &open),
    ];
    cpu::compare(criterion, name, contender("mcts 0.3.0", &peer), &ours);
}

fn games(criterion: &mut Criterion) {
    let centre = Board::TIC_TAC_TOE.cell(5).unwrap();
    compare(criterion, "tic-tac-toe", MnkGame::tic_tac_toe(), centre);
    compare(criterion, "connect four", ConnectFour::default(), 3);
}

criterion_group!(playouts, games);
criterion_main!(playouts);
