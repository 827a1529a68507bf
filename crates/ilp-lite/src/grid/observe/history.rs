//! The observations of one episode, kept as the changes from tick to tick.

use search_core::Status;
use search_core::grid::Action;

use crate::grid::frame::{Frame, Readout, Types};

/// An action, with what was seen before and after it.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    pub before: &'a Frame,
    pub action: Action,
    pub after: &'a Frame,
}

#[derive(Clone, Debug)]
struct Change {
    action: Action,
    cells: Box<[(u32, Types)]>,
    readout: Readout,
}

impl Change {
    fn apply(&self, frame: &mut Frame) {
        for &(cell, types) in &self.cells {
            frame.cells[cell as usize] = types;
        }
        frame.readout.clone_from(&self.readout);
    }
}

/// All that was seen in one episode, and the actions that were played.
#[derive(Clone, Debug)]
pub struct History {
    pub(in crate::grid) opening: Frame,
    changes: Vec<Change>,
}

impl History {
    pub(in crate::grid) fn new(opening: Frame) -> Self {
        Self {
            opening,
            changes: Vec::new(),
        }
    }

    pub(in crate::grid) fn push(&mut self, tick: Tick<'_>) {
        self.changes.push(Change {
            action: tick.action,
            cells: tick.before.changes(tick.after).collect(),
            readout: tick.after.readout.clone(),
        });
    }

    /// The number of actions.
    pub fn ticks(&self) -> usize {
        self.changes.len()
    }

    /// How the game stood at the end.
    pub fn status(&self) -> Status {
        self.last_readout().status
    }

    pub(in crate::grid) fn last_readout(&self) -> &Readout {
        self.changes
            .last()
            .map_or(&self.opening.readout, |it| &it.readout)
    }

    pub(in crate::grid) fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        self.changes.iter().map(|it| it.action)
    }

    /// Whether the same actions from the same opening led to different things.
    pub(in crate::grid) fn contradicts(&self, other: &Self) -> bool {
        let pairs = self.changes.iter().zip(&other.changes);
        self.opening == other.opening
            && pairs
                .take_while(|(a, b)| a.action == b.action)
                .any(|(a, b)| a.cells != b.cells || a.readout != b.readout)
    }

    pub(in crate::grid) fn replay(&self, mut visit: impl FnMut(Tick<'_>)) {
        let (mut before, mut after) = (self.opening.clone(), self.opening.clone());
        for change in &self.changes {
            change.apply(&mut after);
            visit(Tick {
                before: &before,
                action: change.action,
                after: &after,
            });
            change.apply(&mut before);
        }
    }
}

impl Tick<'_> {
    pub fn changes_nothing(&self) -> bool {
        let (old, new) = (&self.before.readout, &self.after.readout);
        self.before.cells == self.after.cells
            && (old.avatar, &old.held, old.score, old.status)
                == (new.avatar, &new.held, new.score, new.status)
    }
}
