//! The games that the commands know by name.

pub mod daifugo;
pub mod vgdl;
