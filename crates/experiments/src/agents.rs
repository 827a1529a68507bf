//! The agents that the command line knows by name.

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;
use cluster_search::{ClusterAgent, Fifo};
use gridgame::GridGame;
use search_core::{
    Agent, BreadthFirst, Budget, Episode, FixedDice, Planner, RandomAgent, Record, UniformCost,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum AgentName {
    /// Cluster Search as in the thesis, breadth first from each record score
    Cluster,
    /// Cluster Search with a single queue, by the letter of the thesis's section 5.1.4
    ClusterFifo,
    /// Breadth-first search for the shortest win
    Bfs,
    /// Uniform-cost search for the cheapest win
    Ucs,
    /// A random action in every tick
    Random,
}

impl AgentName {
    pub fn summary(self) -> String {
        let help = self
            .to_possible_value()
            .and_then(|value| value.get_help().map(ToString::to_string));
        help.unwrap_or_default()
    }

    /// Plays one episode with a new agent, which is given nothing but the game's traits.
    pub fn play(self, game: &GridGame, budget: Budget, seed: u64) -> Result<Record<GridGame>> {
        let mut agent: Box<dyn Agent<GridGame>> = match self {
            Self::Cluster => Box::new(FixedDice(ClusterAgent::new())),
            Self::ClusterFifo => Box::new(FixedDice(ClusterAgent::with_order(Fifo::default()))),
            Self::Bfs => Box::new(FixedDice(Planner::new(BreadthFirst::new()))),
            Self::Ucs => Box::new(FixedDice(Planner::new(UniformCost::new()))),
            Self::Random => Box::new(RandomAgent),
        };
        Ok(Episode::new(game)
            .budget(budget)
            .seed(seed)
            .play(&mut agent)?)
    }
}

impl fmt::Display for AgentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value()
            .map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
