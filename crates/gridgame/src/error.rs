//! The messages of the readers.

pub use search_core::input::{Error, ErrorKind, Warning};
pub(crate) use search_core::input::{Place, quoted, suggestion};
