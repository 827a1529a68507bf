//! Learns a rule from examples.

fn main() {}
