//! Learns from play which objects block each other for good, such as two boxes side by side at a wall.
//!
//! A pattern is the contents of two by two cells. One that has formed often, and from which nothing
//! has ever moved away, is taken for a deadlock.

use search_core::grid::Direction::{Down, Left, Right, Up};
use search_core::store::{Arena, ShardedMap};

use super::bit_boards::{BitBoards, Content, Square};

const FORMATIONS_TO_JUDGE: u32 = 16;

/// The number of a pattern.
pub(super) type Pattern = u32;

#[derive(Clone, Copy, Default)]
struct History {
    formations: u32,
    has_come_apart: bool,
}

#[derive(Default)]
pub(super) struct DeadlockPatterns {
    numbers: ShardedMap<[Content; 4], Pattern>,
    histories: Arena<History>,
}

impl DeadlockPatterns {
    /// Notes that the object on `square` has moved away.
    pub fn note_departure(&mut self, before: &BitBoards, square: Square) {
        for contents in windows(before, square) {
            let pattern = self.pattern(contents);
            self.histories[pattern as usize].has_come_apart = true;
        }
    }

    /// Notes that an object has come to `square`. Returns a deadlock that it makes with any `unwanted` type.
    pub fn note_arrival(
        &mut self,
        after: &BitBoards,
        square: Square,
        unwanted: Content,
    ) -> Option<Pattern> {
        let mut deadlock = None;
        for contents in
            windows(after, square).filter(|it| it.iter().any(|content| content & unwanted != 0))
        {
            let pattern = self.pattern(contents);
            let history = &mut self.histories[pattern as usize];
            history.formations = history.formations.saturating_add(1);
            deadlock = deadlock.or(Some(pattern).filter(|&it| self.is_deadlock(it)));
        }
        deadlock
    }

    pub fn is_deadlock(&self, pattern: Pattern) -> bool {
        let history = self.histories[pattern as usize];
        history.formations >= FORMATIONS_TO_JUDGE && !history.has_come_apart
    }

    fn pattern(&mut self, contents: [Content; 4]) -> Pattern {
        self.numbers.get(&contents).copied().unwrap_or_else(|| {
            self.numbers
                .insert(contents, self.histories.len() as Pattern);
            self.histories.push(History::default());
            self.histories.len() as Pattern - 1
        })
    }
}

/// Those of the four windows over `square` that hold another movable object.
fn windows(boards: &BitBoards, square: Square) -> impl Iterator<Item = [Content; 4]> {
    let row = |middle| {
        [
            boards.step(middle, Left),
            middle,
            boards.step(middle, Right),
        ]
        .map(|it| boards.content(it))
    };
    let rows = [boards.step(square, Up), square, boards.step(square, Down)].map(row);
    let all = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(y, x)| {
        [
            rows[y][x],
            rows[y][x + 1],
            rows[y + 1][x],
            rows[y + 1][x + 1],
        ]
    });
    let movable = boards.movable;
    all.into_iter().filter(move |window| {
        window
            .iter()
            .filter(|&content| content & movable != 0)
            .count()
            > 1
    })
}
