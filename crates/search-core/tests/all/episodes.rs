use search_core::rand::SeedableRng;
use search_core::{
    Agent, BreadthFirst, Budget, Decision, Dice, Ending, Episode, Game, Planner, Player,
    RandomAgent, Sim, Status,
};

use crate::games::{Hands, HighCard, Roads, TicTacToe};

/// Plays the action whose random playouts score best, in any game.
struct Playouts;

impl<G: Game> Agent<G> for Playouts {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let (me, mut actions) = (sim.turn(state), Vec::new());
        sim.actions(state, &mut actions);
        let mut totals = vec![0.0; actions.len()];
        'thinking: loop {
            let mut round = totals.clone();
            for (total, &first) in round.iter_mut().zip(&actions) {
                let mut state = state.clone();
                sim.resample(&mut state, me);
                let mut next = Decision::Play(first);
                while let (Decision::Play(action), Status::Playing) = (next, sim.status(&state, me))
                {
                    if sim.apply(&mut state, action).is_err() {
                        break 'thinking;
                    }
                    next = RandomAgent.act(&state, sim);
                }
                *total += sim.score(&state, me) - sim.score(&state, 1 - me);
            }
            totals = round;
        }
        let best = (0..actions.len()).max_by(|&a, &b| totals[a].total_cmp(&totals[b]));
        Decision::Play(actions[best.unwrap()])
    }
}

struct Always<A>(Decision<A>);

impl<G: Game> Agent<G> for Always<G::Action> {
    fn act(&mut self, _: &G::State, _: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.0
    }
}

fn lead_over_random<G: Game>(game: &G, games: u64) -> i32 {
    let result = |seed| {
        let episode = Episode::new(game)
            .seed(seed)
            .budget(Budget::steps_with_first(500, 500));
        let record = episode
            .play_all(&mut [&mut RandomAgent, &mut Playouts])
            .unwrap();
        assert_eq!(record.ending, Ending::Finished);
        assert_eq!(record.seats[0].simulations, 0);
        i32::from(record.seats[1].status == Status::Won)
            - i32::from(record.seats[0].status == Status::Won)
    };
    (0..games).map(result).sum()
}

#[test]
fn one_agent_beats_random_play_at_a_board_game_and_a_card_game() {
    assert!(lead_over_random(&TicTacToe, 100) > 60);
    assert!(lead_over_random(&HighCard, 600) > 40);
}

#[test]
fn a_seed_fixes_the_episode() {
    let play = |seed| {
        let episode = Episode::new(&HighCard).seed(seed);
        let record = episode
            .play_all(&mut [&mut Playouts, &mut RandomAgent])
            .unwrap();
        (record.actions, record.seats)
    };
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn an_agent_sees_its_own_hand_but_not_its_opponents() {
    struct Spy(Option<Hands>);
    impl Agent<HighCard> for Spy {
        fn act(&mut self, hands: &Hands, _: &mut Sim<'_, HighCard>) -> Decision<u8> {
            self.0 = Some(hands.clone());
            Decision::Resign
        }
    }
    let mut lucky_guesses = 0;
    for seed in 0..50 {
        let mut spy = Spy(None);
        Episode::new(&HighCard)
            .seed(seed)
            .play_all(&mut [&mut spy, &mut RandomAgent])
            .unwrap();
        let (seen, dealt) = (
            spy.0.unwrap(),
            HighCard.start(&mut Dice::seed_from_u64(seed)),
        );
        assert_eq!(seen.held[0], dealt.held[0]);
        lucky_guesses += u32::from(seen.held[1].iter().all(|card| dealt.held[1].contains(card)));
    }
    assert!(lucky_guesses < 5, "{lucky_guesses}");
}

#[test]
fn a_foul_or_a_resignation_loses() {
    for (decision, ending) in [
        (Decision::Play(4), Ending::Foul(1)),
        (Decision::Resign, Ending::Resigned(1)),
    ] {
        let (mut centre, mut other) = (Always(Decision::Play(4)), Always(decision));
        let record = Episode::new(&TicTacToe)
            .play_all(&mut [&mut centre, &mut other])
            .unwrap();
        assert_eq!((record.ending, record.actions), (ending, vec![4]));
        assert_eq!(
            [record.seats[0].status, record.seats[1].status],
            [Status::Won, Status::Lost]
        );
    }
}

#[test]
fn thinking_cannot_stall_an_opponent_and_everyone_watches() {
    struct Watcher(Vec<(Player, u8)>);
    impl Agent<TicTacToe> for Watcher {
        fn act(&mut self, _: &[u16; 2], _: &mut Sim<'_, TicTacToe>) -> Decision<u8> {
            Decision::Think
        }
        fn watch(&mut self, player: Player, action: u8) {
            self.0.push((player, action));
        }
    }
    let mut watcher = Watcher(Vec::new());
    let episode = Episode::new(&TicTacToe).max_ticks(3);
    let record = episode
        .play_all(&mut [&mut watcher, &mut Always(Decision::Think)])
        .unwrap();
    assert_eq!(record.ending, Ending::TickLimit);
    assert_eq!(watcher.0, [(0, 0), (1, 1), (0, 2)]);
}

#[test]
fn each_player_needs_an_agent() {
    let error = Episode::new(&TicTacToe)
        .play(&mut RandomAgent)
        .err()
        .unwrap();
    assert_eq!((error.players, error.agents), (2, 1));
}

fn plan_slowly(time_limit: u32) -> search_core::Record<Roads> {
    let game = Roads {
        time_limit,
        ..Roads::chain(5)
    };
    let episode = Episode::new(&game).budget(Budget::steps_with_first(3, 3));
    episode
        .play(&mut Planner::new(BreadthFirst::new()))
        .unwrap()
}

#[test]
fn a_planner_idles_while_it_thinks_and_then_plays() {
    let record = plan_slowly(7);
    assert_eq!(
        record.actions,
        [None, None, Some(0), Some(1), Some(2), Some(3), Some(4)]
    );
    assert_eq!(
        (record.seats[0].status, record.seats[0].simulations),
        (Status::Won, 9)
    );
}

#[test]
fn a_planner_resigns_when_its_plan_no_longer_fits() {
    assert_eq!(plan_slowly(6).ending, Ending::Resigned(0));
}
