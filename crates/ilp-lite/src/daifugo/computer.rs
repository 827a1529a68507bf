//! Players: simulated people, and the computer that knows only a rulebook.

use std::cmp::Reverse;

use search_core::input::Error;
use search_core::rand::SeedableRng;
use search_core::rand::seq::IndexedRandom;
use search_core::{Agent, Decision, Dice, Game, Sim};
use smallvec::SmallVec;

use super::cards::{JOKER, Move, Play};
use super::exceptions::Situation;
use super::game::{Daifugo, Table};
use super::log::Log;
use super::paper::Relearner;
use super::rulebook::Rulebook;
use super::rules::Rules;

/// How a simulated player chooses among its legal plays. It passes only when it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Habit {
    /// Each has the same chance. Under house rules it plays four of a kind whenever it can, or a
    /// revolution would hardly ever be seen.
    Random,
    /// One of the weakest, with as many cards as it can. While the order is reversed, those are the
    /// highest.
    Weakest,
}

impl Habit {
    /// The move of the player whose turn it is.
    pub fn choose(self, rules: &Rules, table: &Table, dice: &mut Dice) -> Move {
        let situation = table.situation(rules);
        let mut plays = SmallVec::<[Play; 32]>::new();
        let hand = table.hand(table.turn());
        // `collect` steps the nested iterators one item at a time, which is much slower.
        rules
            .plays_in(&situation, hand)
            .for_each(|play| plays.push(play));
        if self == Self::Weakest {
            let order = order_of_scanning(rules, &situation);
            let first = plays.iter().map(&order).min();
            plays.retain(|play| Some(order(play)) == first);
        } else if !rules.exceptions().is_empty() && plays.iter().any(is_four) {
            plays.retain(|play| is_four(play));
        }
        plays
            .choose(dice)
            .map_or(Move::Pass, |&play| Move::Play(play))
    }
}

fn is_four(play: &Play) -> bool {
    play.count() == 4 && !play.is_sequence()
}

/// Weak plays first, then those that spend no joker, then large ones.
pub(super) fn order_of_scanning(
    rules: &Rules,
    situation: &Situation,
) -> impl Fn(&Play) -> (usize, bool, Reverse<usize>) + use<> {
    let is_reversed = situation.is_reversed(rules.exceptions());
    move |play| {
        let strength = match is_reversed && !play.is_joker() {
            true => JOKER - 1 - play.strength(),
            false => play.strength(),
        };
        (strength, !play.is_natural(), Reverse(play.count()))
    }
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
    /// was learned from, writes the same rule as without it. Cards played together are proved, and
    /// so is every move under house rules, which that method cannot learn.
    ///
    /// # Errors
    /// The rulebook lists no moves.
    pub fn relearning(rulebook: &Rulebook) -> Result<Self, Error> {
        Ok(Self {
            relearner: Some(Box::new(rulebook.relearner()?)),
            ..Self::proving(rulebook)
        })
    }

    /// The move of the player whose turn it is. It reads only that hand and the cards played.
    pub fn choose(&mut self, table: &Table) -> Move {
        let mut plays = Vec::from_iter(self.rules.plays(None, table.hand(table.turn())));
        let situation = table.situation(&self.rules);
        plays.sort_by_key(order_of_scanning(&self.rules, &situation));
        let is_allowed = |&play: &Play| match (
            &mut self.relearner,
            table.top().and_then(Play::single),
            play.single(),
        ) {
            (Some(relearner), Some(top), Some(card))
                if top.max(card).strength() < JOKER && self.rules.exceptions().is_empty() =>
            {
                relearner.keeps_the_rule(top, card)
            }
            _ => self.rules.allows_in(&situation, play),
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
