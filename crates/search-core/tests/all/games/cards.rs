use search_core::rand::RngExt;
use search_core::rand::seq::SliceRandom;
use search_core::{Dice, Game, Player, Status};

/// Two players hold four of twelve cards each. The higher card takes a trick, which is worth a
/// roll of a die, and its owner leads the next.
pub struct HighCard;

#[derive(Clone, Debug, PartialEq)]
pub struct Hands {
    pub held: [Vec<u8>; 2],
    stock: Vec<u8>,
    led: Option<u8>,
    turn: Player,
    points: [u8; 2],
}

impl Game for HighCard {
    type State = Hands;
    type Action = u8;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }

    fn start(&self, dice: &mut Dice) -> Hands {
        let mut stock: Vec<u8> = (0..12).collect();
        stock.shuffle(dice);
        let held = [stock.split_off(8), stock.split_off(4)];
        Hands {
            held,
            stock,
            led: None,
            turn: 0,
            points: [0, 0],
        }
    }

    fn turn(&self, hands: &Hands) -> Player {
        hands.turn
    }

    fn actions(&self, hands: &Hands, out: &mut Vec<u8>) {
        out.extend(&hands.held[hands.turn]);
    }

    fn apply(&self, hands: &mut Hands, card: u8, dice: &mut Dice) {
        hands.held[hands.turn].retain(|&held| held != card);
        let Some(led) = hands.led.take() else {
            (hands.led, hands.turn) = (Some(card), 1 - hands.turn);
            return;
        };
        if led > card {
            hands.turn = 1 - hands.turn;
        }
        hands.points[hands.turn] += dice.random_range(1..=6);
    }

    fn status(&self, hands: &Hands, player: Player) -> Status {
        match hands.points[player].cmp(&hands.points[1 - player]) {
            _ if !hands.held[hands.turn].is_empty() => Status::Playing,
            std::cmp::Ordering::Greater => Status::Won,
            std::cmp::Ordering::Equal => Status::Drawn,
            std::cmp::Ordering::Less => Status::Lost,
        }
    }

    fn score(&self, hands: &Hands, player: Player) -> f64 {
        hands.points[player].into()
    }

    fn resample(&self, hands: &mut Hands, viewer: Player, dice: &mut Dice) {
        let stock_size = hands.stock.len();
        hands.stock.append(&mut hands.held[1 - viewer]);
        hands.stock.shuffle(dice);
        hands.held[1 - viewer] = hands.stock.split_off(stock_size);
    }
}
