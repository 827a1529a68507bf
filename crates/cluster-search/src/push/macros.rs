//! The macros of a position, each with the features of where it leads.

use super::blocking::Blocking;
use super::board::{BLOCKED, Board, Cell, Motion, Position};
use super::box_paths::BoxPaths;
use super::evaluator::Evaluator;
use super::packing::PackingOrder;
use super::parts::{Parts, PushPart};

/// An adviser gives up after this many dead ends.
const ADVICE_TRIES: usize = 4;

/// What a position is judged by. Less is better, and the first field matters most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Features {
    /// The boxes that are not yet on a target in the packing order.
    pub unpacked: u8,
    /// The regions that the boxes cut the floor into.
    pub regions: u8,
    /// How often one box is in the way of another.
    pub blocking: u16,
    /// The pushes of the cheapest matching, or an estimate of them.
    pub distance: u16,
}

/// Takes one box any distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoxMacro {
    /// The index of the box.
    pub index: u8,
    pub to: Cell,
    pub avatar: Cell,
    /// 0 for a macro that improves a feature.
    pub weight: u8,
    pub features: Features,
}

impl BoxMacro {
    pub fn apply(&self, position: &mut Position) {
        (position.boxes[usize::from(self.index)], position.avatar) = (self.to, self.avatar);
    }
}

/// Lists and judges the macros of one direction of search.
pub(super) struct MacroFinder {
    pub evaluator: Evaluator,
    order: PackingOrder,
    blocking: Blocking,
    sources: Vec<Cell>,
    paths: BoxPaths,
    pub macros: Vec<BoxMacro>,
    /// By cell, for those that have been asked for.
    potentials: Vec<i32>,
    scratch: Position,
}

impl MacroFinder {
    /// For boxes that begin on `sources`.
    pub fn new(
        board: &mut Board,
        motion: Motion,
        sources: &[Cell],
        targets: &[Cell],
        parts: Parts,
    ) -> Self {
        let mut order = PackingOrder::new(board, targets);
        if !parts.has(PushPart::PackingOrder) {
            order.flatten();
        }
        Self {
            evaluator: Evaluator::new(board, motion, targets, parts),
            order,
            blocking: Blocking::new(board, parts.has(PushPart::Blocking)),
            sources: sources.to_vec(),
            paths: BoxPaths::default(),
            macros: Vec::new(),
            potentials: Vec::new(),
            scratch: Position::default(),
        }
    }

    /// Does a piece of the work that comes before any search. Returns false if none is left.
    pub fn prepare(&mut self, board: &mut Board) -> bool {
        self.order
            .extend(board, &mut self.paths, self.evaluator.motion, &self.sources)
            || self
                .blocking
                .extend(board, &mut self.paths, &self.evaluator)
    }

    /// Lists the macros of `position`, which the evaluator has just bounded at `distance`.
    /// Returns its own features.
    pub fn list(&mut self, board: &mut Board, position: &Position, distance: u32) -> Features {
        let (evaluator, count) = (&self.evaluator, position.boxes.len() as u8);
        board.enter(position);
        let regions = board.mark_regions(&position.boxes);
        let most_pushes = if evaluator.parts.has(PushPart::LongMacros) {
            u16::MAX
        } else {
            1
        };
        let own = Features {
            unpacked: count - self.order.count(&position.boxes),
            regions: regions.min(255) as u8,
            blocking: self.blocking.count(&position.boxes),
            distance: distance.min(u16::MAX.into()) as u16,
        };
        self.macros.clear();
        self.potentials.clear();
        self.potentials.resize(board.len(), i32::MAX);
        for (index, &from) in position.boxes.iter().enumerate() {
            let around = board.next[usize::from(from)].map(|it| board.mark(it));
            let sides = board.avatar_sides(from);
            let can_move = |side| {
                sides >> side & 1 == 1
                    && board
                        .destination(evaluator.motion, from, side)
                        .is_some_and(|to| evaluator.is_live(to))
            };
            if !(0..4).any(can_move) {
                continue;
            }
            let joined =
                (0..4).filter(|&it| around[it] != BLOCKED && !around[..it].contains(&around[it]));
            let other_regions = regions - joined.count() as u16;
            let rest = distance as i32 - evaluator.potential(from);
            self.paths
                .explore(board, evaluator.motion, (from, sides), |to| {
                    evaluator.is_live(to)
                });
            for stop in self
                .paths
                .stops
                .iter()
                .filter(|stop| (1..=most_pushes).contains(&stop.pushes))
            {
                let potential = &mut self.potentials[usize::from(stop.cell)];
                if *potential == i32::MAX {
                    *potential = evaluator.potential(stop.cell);
                }
                self.macros.push(BoxMacro {
                    index: index as u8,
                    to: stop.cell,
                    avatar: board.step(stop.cell, stop.side),
                    weight: 1,
                    features: Features {
                        unpacked: count - self.order.count_after(from, stop.cell),
                        regions: (other_regions + self.paths.parts_around(board, stop.cell))
                            .min(255) as u8,
                        blocking: self.blocking.count_after(own.blocking, from, stop.cell),
                        distance: (rest + *potential).clamp(0, u16::MAX.into()) as u16,
                    },
                });
            }
        }
        board.work += 6 * self.macros.len() as u64;
        own
    }

    /// Takes the weight off the macro that is best by `rank`, of those that have one and are no
    /// dead end. Drops the dead ends that it meets.
    pub fn advise<Rank: Ord>(
        &mut self,
        board: &mut Board,
        position: &Position,
        rank: impl Fn(Features) -> Option<Rank>,
    ) {
        for _ in 0..ADVICE_TRIES {
            let ranked = self
                .macros
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((rank(it.features)?, index)));
            let Some((_, best)) = ranked.min() else {
                return;
            };
            let advised = &mut self.macros[best];
            if advised.weight == 0 {
                return;
            }
            self.scratch.boxes.clone_from(&position.boxes);
            advised.apply(&mut self.scratch);
            if self
                .evaluator
                .lower_bound(board, &self.scratch, advised.to)
                .is_some()
            {
                advised.weight = 0;
                return;
            }
            self.macros.swap_remove(best);
        }
    }
}
