//! `gameplan play --game tictactoe`: a person against an agent, a line of input a move.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail};
use mask_tree_ga::{Board, Cell, MnkGame, Position};
use mcts::Mcts;
use search_core::input::quoted;
use search_core::{Agent, Decision, Ending, Episode, Player, RandomAgent, Sim, Status};

use crate::commands::evolution;
use crate::terminal::output;

/// The rest of a longer line is passed over.
const MAX_LINE_BYTES: u64 = 256;

/// Plays one game on standard input and output.
pub fn play(opponent: &str, seat: Player, seed: u64) -> Result<()> {
    let mut opponent = agent_named(opponent)?;
    let mut person = Person {
        seat,
        trouble: Ok(()),
    };
    output::print(&format!(
        "You are {}. Type the number of an empty cell, or q to give up.\n",
        ["X", "O"][seat]
    ))?;
    let mut agents: [&mut dyn Agent<MnkGame>; 2] = [&mut person, &mut opponent];
    agents.rotate_left(seat);
    let game = MnkGame::tic_tac_toe();
    let record = Episode::new(&game).seed(seed).play_all(&mut agents)?;
    person.trouble?;
    let ending = match (record.ending, record.seats[seat].status) {
        (Ending::Resigned(player), _) if player == seat => "You left the game.",
        (Ending::Foul(_), _) => "The agent played on a stone, which is a foul. You win.",
        (_, Status::Won) => "You win.",
        (_, Status::Lost) => "You lose.",
        _ => "It is a draw.",
    };
    output::print(&format!("\n{}{ending}\n", record.state))
}

fn agent_named(name: &str) -> Result<Box<dyn Agent<MnkGame>>> {
    Ok(match evolution::tree_agent(name)? {
        Some(tree) => Box::new(tree),
        None if name.eq_ignore_ascii_case("mcts") => Box::new(Mcts::closed_loop()),
        None if name.eq_ignore_ascii_case("random") => Box::new(RandomAgent),
        None => bail!(output::bad_usage(&format!(
            "{} does not play tictactoe: use tree:FILE, mcts or random",
            quoted(name)
        ))),
    })
}

struct Person {
    seat: Player,
    /// An agent cannot return an error, so one of input or output waits here.
    trouble: Result<()>,
}

impl Agent<MnkGame> for Person {
    fn act(&mut self, position: &Position, _: &mut Sim<'_, MnkGame>) -> Decision<Cell> {
        match ask(position) {
            Ok(cell) => cell.map_or(Decision::Resign, Decision::Play),
            Err(error) => {
                self.trouble = Err(error);
                Decision::Resign
            }
        }
    }

    fn watch(&mut self, player: Player, cell: Cell) {
        if player != self.seat && self.trouble.is_ok() {
            self.trouble = output::print(&format!("The agent plays {cell}.\n"));
        }
    }
}

/// Asks until it gets an empty cell, or the person leaves.
fn ask(position: &Position) -> Result<Option<Cell>> {
    output::print(&format!("\n{position}Your move:\n"))?;
    while let Some(line) = next_line().context("cannot read standard input")? {
        let word = line
            .trim_start_matches('\u{feff}')
            .trim()
            .to_ascii_lowercase();
        let complaint = match word
            .parse()
            .ok()
            .and_then(|number| Board::TIC_TAC_TOE.cell(number))
        {
            Some(cell) if position.owner(cell).is_none() => return Ok(Some(cell)),
            Some(cell) => format!("Cell {cell} is taken."),
            None if word.is_empty() => continue,
            None if ["q", "quit", "exit"].contains(&word.as_str()) => break,
            None => format!("{} is not a cell from 1 to 9.", quoted(&word)),
        };
        output::print(&format!("{complaint} Your move:\n"))?;
    }
    Ok(None)
}

fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into()))
}
