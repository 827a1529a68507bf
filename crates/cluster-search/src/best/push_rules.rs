//! Learns from play whether a game is a pushing puzzle, and what its floor and its goals are.

use search_core::grid::Direction;

use super::bit_boards::{BitBoards, Content, OUTSIDE, Square};
use crate::push::{Cell, Model, Position, WALL};

/// What the steps that changed something have shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PushRules {
    /// The types that have been pushed.
    pub pushed: Content,
    /// What lay under an object that was pushed there for points.
    pub scoring: Option<Content>,
    /// Whether any step did something other than push one object one cell.
    is_refuted: bool,
}

/// What the avatar has found out by stepping into cells.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub floors: &'a [Content],
    pub tried: &'a [Content],
}

/// A model, and the square of each of its cells.
#[derive(PartialEq, Eq)]
pub(super) struct LearnedModel {
    pub model: Model,
    pub squares: Vec<Square>,
}

impl PushRules {
    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    pub fn refute(&mut self) {
        self.is_refuted = true;
    }

    /// Learns from a step in `direction` onto `entered`, which changed something and gave `points`.
    pub fn learn(
        &mut self,
        [before, after]: [&BitBoards; 2],
        entered: Square,
        direction: Direction,
        points: f64,
    ) {
        let movable = before.movable | after.movable;
        let pushed = before.content(entered) & movable;
        if pushed == 0 || after.avatar().is_none_or(|(_, square)| square != entered) {
            return self.refute();
        }
        let beyond = before.step(entered, direction);
        let is_as_expected = |square| {
            let (was, is) = (before.content(square), after.content(square));
            match square {
                _ if square == entered => is == was & !movable,
                // An object may change its type, as a box does on a goal.
                _ if square == beyond => is != was && is & !movable == was,
                _ => is == was,
            }
        };
        if !(0..before.squares()).all(is_as_expected) {
            return self.refute();
        }
        self.pushed |= pushed;
        if points > 0.0 {
            self.scoring = Some(before.content(beyond));
        }
    }

    /// The puzzle that `root` shows, if all so far fits one.
    ///
    /// The first points can be most of a level away. Until then, the goals are guessed to be the one
    /// kind of cell of which there are as many as movable objects.
    pub fn model(&self, root: &BitBoards, terrain: Terrain<'_>) -> Option<LearnedModel> {
        if self.is_refuted || self.pushed == 0 {
            return None;
        }
        let mut grounds: Vec<_> = (0..root.squares())
            .map(|it| root.content(it) & !root.movable)
            .collect();
        grounds.sort_unstable();
        grounds.dedup();
        let may_be_goal = |ground: &Content| match self.scoring {
            Some(scoring) => *ground == scoring,
            None => {
                *ground != OUTSIDE
                    && (terrain.floors.contains(ground) || !terrain.tried.contains(ground))
            }
        };
        let mut models = (grounds.into_iter().filter(may_be_goal))
            .filter_map(|goal| model_with_goal(root, terrain.floors, goal));
        models.next().filter(|_| models.next().is_none())
    }
}

/// The part of `root` that the avatar could reach if no object were in the way.
fn model_with_goal(root: &BitBoards, floors: &[Content], goal: Content) -> Option<LearnedModel> {
    let (_, start) = root.avatar()?;
    let ground = |square| root.content(square) & !root.movable;
    let is_floor = |it: Content| [0, goal, ground(start)].contains(&it) || floors.contains(&it);
    let (mut squares, mut is_seen) = (vec![start], vec![false; root.squares()]);
    is_seen[start] = true;
    let mut index = 0;
    while let Some(&square) = squares.get(index) {
        index += 1;
        for next in Direction::ALL.map(|it| root.step(square, it)) {
            if is_floor(ground(next)) && !std::mem::replace(&mut is_seen[next], true) {
                squares.push(next);
            }
        }
    }
    // Square 0 is in the frame, and stands for every wall.
    squares.push(0);
    squares.sort_unstable();
    let count = Cell::try_from(squares.len()).ok()?;
    let cell_at = |square| squares.binary_search(&square).map_or(WALL, |it| it as Cell);
    let cells_where = |holds: &dyn Fn(Square) -> bool| -> Vec<_> {
        (1..count)
            .filter(|&it| holds(squares[usize::from(it)]))
            .collect()
    };
    let boxes = cells_where(&|it| root.content(it) & root.movable != 0);
    let goals = cells_where(&|it| ground(it) == goal);
    if boxes.is_empty() || boxes.len() != goals.len() {
        return None;
    }
    let around = |&square: &Square| Direction::ALL.map(|it| cell_at(root.step(square, it)));
    let model = Model {
        next: [[WALL; 4]]
            .into_iter()
            .chain(squares[1..].iter().map(around))
            .collect(),
        start: Position {
            boxes,
            avatar: cell_at(start),
        },
        goals,
    };
    model
        .is_within_limits()
        .then_some(LearnedModel { model, squares })
}
