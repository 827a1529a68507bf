//! Gathers a file's errors and warnings, so that one reading finds them all.

use crate::error::MAX_WARNINGS;
use crate::{Error, Warning};

const MAX_ERRORS: usize = 100;

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Error>,
    pub warnings: Vec<Warning>,
}

// Sprite types inherit their parents' settings, so the same fault can be found many times.
impl Report {
    /// The value, or else none, and the error is kept.
    pub fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    pub fn fail(&mut self, error: Error) {
        if !self.is_full() && !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        if self.has_room_for_warnings() && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Whether there is no point in looking for more errors.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    pub fn has_room_for_warnings(&self) -> bool {
        self.warnings.len() < MAX_WARNINGS
    }
}
