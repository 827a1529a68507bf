//! What every reader of users' files needs: text as people save it, and messages that name a
//! file, a line and a cause.

mod error;
mod source;
mod width;

pub use error::{Error, ErrorKind, Place, Warning, quoted, suggestion};
pub use source::Source;
pub use width::fold_width;
