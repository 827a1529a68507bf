//! What every reader of users' files needs: text as people save it, and messages that name a
//! file, a line and a cause.

mod error;
mod source;

pub use error::{Error, ErrorKind, Place, Warning};
// For this workspace's crates, and no promise to others.
#[doc(hidden)]
pub use error::{quoted, suggestion};
pub use source::Source;
