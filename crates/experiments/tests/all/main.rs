//! Tests of the `gameplan` command, run as a user runs it.

mod agents;
mod any_game;
mod as_saved;
mod commands;
mod evolution;
mod learning;
mod runner;
mod sokoban;
mod support;
mod thesis;
