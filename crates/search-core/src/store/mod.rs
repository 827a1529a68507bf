//! The memory of searches.

// The collections grow in small pieces, since one rehash or copy of a large table would take longer
// than a 40 ms tick. They are exported for this workspace's crates, and are no promise to others.

mod arena;
mod bucket_stacks;
mod priority_queue;
mod queue;
mod sharded_map;

#[doc(hidden)]
pub use arena::Arena;
pub(crate) use bucket_stacks::BucketStacks;
#[doc(hidden)]
pub use priority_queue::PriorityQueue;
pub(crate) use queue::Queue;
#[doc(hidden)]
pub use sharded_map::ShardedMap;

/// Where a search stops unless told otherwise: 400 MB, so that two fit in 1 GB.
pub const DEFAULT_MEMORY_LIMIT: usize = 400_000_000;

const CHUNK_LEN: usize = 4096;
