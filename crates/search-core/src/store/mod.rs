//! Collections that grow in small pieces. One rehash or copy of a large table would take longer
//! than a 40 ms tick.

mod arena;
mod bucket_stacks;
mod priority_queue;
mod queue;
mod sharded_map;

pub use arena::Arena;
pub(crate) use bucket_stacks::BucketStacks;
pub use priority_queue::PriorityQueue;
pub(crate) use queue::Queue;
pub use sharded_map::ShardedMap;

/// Where a search stops unless told otherwise: 400 MB, so that two fit in 1 GB.
pub const DEFAULT_MEMORY_LIMIT: usize = 400_000_000;

const CHUNK_LEN: usize = 4096;
