//! The shared bit set, by its short name.

pub use search_core::store::{BitSet as Bits, ones};
