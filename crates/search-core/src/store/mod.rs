//! The memory of searches: collections, bit sets and a hash that is the same on every platform.
//!
//! The collections grow in small pieces, since one rehash or copy of a large table would take
//! longer than a 40 ms tick.

mod arena;
mod bit_set;
mod bucket_stacks;
mod priority_queue;
mod queue;
mod sharded_map;

pub use arena::Arena;
pub use bit_set::{BitSet, Words, ones};
pub(crate) use bucket_stacks::BucketStacks;
pub use priority_queue::PriorityQueue;
pub(crate) use queue::Queue;
pub use sharded_map::ShardedMap;

/// Where a search stops unless told otherwise: 400 MB, so that two fit in 1 GB.
pub const DEFAULT_MEMORY_LIMIT: usize = 400_000_000;

const CHUNK_LEN: usize = 4096;

/// SplitMix64's finaliser: each bit of the result depends on every bit of `bits`. It maps 0 to 0.
#[inline]
pub fn split_mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
