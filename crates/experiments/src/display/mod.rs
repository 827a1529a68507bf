//! Shows grid games to people: in a terminal, or as a GIF.

mod film;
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
