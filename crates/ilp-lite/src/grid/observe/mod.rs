//! Turns observations into examples.

mod cases;
mod changes;
mod effects;
mod explain;
mod history;
mod live;
mod rows;
mod tracker;

pub use explain::Explainer;
pub use history::{History, Tick};
pub use live::LiveGame;
pub use tracker::Tracker;
