//! A person at any game, who types a line for each move.

use std::cell::RefCell;

use anyhow::Result;
use search_core::{Ending, Player, Status};

use super::Setup;
use crate::Played;
use crate::commands::choice::warnings_of;
use crate::files::recording;
use crate::games::{Contestant, Match, Person, Timeline};
use crate::terminal::{input, output};

struct Typist {
    /// What the prompt calls them, if several people share the keyboard.
    seat: Option<Player>,
    opponents: usize,
    /// An episode takes no error, so one of input or output waits here.
    trouble: Result<()>,
}

pub fn play(setup: &Setup<'_>) -> Result<()> {
    let Setup { level, agent, .. } = setup;
    let is_shared = agent.is_none() && level.players() > 1;
    let typist = |seat| Typist {
        seat: is_shared.then_some(seat),
        opponents: level.players() - 1,
        trouble: Ok(()),
    };
    let typists = Vec::from_iter((0..level.players()).map(typist).map(RefCell::new));
    let mut seats = Vec::new();
    for (seat, typist) in typists.iter().enumerate() {
        seats.push(match agent {
            Some(agent) if seat != setup.seat => Contestant::Agent(agent),
            _ => {
                let whom = if is_shared {
                    format!("Seat {seat}: ")
                } else {
                    String::new()
                };
                output::print(&format!(
                    "{whom}{}, or q to give up.\n",
                    level.instructions(seat)
                ))?;
                Contestant::Person(typist)
            }
        });
    }
    let played = level.play_match(&Match {
        seats,
        is_recorded: setup.record.is_some(),
        ..Match::between(&[], setup.seed, setup.budget)
    })?;
    if let Some(agent) = agent {
        warnings_of(&played, &vec![agent; level.players()])
            .iter()
            .for_each(output::warn);
    }
    if let Some(path) = setup.record {
        recording::save(path, level, &played)?;
    }
    typists
        .into_iter()
        .try_for_each(|it| it.into_inner().trouble)?;
    let board = Timeline::of(level, setup.seed, &played)?
        .now()
        .show(setup.seat);
    let ending = if is_shared {
        ending_for_all(&played)
    } else {
        ending_for(&played, setup).into()
    };
    output::print(&format!("\n{board}{ending}\n"))
}

fn ending_for(played: &Played, setup: &Setup<'_>) -> &'static str {
    match (played.ending, played.seats[setup.seat].status) {
        (Ending::Resigned(player), _) if player == setup.seat => "You left the game.",
        (Ending::Resigned(_), _) => "The agent gives up. You win.",
        (Ending::Foul(_), _) if setup.level.kind() == "tictactoe" => {
            "The agent played on a stone, which is a foul. You win."
        }
        (Ending::Foul(_), _) => {
            "The agent made a move that is not allowed, which is a foul. You win."
        }
        (_, Status::Won) => "You win.",
        (_, Status::Lost) => "You lose.",
        (_, Status::Drawn) => "It is a draw.",
        (_, Status::Playing) => "The game has met its limit of ticks.",
    }
}

fn ending_for_all(played: &Played) -> String {
    let winners = played
        .seats
        .iter()
        .enumerate()
        .filter(|(_, it)| it.status == Status::Won);
    match (
        played.ending,
        &Vec::from_iter(winners.map(|(seat, _)| format!("Seat {seat} wins.")))[..],
    ) {
        (Ending::Resigned(seat), _) => format!("Seat {seat} left the game."),
        (_, []) => "Nobody wins.".into(),
        (_, winners) => winners.join(" "),
    }
}

impl Typist {
    /// The next line that is not empty.
    fn ask(&self, picture: &dyn Fn() -> String, refusal: Option<&str>) -> Result<Option<String>> {
        let prompt = self
            .seat
            .map_or("Your move:".into(), |seat| format!("Seat {seat}'s move:"));
        output::print(&match refusal {
            Some(refusal) => format!("{refusal} {prompt}\n"),
            None => format!("\n{}{prompt}\n", picture()),
        })?;
        loop {
            match input::ask("")?.filter(|_| !output::is_closed()) {
                Some(line) if line.is_empty() => {}
                line => return Ok(line),
            }
        }
    }
}

impl Person for Typist {
    fn choose(&mut self, picture: &dyn Fn() -> String, refusal: Option<&str>) -> Option<String> {
        self.trouble.as_ref().ok()?;
        self.ask(picture, refusal).unwrap_or_else(|error| {
            self.trouble = Err(error);
            None
        })
    }

    fn watch(&mut self, player: Player, action: &str) {
        if self.seat.is_none() && self.trouble.is_ok() {
            let who = if self.opponents == 1 {
                "The agent".into()
            } else {
                format!("Seat {player}")
            };
            self.trouble = output::print(&format!("{who} plays {action}.\n"));
        }
    }
}
