//! Tests of `mcts` through its public interface.

mod baselines;
mod exhaustive;
mod games;
mod grid;
mod hidden_actions;
mod settings;
mod uncertainty;
