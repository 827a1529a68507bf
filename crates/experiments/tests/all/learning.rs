//! The commands that learn rules.
