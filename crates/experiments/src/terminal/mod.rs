//! What people see and type: lines of text, and games in a terminal or as a picture.

pub mod input;
pub mod output;
pub mod pictures;
pub mod scene;
mod screen;

use std::time::Duration;

pub use screen::{Input, Screen};

/// How long a tick is shown, unless a person says otherwise.
pub const TICK: Duration = Duration::from_millis(120);
