//! Tests of `mcts` through its public interface.

mod exhaustive;
mod games;
mod grid;
mod settings;
mod uncertainty;
