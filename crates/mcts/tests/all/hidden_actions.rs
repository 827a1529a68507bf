//! Simultaneous moves and private actions.

use std::num::NonZeroUsize;

use mcts::{Analysis, Mcts};
use search_core::conformance::check_game;
use search_core::rand::RngExt;
use search_core::{Agent, Budget, Decision, Dice, Episode, Game, Player, Sim, Status};

/// Rock-paper-scissors, in which the winner takes the stake of the winning hand.
#[derive(Clone, Copy)]
struct Hands {
    stakes: [f64; 3],
    /// Whether the first hand stays secret for good, and not only for the tick.
    is_private: bool,
    /// What the first player may take instead of playing, in an open turn before the hands.
    offer: Option<f64>,
}

const FAIR: Hands = Hands {
    stakes: [1.0; 3],
    is_private: false,
    offer: None,
};
const ACCEPT: u8 = 3;
const DECLINE: u8 = 4;

impl Hands {
    fn hands<'a>(&self, played: &'a [u8]) -> Option<&'a [u8]> {
        match played {
            _ if self.offer.is_none() => Some(played),
            [DECLINE, hands @ ..] => Some(hands),
            _ => None,
        }
    }
}

impl Game for Hands {
    type State = Vec<u8>;
    type Action = u8;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }
    fn start(&self, _: &mut Dice) -> Vec<u8> {
        Vec::new()
    }
    fn turn(&self, played: &Vec<u8>) -> Player {
        self.hands(played).map_or(0, |hands| hands.len() % 2)
    }
    fn actions(&self, played: &Vec<u8>, out: &mut Vec<u8>) {
        out.extend(if self.hands(played).is_some() {
            0..3
        } else {
            ACCEPT..DECLINE + 1
        });
    }
    fn apply(&self, played: &mut Vec<u8>, action: u8, _: &mut Dice) {
        played.push(action);
    }
    fn status(&self, played: &Vec<u8>, _: Player) -> Status {
        // The score alone tells the result.
        match (&played[..], self.hands(played)) {
            ([ACCEPT], _) | (_, Some([_, _])) => Status::Drawn,
            _ => Status::Playing,
        }
    }
    fn score(&self, played: &Vec<u8>, player: Player) -> f64 {
        let first = match (&played[..], self.hands(played)) {
            ([ACCEPT], _) => self.offer.unwrap(),
            (_, Some(&[a, b])) => [
                0.0,
                self.stakes[usize::from(a)],
                -self.stakes[usize::from(b)],
            ][usize::from(3 + a - b) % 3],
            _ => 0.0,
        };
        [first, -first][player]
    }
    fn resample(&self, played: &mut Vec<u8>, viewer: Player, dice: &mut Dice) {
        if viewer == 1 && matches!(self.hands(played), Some([_])) {
            *played.last_mut().unwrap() = dice.random_range(0..3);
        }
    }
    fn sees_action(&self, played: &Vec<u8>, _: u8, _: Player) -> bool {
        !(self.is_private && matches!(self.hands(played), Some([])))
    }
    fn is_simultaneous(&self, played: &Vec<u8>) -> bool {
        !self.is_private && self.hands(played).is_some()
    }
    fn pending_actions(&self, played: &Vec<u8>) -> usize {
        usize::from(!self.is_private && matches!(self.hands(played), Some([_])))
    }
    fn retract_pending(&self, played: &mut Vec<u8>) {
        played.truncate(played.len() - self.pending_actions(played));
    }
}

fn strategy(analysis: &Analysis<u8>) -> [f64; 3] {
    let choice = |hand| {
        analysis
            .choices
            .iter()
            .find(|it| it.action == hand)
            .unwrap()
    };
    [0, 1, 2].map(|hand| choice(hand).probability.unwrap())
}

fn assert_near(found: [f64; 3], expected: [f64; 3]) {
    let is_near = std::iter::zip(found, expected).all(|(a, b)| (a - b).abs() < 0.06);
    assert!(is_near, "{found:?}, not {expected:?}");
}

#[test]
fn each_seat_plays_each_hand_about_a_third_of_the_time() {
    check_game(&FAIR, 0..20).unwrap();
    let mut shares = [[0.0; 3]; 2];
    for seed in 0..600 {
        let episode = Episode::new(&FAIR)
            .seed(seed)
            .budget(Budget::steps_with_first(400, 400));
        let record = episode
            .play_all(&mut [&mut Mcts::open_loop(), &mut Mcts::closed_loop()])
            .unwrap();
        for (seat, &hand) in record.actions.iter().enumerate() {
            shares[seat][usize::from(hand)] += 1.0 / 600.0;
        }
    }
    shares
        .into_iter()
        .for_each(|it| assert_near(it, [1.0 / 3.0; 3]));
}

#[test]
fn unequal_stakes_give_the_equilibrium_in_both_seats() {
    // Each hand is as likely as the stake that the other two play for.
    let game = Hands {
        stakes: [2.0, 1.0, 1.0],
        ..FAIR
    };
    let equilibrium = [0.25, 0.5, 0.25];
    for played in [vec![], vec![0], vec![2]] {
        let analysis = Mcts::open_loop().analyse(&game, &played, 100_000, 1);
        assert_near(strategy(&analysis), equilibrium);
    }
    let private = Hands {
        is_private: true,
        ..game
    };
    check_game(&private, 0..20).unwrap();
    assert_near(
        strategy(&Mcts::open_loop().analyse(&private, &vec![], 100_000, 1)),
        equilibrium,
    );

    let mut threads = Mcts::open_loop().threads(NonZeroUsize::new(2).unwrap());
    let shares = strategy(&threads.analyse(&game, &vec![], 200_000, 1));
    assert_near(shares, equilibrium);
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn hidden_actions_further_down_are_valued_fairly() {
    // The hands are worth 0. One tree would let the second player see the first, and value them at -1.
    for is_private in [false, true] {
        for (offer, best) in [(-0.4, DECLINE), (0.4, ACCEPT)] {
            let game = Hands {
                offer: Some(offer),
                is_private,
                ..FAIR
            };
            let analysis = Mcts::open_loop().analyse(&game, &vec![], 20_000, 2);
            let share = analysis
                .choices
                .iter()
                .find(|it| it.action == best)
                .unwrap()
                .probability;
            assert!(share.unwrap() > 0.95, "{analysis:?}");
        }
    }
}

#[test]
fn the_second_seat_cannot_answer_the_first() {
    struct Rock;
    impl Agent<Hands> for Rock {
        fn act(&mut self, _: &Vec<u8>, _: &mut Sim<'_, Hands>) -> Decision<u8> {
            Decision::Play(0)
        }
    }
    let wins = (0..300).filter(|&seed| {
        let episode = Episode::new(&FAIR)
            .seed(seed)
            .budget(Budget::steps_with_first(200, 200));
        let record = episode
            .play_all(&mut [&mut Rock, &mut Mcts::open_loop()])
            .unwrap();
        record.seats[1].score > 0.0
    });
    assert!((75..=125).contains(&wins.count()));
}
