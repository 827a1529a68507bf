//! Tests of `mcts` through its public interface.

mod baselines;
mod exhaustive;
mod games;
mod grid;
mod hidden_actions;
mod planner;
mod settings;
mod uncertainty;
