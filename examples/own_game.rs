//! Your own game with `mcts`: Pig, a dice game for two.
//!
//! Roll as often as you dare, and then bank the sum. A one loses the turn and all that is at stake.
//!
//! Run it with `cargo run --example own_game`.

use std::error::Error;

use mcts::Mcts;
use mcts::search_core::rand::RngExt;
use mcts::search_core::{Dice, Episode, Game, Player, RandomAgent, Status, conformance};

const GOAL: u32 = 30;
const GAMES: u64 = 40;

struct Pig;

#[derive(Clone, Debug, Default, PartialEq)]
struct Table {
    banked: [u32; 2],
    at_stake: u32,
    turn: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Roll,
    Bank,
}

impl Game for Pig {
    type State = Table;
    type Action = Choice;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut Dice) -> Table {
        Table::default()
    }

    fn turn(&self, table: &Table) -> Player {
        table.turn
    }

    fn actions(&self, table: &Table, out: &mut Vec<Choice>) {
        out.push(Choice::Roll);
        out.extend((table.at_stake > 0).then_some(Choice::Bank));
    }

    fn apply(&self, table: &mut Table, choice: Choice, dice: &mut Dice) {
        if choice == Choice::Bank {
            table.banked[table.turn] += table.at_stake;
        } else if let pips @ 2.. = dice.random_range(1..=6) {
            table.at_stake += pips;
            return;
        }
        (table.at_stake, table.turn) = (0, 1 - table.turn);
    }

    fn status(&self, table: &Table, player: Player) -> Status {
        match table.banked.iter().position(|&points| points >= GOAL) {
            Some(winner) if winner == player => Status::Won,
            Some(_) => Status::Lost,
            None => Status::Playing,
        }
    }

    fn resample(&self, _: &mut Table, _: Player, _: &mut Dice) {} // Nothing is hidden.
}

fn main() -> Result<(), Box<dyn Error>> {
    conformance::check_game(&Pig, 0..20)?;

    // The game has chance, so the search is open loop: each playout rolls its own dice.
    for at_stake in [2, 25] {
        let table = Table {
            at_stake,
            ..Table::default()
        };
        let best = Mcts::open_loop().analyse(&Pig, &table, 20_000, 0).best();
        println!("With {at_stake} at stake: {:?}", best.ok_or("no move")?);
    }

    let mut wins = 0;
    for seed in 0..GAMES {
        let episode = Episode::new(&Pig).seed(seed);
        let record = episode.play_all(&mut [&mut RandomAgent, &mut Mcts::open_loop()])?;
        wins += u32::from(record.seats[1].status == Status::Won);
    }
    println!("MCTS won {wins} of {GAMES} simulated games against random play.");
    Ok(())
}
