//! A puzzle, and a solution as single pushes.

use super::board::{AVATAR_REGION, Board, Cell, Motion, Position, Side};
use super::box_paths::BoxPaths;

/// A pushing puzzle, with as many goals as boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Model {
    /// The neighbours of each cell, by side. The first cell is [`WALL`](super::WALL).
    pub next: Vec<[Cell; 4]>,
    pub start: Position,
    pub goals: Vec<Cell>,
}

impl Model {
    /// A box is numbered by a byte.
    const MAX_BOXES: usize = 255;
    /// The table of distances has an entry for each cell and goal, and is made in one go.
    const MAX_DISTANCES: usize = 500_000;

    pub fn is_within_limits(&self) -> bool {
        self.goals.len() <= Self::MAX_BOXES
            && self.next.len() * self.goals.len() <= Self::MAX_DISTANCES
    }

    /// The direction of each step that plays `pushes`, with the shortest walks between them.
    pub fn steps_of(&self, pushes: &[Push]) -> Vec<Side> {
        let (mut board, mut position) = (Board::new(self.next.clone()), self.start.clone());
        let (mut steps, mut distances) = (Vec::new(), Vec::new());
        for push in pushes {
            board.walk_distances(&position.boxes, push.from, &mut distances);
            let distance = |cell: Cell| distances[usize::from(cell)];
            let mut cell = position.avatar;
            while let Some(side) =
                (0..4).find(|&it| distance(board.step(cell, it)) < distance(cell))
            {
                steps.push(side);
                cell = board.step(cell, side);
            }
            steps.push(push.direction);
            position.avatar = board.step(push.from, push.direction);
            if let Some(pushed) = position.boxes.iter_mut().find(|it| **it == position.avatar) {
                *pushed = board.step(*pushed, push.direction);
            }
        }
        steps
    }
}

/// A step of the avatar into a box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    /// Where the avatar stands before it.
    pub from: Cell,
    pub direction: Side,
}

/// What came of a small piece of search.
pub(crate) enum Outcome {
    Unfinished,
    Solved(Vec<Push>),
    Exhausted,
}

/// The pushes along `path`, where one macro leads from each position to the next.
pub(super) fn pushes_along(board: &mut Board, path: &[Position]) -> Option<Vec<Push>> {
    let (mut paths, mut pushes) = (BoxPaths::default(), Vec::new());
    for (before, after) in path.iter().zip(&path[1..]) {
        let only_in =
            |a: &Position, b: &Position| a.boxes.iter().copied().find(|it| !b.boxes.contains(it));
        let mut between = |ends| pushes_between(board, &mut paths, [before, after], ends);
        pushes.extend(match only_in(before, after).zip(only_in(after, before)) {
            Some(ends) => between(ends)?,
            // A box came back to its cell, and let the avatar through.
            None => before
                .boxes
                .iter()
                .find_map(|&cell| between((cell, cell)))?,
        });
    }
    Some(pushes)
}

/// The fewest pushes that take one box `from` a cell `to` another, and the avatar to its new region.
fn pushes_between(
    board: &mut Board,
    paths: &mut BoxPaths,
    [before, after]: [&Position; 2],
    (from, to): (Cell, Cell),
) -> Option<Vec<Push>> {
    board.enter(before);
    paths.explore(
        board,
        Motion::Push,
        (from, board.avatar_sides(from)),
        |_| true,
    );
    board.enter(after);
    let mut stop = (paths.stops.iter())
        .find(|it| it.cell == to && board.mark(board.step(to, it.side)) == AVATAR_REGION)?;
    let mut pushes = Vec::new();
    while stop.pushes > 0 {
        let previous = &paths.stops[stop.previous as usize];
        pushes.push(Push {
            from: board.step(previous.cell, stop.side),
            direction: stop.side ^ 1,
        });
        stop = previous;
    }
    pushes.reverse();
    Some(pushes)
}
