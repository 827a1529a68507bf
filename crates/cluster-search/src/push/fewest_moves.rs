//! A* for the fewest moves. An edge is a walk and a push, and the bound is the cheapest matching.

use search_core::store::{Arena, PriorityQueue, ShardedMap};

use super::board::{Board, Cell, Motion, Position, Side, WALL, hash};
use super::evaluator::Evaluator;
use super::parts::Parts;
use super::pushes::{Model, Outcome, Push};

/// A push from a node. The position that it reaches is judged only when its turn comes.
#[derive(Clone, Copy)]
struct Edge {
    node: u32,
    /// From the start to the end of the push.
    moves: u32,
    /// The index of the box, and the side of it on which the avatar stands.
    index: u8,
    side: u8,
}

pub(crate) struct MoveSearch {
    board: Board,
    evaluator: Evaluator,
    /// Only solutions with fewer moves are wanted.
    limit: u32,
    /// For each expanded position, the edge into it. The start has none.
    nodes: Arena<Option<Edge>>,
    boxes: Arena<Cell>,
    /// By boxes and avatar.
    fewest_moves: ShardedMap<u64, u32>,
    open: PriorityQueue<u32, Option<Edge>>,
    position: Position,
    distances: Vec<u16>,
}

impl MoveSearch {
    pub fn new(model: &Model, limit: u32) -> Self {
        let (mut board, mut open) = (Board::new(model.next.clone()), PriorityQueue::new());
        open.push(0, None);
        Self {
            evaluator: Evaluator::new(&mut board, Motion::Push, &model.goals, Parts::default()),
            board,
            limit,
            nodes: Arena::new(),
            boxes: Arena::new(),
            fewest_moves: ShardedMap::new(),
            open,
            position: model.start.clone(),
            distances: Vec::new(),
        }
    }

    /// About how many cells it has visited.
    pub fn work(&self) -> u64 {
        self.board.work
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Option<Edge>>()
            + self.boxes.len() * size_of::<Cell>()
            + self.fewest_moves.bytes()
            + self.open.bytes(size_of::<Option<Edge>>())
            + self.evaluator.bytes()
    }

    /// Expands one position. [`Outcome::Exhausted`] means that no solution is below the limit.
    pub fn advance(&mut self) -> Outcome {
        let Some(edge) = self.open.pop() else {
            return Outcome::Exhausted;
        };
        self.board.work += 20;
        let (moves, moved) = edge.map_or((0, WALL), |it| (it.moves, self.follow(it)));
        let key = hash(&self.position.boxes, self.position.avatar);
        if self
            .fewest_moves
            .get(&key)
            .is_some_and(|&fewest| fewest < moves)
        {
            return Outcome::Unfinished;
        }
        match self
            .evaluator
            .lower_bound(&mut self.board, &self.position, moved)
        {
            Some(0) if moves < self.limit => return Outcome::Solved(self.pushes_through(edge)),
            Some(pushes) if moves + pushes < self.limit => self.expand(edge, moves, pushes),
            _ => {}
        }
        Outcome::Unfinished
    }

    fn box_of(&self, node: u32, index: usize) -> Cell {
        self.boxes[node as usize * self.position.boxes.len() + index]
    }

    /// Loads the position after `edge`. Returns where its box is.
    fn follow(&mut self, edge: Edge) -> Cell {
        for index in 0..self.position.boxes.len() {
            self.position.boxes[index] = self.box_of(edge.node, index);
        }
        let cell = &mut self.position.boxes[usize::from(edge.index)];
        self.position.avatar = *cell;
        *cell = self.board.step(*cell, Side::from(edge.side) ^ 1);
        *cell
    }

    fn expand(&mut self, edge: Option<Edge>, moves: u32, pushes: u32) {
        let Self {
            board,
            evaluator,
            position,
            ..
        } = self;
        let node = self.nodes.len() as u32;
        self.nodes.push(edge);
        position
            .boxes
            .iter()
            .for_each(|&cell| self.boxes.push(cell));
        board.walk_distances(&position.boxes, position.avatar, &mut self.distances);
        for (index, side) in
            (0..position.boxes.len()).flat_map(|it| (0..4).map(move |side| (it, side)))
        {
            let from = position.boxes[index];
            let walk = self.distances[usize::from(board.step(from, side))];
            let to = board.destination(Motion::Push, from, side);
            let Some(to) = to.filter(|&to| walk != u16::MAX && evaluator.is_live(to)) else {
                continue;
            };
            let moves = moves + u32::from(walk) + 1;
            let bound = moves
                + pushes.saturating_add_signed(evaluator.potential(to) - evaluator.potential(from));
            position.boxes[index] = to;
            let key = hash(&position.boxes, from);
            position.boxes[index] = from;
            board.work += 10;
            if bound < self.limit
                && self
                    .fewest_moves
                    .get(&key)
                    .is_none_or(|&fewest| moves < fewest)
            {
                self.fewest_moves.insert(key, moves);
                self.open.push(
                    bound,
                    Some(Edge {
                        node,
                        moves,
                        index: index as u8,
                        side: side as u8,
                    }),
                );
            }
        }
    }

    fn pushes_through(&self, edge: Option<Edge>) -> Vec<Push> {
        let edges = std::iter::successors(edge, |it| self.nodes[it.node as usize]);
        let push = |edge: Edge| Push {
            from: self
                .board
                .step(self.box_of(edge.node, edge.index.into()), edge.side.into()),
            direction: Side::from(edge.side) ^ 1,
        };
        let mut pushes: Vec<_> = edges.map(push).collect();
        pushes.reverse();
        pushes
    }
}
