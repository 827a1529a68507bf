//! The changes of a tick that no step accounts for yet.

use super::history::Tick;
use crate::grid::frame::{Type, Types};

#[derive(Clone, Copy, Debug)]
pub struct CellChange {
    pub cell: u32,
    expected: Types,
    found: Types,
}

impl CellChange {
    pub fn missing(&self) -> Types {
        self.expected & !self.found
    }

    pub fn extra(&self) -> Types {
        self.found & !self.expected
    }

    pub fn expect(&mut self, kind: Type, is_there: bool) {
        self.expected = self.expected & !(1 << kind) | Types::from(is_there) << kind;
    }

    /// Accounts for all of it, and returns what was missing and what was extra.
    pub fn settle(&mut self) -> (Types, Types) {
        let change = (self.missing(), self.extra());
        self.expected = self.found;
        change
    }
}

#[derive(Clone)]
pub struct Changes<'a> {
    tick: Tick<'a>,
    visible: Types,
    pub cells: Vec<CellChange>,
}

impl<'a> Changes<'a> {
    pub fn new(tick: Tick<'a>, ignored: Types) -> Self {
        let mut changes = Self {
            tick,
            visible: !ignored,
            cells: Vec::new(),
        };
        for (cell, _) in tick.before.changes(tick.after) {
            changes.cells.push(changes.whole(cell));
        }
        changes
    }

    /// The change in `cell` before any of it was accounted for.
    pub fn whole(&self, cell: u32) -> CellChange {
        CellChange {
            cell,
            expected: self.tick.before.cells[cell as usize] & self.visible,
            found: self.tick.after.cells[cell as usize] & self.visible,
        }
    }

    pub fn at(&mut self, cell: u32) -> &mut CellChange {
        let known = self.cells.iter().position(|it| it.cell == cell);
        let index = known.unwrap_or_else(|| {
            self.cells.push(self.whole(cell));
            self.cells.len() - 1
        });
        &mut self.cells[index]
    }

    /// The types that are missing or extra anywhere.
    pub fn types(&self) -> Types {
        let each = self.cells.iter().map(|it| it.missing() | it.extra());
        each.fold(0, |all, types| all | types)
    }
}
