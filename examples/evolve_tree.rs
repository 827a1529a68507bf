//! Evolves a tic-tac-toe strategy.

fn main() {}
