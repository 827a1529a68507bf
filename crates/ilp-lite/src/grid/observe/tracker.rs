//! What one frame does not show: the heading of each sliding object, and which sprites are new.

use crate::grid::frame::{Frame, Past, Sprite};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tracker {
    /// The objects that are known to be on their way, by cell and type.
    pub sliders: Vec<Sprite>,
    pub avatar_past: Past,
    /// An object has been pushed off the grid, where the game may still count it.
    pub has_lost_sight: bool,
}

impl Tracker {
    pub fn avatar(&self, frame: &Frame) -> Option<Sprite> {
        let past = self.avatar_past;
        frame.readout.avatar.map(|avatar| Sprite { past, ..avatar })
    }
}
