//! Simultaneous moves and private actions.

use search_core::conformance::{Fault, check_game};
use search_core::rand::RngExt;
use search_core::{Agent, Decision, Dice, Episode, Game, Player, RandomAgent, Sim, Status};

/// Rock-paper-scissors as two turns, with each way to hide the first hand turned on or off.
#[derive(Clone, Copy)]
struct Hands {
    is_simultaneous: bool,
    is_private: bool,
    redraws: bool,
    retracts: bool,
}

const SIMULTANEOUS: Hands = Hands {
    is_simultaneous: true,
    is_private: false,
    redraws: true,
    retracts: true,
};
const PRIVATE: Hands = Hands {
    is_simultaneous: false,
    is_private: true,
    redraws: true,
    retracts: false,
};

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
    fn turn(&self, hands: &Vec<u8>) -> Player {
        hands.len() % 2
    }
    fn actions(&self, _: &Vec<u8>, out: &mut Vec<u8>) {
        out.extend(0..3);
    }
    fn apply(&self, hands: &mut Vec<u8>, hand: u8, _: &mut Dice) {
        hands.push(hand);
    }
    fn status(&self, hands: &Vec<u8>, player: Player) -> Status {
        if hands.len() < 2 {
            return Status::Playing;
        }
        [Status::Drawn, Status::Won, Status::Lost]
            [usize::from(3 + hands[player] - hands[1 - player]) % 3]
    }
    fn resample(&self, hands: &mut Vec<u8>, viewer: Player, dice: &mut Dice) {
        if self.redraws && hands.len() == 1 && viewer == 1 {
            hands[0] = dice.random_range(0..3);
        }
    }
    fn sees_action(&self, hands: &Vec<u8>, _: u8, _: Player) -> bool {
        !(self.is_private && hands.is_empty())
    }
    fn is_simultaneous(&self, _: &Vec<u8>) -> bool {
        self.is_simultaneous
    }
    fn pending_actions(&self, hands: &Vec<u8>) -> usize {
        usize::from(self.is_simultaneous && hands.len() == 1)
    }
    fn retract_pending(&self, hands: &mut Vec<u8>) {
        if self.retracts && self.pending_actions(hands) == 1 {
            hands.clear();
        }
    }
}

/// Beats the first hand, as it was told of it or else as the state shows it.
#[derive(Default)]
struct Cheat(Vec<(Player, u8)>);

impl Agent<Hands> for Cheat {
    fn act(&mut self, hands: &Vec<u8>, sim: &mut Sim<'_, Hands>) -> Decision<u8> {
        assert_eq!(sim.seat(), 1);
        Decision::Play((self.0.first().map_or(hands[0], |seen| seen.1) + 1) % 3)
    }
    fn watch(&mut self, player: Player, hand: u8) {
        self.0.push((player, hand));
    }
}

fn against_a_cheat(game: Hands, seed: u64) -> (Status, Vec<u8>, Vec<(Player, u8)>) {
    let mut cheat = Cheat::default();
    let episode = Episode::new(&game).seed(seed);
    let record = episode
        .play_all(&mut [&mut RandomAgent, &mut cheat])
        .unwrap();
    (record.seats[1].status, record.actions, cheat.0)
}

#[test]
fn a_cheat_wins_only_a_third_of_the_games_that_hide_the_hand() {
    let wins = |game| {
        let seeds = (0..300).filter(|&seed| against_a_cheat(game, seed).0 == Status::Won);
        seeds.count()
    };
    for game in [SIMULTANEOUS, PRIVATE] {
        assert!((75..=125).contains(&wins(game)), "{}", wins(game));
    }
    let undeclared = Hands {
        is_private: false,
        ..PRIVATE
    };
    assert_eq!(wins(undeclared), 300);
}

#[test]
fn a_simultaneous_tick_is_told_in_order_and_a_private_action_never() {
    let (_, hands, told) = against_a_cheat(SIMULTANEOUS, 1);
    assert_eq!(told, [(0, hands[0]), (1, hands[1])]);
    let (_, hands, told) = against_a_cheat(PRIVATE, 1);
    assert_eq!(told, [(1, hands[1])]);
}

#[test]
fn the_kit_finds_each_leak() {
    let fault = |game: Hands| check_game(&game, 0..5).err().map(|it| it.fault);
    let open = Hands {
        is_private: false,
        redraws: false,
        ..PRIVATE
    };
    assert_eq!([SIMULTANEOUS, PRIVATE, open].map(fault), [None; 3]);
    assert_eq!(
        fault(Hands {
            redraws: true,
            ..open
        }),
        Some(Fault::WatchRevealsHiddenAction)
    );
    for game in [SIMULTANEOUS, PRIVATE] {
        assert_eq!(
            fault(Hands {
                redraws: false,
                ..game
            }),
            Some(Fault::ResampleKeepsHiddenAction)
        );
    }
    assert_eq!(
        fault(Hands {
            retracts: false,
            ..SIMULTANEOUS
        }),
        Some(Fault::WrongPendingActions)
    );
}

/// The first player keeps a hidden card or swaps it for a new one, in plain view.
struct Swap;

impl Game for Swap {
    type State = (u8, usize);
    type Action = bool;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }
    fn start(&self, dice: &mut Dice) -> (u8, usize) {
        (dice.random_range(0..4), 0)
    }
    fn turn(&self, state: &(u8, usize)) -> Player {
        state.1 % 2
    }
    fn actions(&self, _: &(u8, usize), out: &mut Vec<bool>) {
        out.extend([false, true]);
    }
    fn apply(&self, state: &mut (u8, usize), swaps: bool, dice: &mut Dice) {
        if swaps && state.1 == 0 {
            state.0 = dice.random_range(0..4);
        }
        state.1 += 1;
    }
    fn status(&self, state: &(u8, usize), _: Player) -> Status {
        if state.1 < 2 {
            Status::Playing
        } else {
            Status::Drawn
        }
    }
    fn resample(&self, state: &mut (u8, usize), viewer: Player, dice: &mut Dice) {
        if viewer == 1 {
            state.0 = dice.random_range(0..4);
        }
    }
}

#[test]
fn an_open_action_on_a_hidden_card_is_no_leak() {
    check_game(&Swap, 0..100).unwrap();
}
