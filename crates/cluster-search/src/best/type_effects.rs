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

    /// In a pushing puzzle, the `pushed` types score on the `goals`.
    pub fn describe(&self, [pushed, goals]: [Content; 2]) -> Vec<(usize, String)> {
        let met = self.0.iter().fold(goals, |all, types| all | types) & !OUTSIDE;
        let describe = |kind: usize| {
            let has = |types: Content| types >> kind & 1 == 1;
            // A floor is not to blame for what stands on it.
            let is_floor = has(self.0[Experience::Passed as usize] | goals);
            let words = Experience::ALL.into_iter().filter_map(|it| match it {
                _ if !has(self.0[it as usize]) || (is_floor && it != Experience::Passed) => None,
                Experience::Changed if has(pushed) => Some("is pushed"),
                _ => Some(it.words()),
            });
            let words =
                words.chain(has(goals).then_some("gives points for what is pushed onto it"));
            (kind, words.collect::<Vec<_>>().join("; "))
        };
        ones(met).map(describe).collect()
    }
}
