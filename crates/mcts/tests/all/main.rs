//! Tests of `mcts` through its public interface.

mod baselines;
mod exhaustive;
mod gains;
mod games;
mod graph;
mod grid;
mod hidden_actions;
mod planner;
mod settings;
mod uncertainty;
