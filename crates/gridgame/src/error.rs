//! The messages of the readers.

pub use search_core::input::{Error, ErrorKind, Warning};
pub(crate) use search_core::input::{Place, quoted, suggestion};

/// Past this many for one file, a reader looks for no more unknown names. Nobody would read them.
pub(crate) const MAX_WARNINGS: usize = 500;
