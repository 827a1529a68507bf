//! What a search has found out about its root.

use std::cmp::Ordering;

use search_core::rand::RngExt;
use search_core::rand::seq::SliceRandom;
use search_core::{Decision, Dice, Status};

/// One action at the root.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice<Action> {
    /// The action.
    pub action: Action,
    /// The playouts that took it.
    pub visits: u64,
    /// Their mean reward for the player to move, on the evaluator's scale, or 0 without visits.
    /// A proven action has the reward of best play.
    pub mean_reward: f64,
    /// The mover's result under best play, if that is proven.
    pub proven: Option<Status>,
    /// How often to play it, in a game where others cannot see an action and a fixed choice could
    /// be exploited.
    pub probability: Option<f64>,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis<Action> {
    /// The legal actions, best first: a proven win, then the most visited, and proven losses last.
    /// Where they have a [probability](Choice::probability), the first is drawn by it.
    pub choices: Vec<Choice<Action>>,
    /// The mover's result under best play, if that is proven. With three or more players, best
    /// play is one of the ways in which each does the best for themselves.
    pub proven: Option<Status>,
    /// The memory that the search has taken.
    pub bytes: usize,
}

impl<Action: Copy + Eq> Analysis<Action> {
    /// The action to play, unless the game is over.
    pub fn best(&self) -> Option<Action> {
        self.choices.first().map(|choice| choice.action)
    }

    pub(crate) fn decision(&self) -> Decision<Action> {
        self.best().map_or(Decision::Resign, Decision::Play)
    }

    /// Sorts the choices, and breaks ties by chance.
    pub(crate) fn rank(&mut self, dice: &mut Dice) {
        self.choices.shuffle(dice);
        // Once the root is proven, exact rewards say more than visits.
        let exact = |choice: &Choice<Action>| match (self.proven, choice.proven) {
            (Some(_), Some(_)) => choice.mean_reward,
            _ => 0.0,
        };
        self.choices.sort_by(|a, b| {
            (preference(b.proven).cmp(&preference(a.proven)))
                .then(exact(b).total_cmp(&exact(a)))
                .then(b.visits.cmp(&a.visits))
                .then(b.mean_reward.total_cmp(&a.mean_reward))
        });
        let shares = self.choices.iter().filter_map(|choice| choice.probability);
        if shares.clone().count() == self.choices.len()
            && let Some(drawn) = draw_index(shares, dice)
        {
            self.choices[..=drawn].rotate_right(1);
        }
    }

    /// Adds what another tree found out about the same root.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.proven = self.proven.or(other.proven);
        self.bytes += other.bytes;
        let [own_visits, other_visits] =
            [&*self, other].map(|it| it.choices.iter().map(|it| it.visits).sum::<u64>());
        let other_share = other_visits as f64 / (own_visits + other_visits).max(1) as f64;
        for choice in &mut self.choices {
            let same = other.choices.iter().find(|it| it.action == choice.action);
            let Some(same) = same else { continue };
            choice.visits += same.visits;
            choice.probability = match (choice.probability, same.probability) {
                (Some(own), Some(other)) => Some(own + (other - own) * other_share),
                (own, other) => own.or(other),
            };
            if same.proven.is_some() {
                (choice.proven, choice.mean_reward) = (same.proven, same.mean_reward);
            } else if choice.proven.is_none() {
                let weight = same.visits as f64 / choice.visits.max(1) as f64;
                choice.mean_reward += (same.mean_reward - choice.mean_reward) * weight;
            }
        }
    }
}

/// A proven draw may be better or worse than an open game, so the visits decide between those.
pub(crate) fn preference(proven: Option<Status>) -> Ordering {
    match proven {
        Some(Status::Won) => Ordering::Greater,
        Some(Status::Lost) => Ordering::Less,
        _ => Ordering::Equal,
    }
}

/// The index of one of the `weights`, each as likely as it is large.
pub(crate) fn draw_index(
    weights: impl Iterator<Item = f64> + Clone,
    dice: &mut Dice,
) -> Option<usize> {
    let mut left = dice.random::<f64>() * weights.clone().sum::<f64>();
    let mut drawn = None;
    for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        drawn = Some(index);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}
