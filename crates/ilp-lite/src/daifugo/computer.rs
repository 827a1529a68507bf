//! Players: simulated people, and the computer that knows only a rulebook.

use search_core::input::Error;
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Agent, Decision, Dice, Game, Sim};

use super::cards::{Move, Play};
use super::game::{Daifugo, Table};
use super::log::Log;
use super::paper::Relearner;
use super::rulebook::Rulebook;
use super::rules::Rules;

/// How a simulated player chooses among its legal plays. It passes only when it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Habit {
    /// Each has the same chance.
    Random,
    /// One of the weakest, with as many cards as it can.
    Weakest,
}

impl Habit {
    /// The move of the player whose turn it is.
    pub fn choose(self, rules: &Rules, table: &Table, dice: &mut Dice) -> Move {
        let mut plays = Vec::from_iter(rules.plays(table.top(), table.hand(table.turn())));
        if self == Self::Weakest {
            let first = plays.iter().copied().map(order_of_scanning).min();
            plays.retain(|&play| Some(order_of_scanning(play)) == first);
        }
        plays
            .choose(dice)
            .map_or(Move::Pass, |&play| Move::Play(play))
    }
}

fn order_of_scanning(play: Play) -> (usize, std::cmp::Reverse<usize>) {
    (play.strength(), std::cmp::Reverse(play.count()))
}

impl Daifugo {
    /// Plays `games` between players of one habit, and gives a log of each.
    pub fn simulate(&self, habit: Habit, games: usize, seed: u64) -> Vec<Log> {
        let dice = &mut Dice::seed_from_u64(seed);
        let play = |_| {
            let (mut table, mut tricks) = (self.start(dice), Vec::new());
            while !self.status(&table, 0).is_over() {
                let mut trick = Vec::new();
                while trick.is_empty() || table.top().is_some() && !self.status(&table, 0).is_over()
                {
                    let chosen = habit.choose(self.rules(), &table, dice);
                    self.apply(&mut table, chosen, dice);
                    trick.push(chosen);
                }
                tricks.push(trick);
            }
            Log::from_tricks(tricks)
        };
        (0..games).map(play).collect()
    }
}

/// The paper's computer player. It scans its hand from the weakest card, and plays the first that
/// it takes to be allowed. It never asks the real game, so wrong rules make it foul.
#[derive(Clone)]
pub struct Computer {
    rules: Rules,
    relearner: Option<Box<Relearner>>,
}

impl Computer {
    /// The direct way: a play is allowed if the rulebook's program proves it.
    pub fn proving(rulebook: &Rulebook) -> Self {
        Self {
            rules: rulebook.rules().clone(),
            relearner: None,
        }
    }

    /// The paper's way: a card is allowed if Progol, given it ahead of the moves that the rulebook
    /// was learned from, writes the same rule as without it. Cards played together are proved.
    ///
    /// # Errors
    /// The rulebook lists no moves.
    pub fn relearning(rulebook: &Rulebook) -> Result<Self, Error> {
        Ok(Self {
            relearner: Some(Box::new(rulebook.relearner()?)),
            ..Self::proving(rulebook)
        })
    }

    /// The move of the player whose turn it is. It reads only that hand and the top play.
    pub fn choose(&mut self, table: &Table) -> Move {
        let mut plays = Vec::from_iter(self.rules.plays(None, table.hand(table.turn())));
        plays.sort_by_key(|&play| order_of_scanning(play));
        let is_allowed = |&play: &Play| match (
            &mut self.relearner,
            table.top().and_then(Play::single),
            play.single(),
        ) {
            (Some(relearner), Some(top), Some(card)) => relearner.keeps_the_rule(top, card),
            _ => self.rules.allows(table.top(), play),
        };
        plays
            .into_iter()
            .find(is_allowed)
            .map_or(Move::Pass, Move::Play)
    }
}

impl Agent<Daifugo> for Computer {
    fn act(&mut self, table: &Table, _: &mut Sim<'_, Daifugo>) -> Decision<Move> {
        Decision::Play(self.choose(table))
    }
}

impl std::fmt::Debug for Computer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Computer")
            .field("rules", &self.rules)
            .field("relearns", &self.relearner.is_some())
            .finish()
    }
}
