//! Speed of the judge of mask trees.

fn main() {}
