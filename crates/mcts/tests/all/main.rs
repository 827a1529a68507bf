//! Tests of `mcts` through its public interface.

mod exhaustive;
mod games;
mod settings;
mod uncertainty;
