//! Tests of the `gameplan` command, run as a user runs it.

mod agents;
mod any_game;
mod as_saved;
mod cases;
mod check;
mod commands;
mod compare;
mod daifugo;
mod evolution;
mod fetch;
mod growth;
mod learn_cases;
mod learn_game;
mod learning;
mod registry;
mod released;
mod replay;
mod runner;
#[cfg(unix)]
mod saving;
mod sokoban;
mod support;
#[cfg(unix)]
mod terminal;
mod thesis;
