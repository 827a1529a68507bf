//! Tests of `gridgame` through its public interface.

mod bad_input;
mod builtin_games;
mod generated;
mod java_traces;
mod naive;
mod observation;
mod properties;
mod snapshots;
mod sokoban;
mod support;
mod text_forms;
