//! What people see and type: lines of text, and games in a terminal or as a picture.

mod film;
pub mod input;
pub mod output;
mod scene;
mod screen;
mod timeline;

use std::time::Duration;

pub use film::film;
pub use scene::Scene;
pub use screen::{Input, Screen};
pub use timeline::Timeline;

/// How long a tick is shown, unless a person says otherwise.
pub const TICK: Duration = Duration::from_millis(120);
