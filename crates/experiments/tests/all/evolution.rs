//! The commands that evolve and judge strategies.
