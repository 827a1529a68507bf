use std::collections::HashSet;
use std::num::NonZeroUsize;

use mcts::{Analysis, Arm, ArmId, Board, ConnectFour, Mcts, Rollout, TreePolicy};
use search_core::{Agent, Budget, Dice, Episode, Game, RandomAgent, Sim, Simulator, Status};

const BOTH: [fn() -> Mcts<ConnectFour>; 2] = [Mcts::open_loop, Mcts::closed_loop];
const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

fn visits(analysis: &Analysis<u8>) -> u64 {
    analysis.choices.iter().map(|choice| choice.visits).sum()
}

fn opening<P: TreePolicy, R: Rollout<ConnectFour>>(
    mut search: Mcts<ConnectFour, P, R>,
    seed: u64,
) -> Analysis<u8> {
    search.analyse(&ConnectFour::default(), &Board::default(), 2_000, seed)
}

#[test]
fn a_seed_fixes_the_result() {
    for search in BOTH {
        assert_eq!(opening(search(), 1), opening(search(), 1));
        assert_ne!(opening(search(), 1), opening(search(), 2));
    }
}

#[test]
fn the_first_action_tried_is_random() {
    let first = |seed| opening(Mcts::closed_loop().max_playouts(1), seed).best();
    assert_eq!((0..100).map(first).collect::<HashSet<_>>().len(), 7);
}

#[test]
fn reuse_keeps_the_visits_below_the_actions_played() {
    let game = ConnectFour::default();
    for (search, reuses) in BOTH.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut search = search().max_playouts(1_000).reuse_tree(reuses);
        let mut simulator = Simulator::new(&game, Budget::unlimited(), 0);
        let best = search
            .search(&Board::default(), &mut simulator.next_tick())
            .choices[0];
        search.watch(0, best.action);
        let next = search.search(
            &game.after(&[best.action]).unwrap(),
            &mut simulator.next_tick(),
        );
        assert_eq!(
            visits(&next),
            1_000 + if reuses { best.visits - 1 } else { 0 }
        );
    }
}

#[test]
fn the_memory_limit_holds_and_playouts_go_on() {
    for search in BOTH {
        let (free, capped) = (
            opening(search(), 0),
            opening(search().memory_limit(10_000), 0),
        );
        assert!(free.bytes > 100_000 && capped.bytes <= 10_000 && visits(&capped) == 2_000);
        assert_eq!(visits(&opening(search().memory_limit(0), 0)), 2_000);
    }
}

#[test]
fn old_trees_make_room_for_new_ones() {
    for search in BOTH {
        let mut search = search();
        let mut bytes = (0..30).map(|seed| {
            search
                .analyse(&ConnectFour::default(), &Board::default(), 2_000, seed)
                .bytes
        });
        let first = bytes.next().unwrap();
        assert!(bytes.all(|bytes| bytes < 2 * first));
    }
}

#[test]
fn threads_share_the_playouts_and_the_steps_and_repeat() {
    let game = ConnectFour::default();
    let analyse = || {
        Mcts::open_loop()
            .threads(THREE)
            .analyse(&game, &Board::default(), 10_000, 5)
    };
    assert_eq!(
        (visits(&analyse()), analyse().best(), analyse()),
        (10_000, Some(3), analyse())
    );

    let play = || {
        let mut search = Mcts::open_loop().threads(THREE);
        Episode::new(&game)
            .play_all(&mut [&mut search, &mut RandomAgent])
            .unwrap()
    };
    let record = play();
    let moves = record.actions.len().div_ceil(2) as u64;
    assert_eq!(
        (record.seats[0].status, record.seats[0].simulations),
        (Status::Won, 24_000 + 1_000 * moves)
    );
    assert_eq!(record.actions, play().actions);
}

#[test]
fn any_budget_gives_a_legal_move() {
    let game = ConnectFour::default();
    for steps in [0, 1, 5] {
        let [mut open, mut closed] = BOTH.map(|search| search());
        let record = Episode::new(&game)
            .budget(Budget::steps(steps))
            .play_all(&mut [&mut open, &mut closed]);
        assert!(game.status(&record.unwrap().state, 0).is_over());
    }
}

struct Leftmost;

impl TreePolicy for Leftmost {
    fn choose(
        &mut self,
        mut arms: impl Iterator<Item = Arm> + Clone,
        _: &mut Dice,
    ) -> Option<ArmId> {
        arms.next().map(|arm| arm.id)
    }
}

impl Rollout<ConnectFour> for Leftmost {
    fn choose(&mut self, _: &mut Sim<'_, ConnectFour>, _: &Board, actions: &[u8]) -> Option<u8> {
        actions.first().copied()
    }
}

#[test]
fn the_policy_the_rollout_and_the_depth_can_be_replaced() {
    let leftmost = || Mcts::open_loop().tree_policy(Leftmost).rollout(Leftmost);
    // Filling the columns from the left, the first player completes the bottom row in move 19.
    for (depth, reward) in [(19, 1e7 + 1.0), (18, 0.0)] {
        let best = opening(leftmost().max_depth(depth), 0).choices[0];
        assert_eq!(
            (best.action, best.visits, best.mean_reward),
            (0, 2_000, reward)
        );
    }
    let judged_at_once = opening(leftmost().rollout_length(0).max_playouts(18), 0);
    assert_eq!(judged_at_once.choices[0].mean_reward, 0.0);
}
