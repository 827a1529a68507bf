//! The agents that GVGAI papers compare with.

use gridgame::{GridGame, Rules, Source};
use mcts::ConnectFour;
use mcts::baselines::{Olets, OneStepLookAhead, RandomSearch, Rhea};
use search_core::{Agent, Budget, Decision, Episode, Game, RandomAgent, Simulator, Status};

fn baselines<G: Game + 'static>() -> [Box<dyn Agent<G>>; 5] {
    [
        Box::new(OneStepLookAhead::default()),
        Box::new(RandomSearch::default()),
        Box::new(Rhea::default()),
        Box::new(Rhea::default().shift_buffer(true)),
        Box::new(Olets::default()),
    ]
}

/// A step into a pit loses, and the flag wins.
fn ledge() -> GridGame {
    let rules = "BasicGame
    SpriteSet
        pit > Immovable
        flag > Immovable
        avatar > MovingAvatar
    LevelMapping
        p > pit
        f > flag
        A > avatar
    InteractionSet
        avatar wall > stepBack
        avatar pit > killSprite
        flag avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=avatar limit=0 win=False
        SpriteCounter stype=flag limit=0 win=True
";
    let rules = Rules::parse(&Source::new("ledge", rules)).unwrap();
    GridGame::new(&rules, &Source::new("level", "wpppppw\nwA...fw\nwwwwwww\n")).unwrap()
}

#[test]
fn each_walks_a_ledge_to_the_flag_within_its_budget() {
    let game = ledge();
    for seed in 0..5 {
        for (index, mut agent) in baselines().into_iter().enumerate() {
            let episode = Episode::new(&game)
                .seed(seed)
                .budget(Budget::steps_with_first(2_000, 2_000));
            let record = episode.play(&mut agent).unwrap();
            assert_eq!(
                record.seats[0].status,
                Status::Won,
                "agent {index}, seed {seed}"
            );
            assert!(record.seats[0].simulations <= 2_000 * record.actions.len() as u64);
        }
    }
}

#[test]
fn each_beats_a_random_player_at_connect_four_from_either_seat() {
    let game = ConnectFour::default();
    for index in 0..5 {
        let is_won = |&seed: &u64| {
            let (seat, agents) = (seed as usize % 2, &mut baselines());
            let mut seats: [&mut dyn Agent<_>; 2] = [&mut agents[index], &mut RandomAgent];
            seats.swap(0, seat);
            let episode = Episode::new(&game)
                .seed(seed)
                .budget(Budget::steps_with_first(500, 500));
            episode.play_all(&mut seats).unwrap().seats[seat].status == Status::Won
        };
        let wins = (0..100).filter(is_won).count();
        assert!(wins >= 66, "agent {index} won {wins} of 100");
    }
}

#[test]
fn each_takes_a_win_at_once() {
    let game = ConnectFour::default();
    let board = game.after(&[0, 6, 0, 6, 0, 5]).unwrap();
    for (index, mut agent) in baselines().into_iter().enumerate() {
        let mut simulator = Simulator::new(&game, Budget::steps_with_first(2_000, 2_000), 0);
        let decision = agent.act(&board, &mut simulator.next_tick());
        assert!(matches!(decision, Decision::Play(0)), "agent {index}");
    }
}

#[test]
fn each_plays_a_legal_action_without_a_budget_and_explains_its_choice_with_one() {
    let game = ConnectFour::default();
    let board = game.after(&[0; 6]).unwrap();
    for steps in [0, 1, 300] {
        for mut agent in baselines() {
            let mut simulator = Simulator::new(&game, Budget::steps_with_first(steps, steps), 0);
            let Decision::Play(column) = agent.act(&board, &mut simulator.next_tick()) else {
                panic!("no action under {steps} steps");
            };
            assert!((1..7).contains(&column));
            let explanation = agent.explain();
            assert!(steps < 300 || explanation.nodes > Some(0));
            assert!(explanation.best_line.first().is_none_or(|&it| it == column));
        }
    }
}
