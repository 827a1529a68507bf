//! Values by type, and the calls that can be made with them.

use super::language::fits;
use crate::hash::{Set, mix};
use crate::prolog::Term;
use search_core::store::ones;

#[derive(Default)]
pub struct Values {
    /// Each with its type, in the order in which they were found.
    pub all: Vec<(Term, Term)>,
    seen: Set<(Term, Term)>,
    /// Whether a value was dropped for lack of room.
    pub has_gaps: bool,
}

impl Values {
    /// Adds at most `room` new ones of `found`, which are values with their types.
    pub fn add(&mut self, found: impl IntoIterator<Item = (Term, Term)>, room: usize) {
        let end = self.all.len() + room;
        for typed in found {
            if self.all.len() == end && !self.seen.contains(&typed) {
                self.has_gaps = true;
                return;
            }
            self.all.extend(self.seen.insert(typed).then_some(typed));
        }
    }

    /// The ways to give values to the `inputs` among arguments of `types`, and whether those are
    /// all. Of more than `most` ways it takes a sample.
    pub fn calls(&self, types: &[Term], inputs: u8, most: usize) -> (Vec<Vec<Term>>, bool) {
        let domain = |position: usize| {
            let fitting = self
                .all
                .iter()
                .filter(|(_, kind)| fits(*kind, types[position]));
            Vec::from_iter(fitting.map(|&(value, _)| value))
        };
        let domains: Vec<_> = ones(inputs).map(domain).collect();
        let count = domains.iter().map(Vec::len).fold(1, usize::saturating_mul);
        let call = |number: usize| {
            let (mut values, mut code) = (vec![Term::FREE; types.len()], number);
            for (position, domain) in ones(inputs).zip(&domains) {
                let random = (mix(number as u64, position as u64) >> 33) as usize;
                values[position] = domain[if count <= most { code } else { random } % domain.len()];
                code /= domain.len();
            }
            values
        };
        ((0..count.min(most)).map(call).collect(), count <= most)
    }
}
