//! What stepping into each type has done, for a person to read.

use search_core::store::ones;

use super::bit_boards::{Content, OUTSIDE};
use crate::grid::Experience;

/// For each [`Experience`], the types that were in a cell that gave it.
#[derive(Default)]
pub(super) struct TypeEffects([Content; 4]);

impl TypeEffects {
    #[inline]
    pub fn note(&mut self, content: Content, experience: Experience) {
        self.0[experience as usize] |= content;
    }

    pub fn describe(&self) -> Vec<(usize, String)> {
        let met = self.0.iter().fold(0, |all, types| all | types) & !OUTSIDE;
        let describe = |kind: usize| {
            let has_given = |it: &Experience| self.0[*it as usize] >> kind & 1 == 1;
            // A floor is not to blame for what stands on it.
            let most = if has_given(&Experience::Passed) {
                1
            } else {
                usize::MAX
            };
            let given = Experience::ALL.into_iter().filter(has_given).take(most);
            (
                kind,
                given
                    .map(Experience::words)
                    .collect::<Vec<_>>()
                    .join(", or "),
            )
        };
        ones(met).map(describe).collect()
    }
}
