//! Tests of the `gameplan` command, run as a user runs it.

mod as_saved;
mod commands;
mod support;
mod thesis;
