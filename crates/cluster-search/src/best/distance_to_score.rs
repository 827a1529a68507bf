//! Learns from play how far each movable object is from scoring, and where it never scores again.
//!
//! A fact is a type on a square. When a macro ends one fact of a movable type and begins another,
//! the object has moved, and the two are joined. A box in a corner is then a fact from which no
//! chain of moves has led to points.

use std::collections::VecDeque;

use super::bit_boards::{BitBoards, Content, Square};

/// The number of a fact.
pub(super) type Fact = u32;

/// The type of the avatar's facts, which no object has.
pub(super) const AVATAR: usize = 63;
const NO_FACT: Fact = Fact::MAX;
const DEAD: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
struct Node {
    kind: usize,
    /// The facts that have led here.
    sources: Vec<Fact>,
    has_scored: bool,
    distance: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct DistanceToScore {
    /// By type, then by square.
    numbers: Vec<Vec<Fact>>,
    nodes: Vec<Node>,
    /// The types that have ever appeared or vanished anywhere. Only those make facts.
    pub changing: Content,
    /// The types that objects have turned into by scoring.
    pub scored_types: Content,
    is_stale: bool,
    /// Grows with each macro. The distances are worked out again when it covers the cost.
    credit: usize,
}

impl DistanceToScore {
    #[inline]
    pub fn fact(&mut self, kind: usize, square: usize) -> Fact {
        let known = self.numbers.get(kind).and_then(|row| row.get(square));
        match known {
            Some(&fact) if fact != NO_FACT => fact,
            _ => self.add_fact(kind, square),
        }
    }

    #[cold]
    fn add_fact(&mut self, kind: usize, square: usize) -> Fact {
        self.numbers
            .resize(self.numbers.len().max(kind + 1), Vec::new());
        let row = &mut self.numbers[kind];
        row.resize(row.len().max(square + 1), NO_FACT);
        row[square] = self.nodes.len() as Fact;
        self.nodes.push(Node {
            kind,
            distance: DEAD,
            ..Node::default()
        });
        self.is_stale = true;
        row[square]
    }

    /// Learns from a macro that led from `before` to `after`, for `points`. Returns the squares
    /// that a movable object left and came to.
    pub fn learn(
        &mut self,
        before: &BitBoards,
        after: &BitBoards,
        points: f64,
    ) -> [Option<Square>; 2] {
        let (mut ended, mut begun) = (None, None);
        let earlier = before.by_type().map(Some).chain(std::iter::repeat(None));
        for (kind, (new, old)) in after.by_type().zip(earlier).enumerate() {
            for (word, &new) in new.iter().enumerate() {
                let old = old.map_or(0, |old| old[word]);
                self.changing |= u64::from(old != new) << kind;
                if old != new && after.movable >> kind & 1 == 1 {
                    let first = |bits: u64| {
                        (bits != 0).then(|| (kind, 64 * word + bits.trailing_zeros() as usize))
                    };
                    (ended, begun) = (ended.or(first(old & !new)), begun.or(first(new & !old)));
                }
            }
        }
        if let Some((kind, square)) = ended {
            let source = self.fact(kind, square);
            if points > 0.0 {
                self.is_stale |=
                    !std::mem::replace(&mut self.nodes[source as usize].has_scored, true);
                self.scored_types |= begun.map_or(0, |(new, _)| u64::from(new != kind) << new);
            } else if let Some(result) = begun.map(|(kind, square)| self.fact(kind, square)) {
                let sources = &mut self.nodes[result as usize].sources;
                if !sources.contains(&source) {
                    sources.push(source);
                    self.is_stale = true;
                }
            }
        }
        self.credit += 16;
        if self.is_stale && self.credit >= self.nodes.len() {
            (self.is_stale, self.credit) = (false, 0);
            self.measure();
        }
        [ended, begun].map(|fact| fact.map(|(_, square)| square))
    }

    fn measure(&mut self) {
        let mut open = VecDeque::new();
        for (fact, node) in self.nodes.iter_mut().enumerate() {
            node.distance = DEAD;
            if self.scored_types >> node.kind & 1 == 1 {
                node.distance = 0;
                open.push_front(fact);
            } else if node.has_scored {
                node.distance = 1;
                open.push_back(fact);
            }
        }
        while let Some(fact) = open.pop_front() {
            for index in 0..self.nodes[fact].sources.len() {
                let (source, distance) = (
                    self.nodes[fact].sources[index] as usize,
                    self.nodes[fact].distance,
                );
                if self.nodes[source].distance == DEAD {
                    self.nodes[source].distance = distance + 1;
                    open.push_back(source);
                }
            }
        }
    }

    /// The macros from the fact of a movable object to points, or `None` if it is a dead end.
    #[inline]
    pub fn distance(&self, fact: Fact) -> Option<u32> {
        Some(self.nodes[fact as usize].distance).filter(|&distance| distance != DEAD)
    }
}
