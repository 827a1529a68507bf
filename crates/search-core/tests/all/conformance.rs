use std::cell::Cell;
use std::rc::Rc;

use search_core::conformance::{Fault, check_game, check_puzzle};
use search_core::rand::RngExt;
use search_core::{Dice, Game, Player, Puzzle, Status};

use crate::games::{HighCard, Roads, TicTacToe};

#[test]
fn sound_games_pass() {
    check_game(&TicTacToe, 0..50).unwrap();
    check_game(&HighCard, 0..50).unwrap();
    check_puzzle(
        &Roads {
            time_limit: 12,
            ..Roads::chain(9)
        },
        0..50,
    )
    .unwrap();
}

/// Counts to 9, with one fault built in.
struct Faulty(Fault);

#[derive(PartialEq)]
struct Count(Rc<Cell<u32>>, Fault);

impl Clone for Count {
    fn clone(&self) -> Self {
        match self.1 {
            Fault::NotRepeatable => Self(Rc::clone(&self.0), self.1),
            Fault::CopyDiffers => Self(Rc::default(), self.1),
            _ => Self(Rc::new(Cell::new(self.0.get())), self.1),
        }
    }
}

impl Game for Faulty {
    type State = Count;
    type Action = u32;
    type Dice = Dice;

    fn players(&self) -> usize {
        1 + usize::from(self.0 == Fault::EndsUnevenly)
    }

    fn start(&self, _: &mut Dice) -> Count {
        Count(Rc::default(), self.0)
    }

    fn turn(&self, _: &Count) -> Player {
        usize::from(self.0 == Fault::NoSuchPlayer)
    }

    fn actions(&self, _: &Count, out: &mut Vec<u32>) {
        match self.0 {
            Fault::NoAction => {}
            Fault::RepeatedAction => out.extend([1, 1]),
            _ => out.push(1),
        }
    }

    fn apply(&self, count: &mut Count, step: u32, dice: &mut Dice) {
        let luck = if self.0 == Fault::NotAPuzzle {
            dice.random_range(0..9)
        } else {
            0
        };
        count.0.set(count.0.get() + step + luck);
    }

    fn status(&self, count: &Count, player: Player) -> Status {
        if count.0.get() >= 9 && player == 0 {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn score(&self, count: &Count, _: Player) -> f64 {
        if self.0 == Fault::ScoreNotFinite {
            f64::NAN
        } else {
            count.0.get().into()
        }
    }

    fn resample(&self, count: &mut Count, _: Player, _: &mut Dice) {
        if self.0 == Fault::ResampleChangesWhatIsSeen {
            count.0.set(0);
        }
    }

    fn idle(&self, _: &Count) -> Option<u32> {
        (self.0 == Fault::RefusedAction).then_some(0)
    }

    fn ticks_left(&self, _: &Count) -> Option<u32> {
        (self.0 == Fault::WrongTicksLeft).then_some(5)
    }
}

impl Puzzle for Faulty {
    type Key = u32;

    fn key(&self, count: &Count) -> u32 {
        count.0.get() / if self.0 == Fault::KeyTooCoarse { 2 } else { 1 }
    }
}

#[test]
fn each_broken_promise_is_named() {
    use Fault::*;
    for fault in [
        NoSuchPlayer,
        EndsUnevenly,
        ScoreNotFinite,
        NoAction,
        RepeatedAction,
        RefusedAction,
        CopyDiffers,
        NotRepeatable,
        ResampleChangesWhatIsSeen,
        WrongTicksLeft,
    ] {
        assert_eq!(check_game(&Faulty(fault), 0..5).unwrap_err().fault, fault);
    }
    for fault in [NotAPuzzle, KeyTooCoarse] {
        check_game(&Faulty(fault), 0..5).unwrap();
        assert_eq!(check_puzzle(&Faulty(fault), 0..5).unwrap_err().fault, fault);
    }
}

#[test]
fn a_violation_shows_the_way_to_it() {
    let violation = check_game(&Faulty(Fault::CopyDiffers), 3..4).unwrap_err();
    assert_eq!(
        violation.to_string(),
        "a copy differs from its original (seed 3, after [1])"
    );
}
