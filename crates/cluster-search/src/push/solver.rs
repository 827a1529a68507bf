//! Several searches from both ends take turns, until one from the start meets one from the goals.

use super::board::{AVATAR_REGION, Board, Cell, FREE, Motion, Position};
use super::feature_search::{FeatureSearch, NodeId, Step, Strategy};
use super::macros::MacroFinder;
use super::parts::{Parts, PushPart};
use super::pushes::{Model, Outcome, pushes_along};

/// Each search with its share of the work. Each solves levels that the others do not.
const SEARCHES: [(Motion, Strategy, u64); 5] = [
    (Motion::Push, Strategy::Features, 3),
    (Motion::Pull, Strategy::Features, 1),
    (Motion::Push, Strategy::NovelFeatures, 1),
    (Motion::Push, Strategy::Greedy, 1),
    (Motion::Pull, Strategy::Greedy, 1),
];

struct Entry {
    search: FeatureSearch,
    motion: Motion,
    /// With none, the search only holds its roots for the others to meet.
    share: u64,
    work: u64,
}

pub(crate) struct Solver {
    board: Board,
    /// By motion.
    finders: [MacroFinder; 2],
    entries: [Entry; SEARCHES.len()],
    /// The roots still to add, each with the index of its search.
    roots: Vec<(usize, Position)>,
}

impl Solver {
    pub fn new(model: &Model, parts: Parts) -> Self {
        let mut board = Board::new(model.next.clone());
        let (boxes, goals) = (&model.start.boxes, &model.goals);
        let finders = [(Motion::Push, boxes, goals), (Motion::Pull, goals, boxes)].map(
            |(motion, sources, targets)| {
                MacroFinder::new(&mut board, motion, sources, targets, parts)
            },
        );
        let entries = SEARCHES.map(|(motion, strategy, share)| {
            let part = match strategy {
                Strategy::Greedy => PushPart::GreedySearch,
                _ => PushPart::FeatureSearch,
            };
            let runs =
                parts.has(part) && (motion == Motion::Push || parts.has(PushPart::BackwardSearch));
            Entry {
                search: FeatureSearch::new(strategy),
                motion,
                share: share * u64::from(runs),
                work: 0,
            }
        });
        let ends = [
            vec![model.start.clone()],
            solved_positions(&mut board, goals),
        ];
        let roots = entries.iter().enumerate().flat_map(|(index, entry)| {
            ends[entry.motion as usize]
                .iter()
                .map(move |root| (index, root.clone()))
        });
        Self {
            roots: roots.collect(),
            board,
            finders,
            entries,
        }
    }

    /// About how many cells it has visited.
    pub fn work(&self) -> u64 {
        self.board.work
    }

    pub fn bytes(&self) -> usize {
        let searches = self.entries.iter().map(|it| it.search.bytes());
        searches
            .chain(self.finders.iter().map(|it| it.evaluator.bytes()))
            .sum()
    }

    /// Does a small piece of work.
    pub fn advance(&mut self) -> Outcome {
        let board = &mut self.board;
        if self.finders.iter_mut().any(|it| it.prepare(board)) {
            return Outcome::Unfinished;
        }
        let root = self.roots.pop();
        let due = self
            .entries
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((it.work.checked_div(it.share)?, index)));
        let Some(index) = root.as_ref().map(|it| it.0).or(due.min().map(|it| it.1)) else {
            return Outcome::Exhausted;
        };
        let (entry, before) = (&mut self.entries[index], board.work);
        let finder = &mut self.finders[entry.motion as usize];
        let step = match &root {
            Some((_, root)) => entry.search.add_root(board, finder, root),
            None => entry.search.step(board, finder),
        };
        board.work += 1;
        entry.work += board.work - before;
        match step {
            Step::Exhausted => Outcome::Exhausted,
            Step::Nothing => Outcome::Unfinished,
            Step::Found(key, node) => self.meet(index, key, node),
        }
    }

    /// Looks for the new `node` of search `index` in the searches from the other end.
    fn meet(&mut self, index: usize, key: u64, node: NodeId) -> Outcome {
        let motion = self.entries[index].motion;
        let mut others = self.entries.iter_mut().filter(|it| it.motion != motion);
        let Some(rest) =
            others.find_map(|it| it.search.find(key).map(|twin| it.search.path_from(twin)))
        else {
            return Outcome::Unfinished;
        };
        let mut path = self.entries[index].search.path_from(node);
        path.reverse();
        path.extend(rest.into_iter().skip(1));
        if motion == Motion::Pull {
            path.reverse();
        }
        // There are no such pushes only if two hashes have collided.
        pushes_along(&mut self.board, &path).map_or(Outcome::Unfinished, Outcome::Solved)
    }
}

/// The boxes on the `goals`, with the avatar in each region that they leave.
fn solved_positions(board: &mut Board, goals: &[Cell]) -> Vec<Position> {
    board.place(goals);
    let mut positions = Vec::new();
    for avatar in (0..board.len()).map(|it| it as Cell) {
        if board.mark(avatar) == FREE {
            board.flood(avatar, AVATAR_REGION);
            positions.push(Position {
                boxes: goals.to_vec(),
                avatar,
            });
        }
    }
    positions
}
