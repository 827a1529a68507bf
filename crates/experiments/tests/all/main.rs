//! Tests of the `gameplan` command, run as a user runs it.

mod any_game;
mod as_saved;
mod commands;
mod evolution;
mod learning;
mod support;
mod thesis;
