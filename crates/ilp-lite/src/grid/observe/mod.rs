//! Turns observations into examples.

mod changes;
mod explain;
mod history;
mod live;
mod tracker;

pub use explain::Explainer;
pub use history::{History, Tick};
pub use live::LiveGame;
pub use tracker::Tracker;
