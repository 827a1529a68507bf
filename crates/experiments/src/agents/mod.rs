//! The agents that the commands know by name.

pub mod builtin;
pub mod roster;
