//! Every condition on the game so far: each test, looked for in each scope.

use search_core::store::BitSet;

use super::evidence::Observation;
use super::vocabulary::{ANY, Test};
use crate::daifugo::exceptions::Scope;
use crate::daifugo::log::Entry;
use crate::hash::Set;

/// Each with its description length, in nats.
const SCOPES: [(Scope, f64); 8] = [
    (Scope::Last(1), 1.0),
    (Scope::InTrick, 1.2),
    (Scope::OddInGame, 1.5),
    (Scope::OddInTrick, 1.6),
    (Scope::InGame, 1.7),
    (Scope::Lead, 2.0),
    (Scope::Last(2), 2.5),
    (Scope::Last(3), 3.0),
];
const LONGEST_TRICK_COUNTED: u8 = 8;

pub struct Condition {
    pub scope: Scope,
    pub event: usize,
    pub length: f64,
    /// The observations in which it is met.
    pub met: BitSet,
}

/// The shortest condition for each set of observations that one picks out.
pub fn list(tests: &[Test], entries: &[Entry], observations: &[Observation]) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for (event, test) in tests.iter().enumerate().filter(|(_, test)| test.is_event) {
        let events = events(test, entries);
        let scopes = match event {
            ANY => (0..=LONGEST_TRICK_COUNTED)
                .map(|plays| (Scope::Last(plays), f64::from(plays.min(3))))
                .collect(),
            _ if events.contains(&true) => SCOPES.to_vec(),
            _ => continue,
        };
        conditions.extend(scopes.into_iter().map(|(scope, length)| Condition {
            scope,
            event,
            length: length + test.length,
            met: met(scope, &events, entries, observations),
        }));
    }
    conditions.sort_by(|a, b| a.length.total_cmp(&b.length));
    let mut seen = Set::default();
    conditions.retain(|condition| seen.insert(condition.met.clone()));
    conditions
}

/// For each entry, whether it passes `test`.
pub fn events(test: &Test, entries: &[Entry]) -> Vec<bool> {
    let passes = |entry: &Entry| test.relation.holds(entry.top, entry.play);
    entries.iter().map(passes).collect()
}

/// For each entry, whether `scope` finds its event.
pub fn findings(scope: Scope, events: &[bool], entries: &[Entry]) -> impl Iterator<Item = bool> {
    let mut count = 0;
    entries.iter().zip(events).map(move |(entry, &is_event)| {
        let before = if entry.starts_game { 0 } else { count };
        count = scope.count(before, entry.top.is_none(), is_event);
        scope.is_met(count)
    })
}

pub fn met(
    scope: Scope,
    events: &[bool],
    entries: &[Entry],
    observations: &[Observation],
) -> BitSet {
    let found = Vec::from_iter(findings(scope, events, entries));
    let numbers = 0..observations.len();
    BitSet::of(
        observations.len(),
        numbers.filter(|&number| found[observations[number].place]),
    )
}
