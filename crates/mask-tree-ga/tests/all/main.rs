//! Tests of the public API.

mod evolution;
mod game;
mod judge;
mod naive;
mod reading;
mod trees;
