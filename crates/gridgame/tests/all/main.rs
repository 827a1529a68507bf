//! Tests of `gridgame` through its public interface.

mod any_game;
mod bad_input;
mod builtin_games;
mod drawing;
mod generated;
mod java_traces;
mod limits;
mod naive;
mod observation;
mod physics;
mod properties;
mod recordings;
mod snapshots;
mod sokoban;
mod support;
mod text_forms;
mod two_players;
mod wild;
mod words;
