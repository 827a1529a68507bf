use std::sync::Arc;

use search_core::{
    BreadthFirst, Deterministic, Episode, FixedDice, Planner, Playthrough, RandomAgent, Status,
    StepError, conformance,
};

use crate::games::{HighCard, Roads, TicTacToe};

#[test]
fn a_seed_gives_the_game_of_the_episode_also_after_a_reset_on_another_thread() {
    let mut play = Playthrough::<HighCard, _>::with_owner(Arc::new(HighCard), 99);
    let thread = std::thread::spawn(move || {
        for seed in 0..20 {
            let episode = Episode::new(&HighCard).seed(seed);
            let record = episode
                .play_all(&mut [&mut RandomAgent, &mut RandomAgent])
                .unwrap();
            play.reset(seed);
            for &action in &record.actions {
                play.step(action).unwrap();
            }
            assert!(play.is_over() && *play.state() == record.state);
            assert_eq!(play.step(record.actions[0]), Err(StepError::Over));
        }
    });
    thread.join().unwrap();
}

#[test]
fn a_refused_step_changes_nothing_and_a_copy_goes_its_own_way() {
    let mut play = Playthrough::<TicTacToe, _>::with_owner(&TicTacToe, 0);
    play.step(4).unwrap();
    let mut copy = play.clone();
    assert_eq!(play.step(4), Err(StepError::NotAllowed));
    assert!(play.state() == copy.state());
    copy.step(0).unwrap();
    assert_eq!((play.turn(), copy.turn()), (1, 0));
}

#[test]
fn any_puzzle_can_be_played_with_fixed_dice() {
    let game = Deterministic(Roads::chain(9));
    conformance::check_puzzle(&game, 0..5).unwrap();
    let mut agent = FixedDice(Planner::new(BreadthFirst::new()));
    let record = Episode::new(&game).play(&mut agent).unwrap();
    assert_eq!(record.seats[0].status, Status::Won);
}
