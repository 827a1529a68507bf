//! Duels at tic-tac-toe.

use anyhow::Result;
use mask_tree_ga::MnkGame;
use mcts::Mcts;

use super::{Options, Tally};
use crate::commands::evolution;

pub fn duel(options: &Options) -> Result<Tally> {
    super::meet(
        &MnkGame::tic_tac_toe(),
        options,
        |name| match evolution::tree_agent(name)? {
            Some(tree) => Ok(Box::new(move || Box::new(tree.clone()))),
            None => super::general_agent(name, Mcts::closed_loop),
        },
    )
}
