//! Speed of the rule learners.

fn main() {}
