//! A search over features, after FESS (Shoham and Schaeffer 2020).
//!
//! Positions are sorted into buckets by their features, and the buckets take turns. Each tries its
//! macro of least weight: the number of macros from the root that no adviser chose. An adviser
//! chooses the macro that most improves one feature.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

use search_core::store::{Arena, ShardedMap};

use super::board::{Board, Cell, Position, WALL};
use super::macros::{BoxMacro, Features, MacroFinder};

pub(super) type NodeId = u32;
const NO_PARENT: NodeId = NodeId::MAX;
/// Most macros are never tried, so a node stores only its best, and lists them again for more.
const FIRST_BATCH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    Features,
    /// Ignores blocking. Instead a macro weighs nothing if it puts a box on a cell that is new to
    /// its bucket.
    NovelFeatures,
    /// One bucket, and the least distance first.
    Greedy,
}

/// Unpacked boxes, and regions.
type Bucket = (u8, u8);
type Rank = (u16, u64);

struct Node {
    parent: NodeId,
    avatar: Cell,
    weight: u16,
    bucket: Bucket,
    /// The macros that are stored and not yet tried.
    next: u32,
    end: u32,
    /// How many macros have been stored, if there are more.
    stored: Option<u32>,
}

pub(super) enum Step {
    /// A new position, with its key.
    Found(u64, NodeId),
    Nothing,
    Exhausted,
}

pub(super) struct FeatureSearch {
    strategy: Strategy,
    nodes: Arena<Node>,
    boxes: Arena<Cell>,
    macros: Arena<BoxMacro>,
    /// `NO_PARENT` marks a dead end.
    seen: ShardedMap<u64, NodeId>,
    buckets: BTreeMap<Bucket, BinaryHeap<Reverse<(Rank, NodeId)>>>,
    turn: Bucket,
    position: Position,
    /// The cells on which each bucket has seen a box.
    box_cells: ShardedMap<(Bucket, Cell), ()>,
}

impl FeatureSearch {
    pub fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            nodes: Arena::new(),
            boxes: Arena::new(),
            macros: Arena::new(),
            seen: ShardedMap::new(),
            buckets: BTreeMap::new(),
            turn: (0, 0),
            position: Position::default(),
            box_cells: ShardedMap::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + size_of::<(Rank, NodeId)>())
            + self.boxes.len() * size_of::<Cell>()
            + self.macros.len() * size_of::<BoxMacro>()
            + self.seen.bytes()
    }

    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.seen.get(&key).copied().filter(|&it| it != NO_PARENT)
    }

    /// The positions from `node` back to its root.
    pub fn path_from(&mut self, mut node: NodeId) -> Vec<Position> {
        let mut path = Vec::new();
        while node != NO_PARENT {
            self.load(node);
            path.push(self.position.clone());
            node = self.nodes[node as usize].parent;
        }
        path
    }

    pub fn add_root(
        &mut self,
        board: &mut Board,
        finder: &mut MacroFinder,
        root: &Position,
    ) -> Step {
        self.position.clone_from(root);
        self.visit(board, finder, None)
    }

    /// Tries the lightest macro of the next bucket.
    pub fn step(&mut self, board: &mut Board, finder: &mut MacroFinder) -> Step {
        let mut later = self
            .buckets
            .range((Bound::Excluded(self.turn), Bound::Unbounded));
        let Some((&bucket, _)) = later.next().or(self.buckets.first_key_value()) else {
            return Step::Exhausted;
        };
        self.turn = bucket;
        let Some(Reverse((_, id))) = self.buckets.get_mut(&bucket).and_then(BinaryHeap::pop) else {
            self.buckets.remove(&bucket);
            return Step::Nothing;
        };
        self.load(id);
        let node = &mut self.nodes[id as usize];
        let chosen = self.macros[node.next as usize];
        node.next += 1;
        if node.next == node.end
            && let Some(stored) = node.stored.take()
            && let Some(distance) = finder.evaluator.lower_bound(board, &self.position, WALL)
        {
            self.rank_macros(board, finder, distance);
            self.store_macros(finder, id, stored as usize);
        }
        self.enqueue(id);
        board.work += 40;
        chosen.apply(&mut self.position);
        self.visit(board, finder, Some((id, chosen)))
    }

    fn load(&mut self, id: NodeId) {
        let first = id as usize * self.position.boxes.len();
        for (index, cell) in self.position.boxes.iter_mut().enumerate() {
            *cell = self.boxes[first + index];
        }
        self.position.avatar = self.nodes[id as usize].avatar;
    }

    fn visit(
        &mut self,
        board: &mut Board,
        finder: &mut MacroFinder,
        from: Option<(NodeId, BoxMacro)>,
    ) -> Step {
        let key = board.enter(&self.position);
        if self.seen.get(&key).is_some() {
            return Step::Nothing;
        }
        let moved = from.map_or(WALL, |(_, it)| it.to);
        let Some(distance) = finder.evaluator.lower_bound(board, &self.position, moved) else {
            self.seen.insert(key, NO_PARENT);
            return Step::Nothing;
        };
        let features = self.rank_macros(board, finder, distance);
        let mut node = Node {
            parent: NO_PARENT,
            avatar: self.position.avatar,
            weight: 0,
            bucket: match self.strategy {
                Strategy::Greedy => (0, 0),
                _ => (features.unpacked, features.regions),
            },
            next: 0,
            end: 0,
            stored: None,
        };
        if let Some((id, chosen)) = from {
            let parent = &self.nodes[id as usize];
            (node.parent, node.weight) = (id, parent.weight.saturating_add(chosen.weight.into()));
            // A step back is paid for by the bucket that took it.
            node.bucket = node.bucket.min(parent.bucket);
            if self.strategy == Strategy::NovelFeatures {
                for &cell in &self.position.boxes {
                    if self.box_cells.insert((node.bucket, cell), ()).is_none() {
                        node.weight = parent.weight;
                    }
                }
            }
        }
        let id = self.nodes.len() as NodeId;
        self.nodes.push(node);
        self.position
            .boxes
            .iter()
            .for_each(|&cell| self.boxes.push(cell));
        self.seen.insert(key, id);
        self.store_macros(finder, id, 0);
        self.enqueue(id);
        Step::Found(key, id)
    }

    fn rank_macros(&self, board: &mut Board, finder: &mut MacroFinder, distance: u32) -> Features {
        let own = finder.list(board, &self.position, distance);
        if self.strategy == Strategy::NovelFeatures {
            finder
                .macros
                .iter_mut()
                .for_each(|it| it.features.blocking = own.blocking);
        }
        if self.strategy != Strategy::Greedy {
            let position = &self.position;
            let keeps_packing = |it: Features| it.unpacked <= own.unpacked;
            finder.advise(board, position, |it| {
                (it.unpacked < own.unpacked).then_some(it)
            });
            finder.advise(board, position, |it| {
                (it.regions < own.regions && keeps_packing(it)).then_some((it.regions, it))
            });
            finder.advise(board, position, |it| {
                let loses_nothing = it.regions <= own.regions && keeps_packing(it);
                (it.blocking < own.blocking && loses_nothing).then_some((it.blocking, it))
            });
        }
        finder.macros.sort_by_key(|it| self.rank(0, it));
        own
    }

    /// The rank of a macro from a node of `weight`.
    #[inline]
    fn rank(&self, weight: u16, it: &BoxMacro) -> Rank {
        let Features {
            unpacked,
            regions,
            blocking,
            distance,
        } = it.features;
        let [unpacked, regions] = [unpacked, regions].map(u64::from);
        match self.strategy {
            Strategy::Greedy => (distance, regions << 8 | unpacked),
            _ => (
                weight.saturating_add(it.weight.into()),
                unpacked << 40 | regions << 32 | u64::from(blocking) << 16 | u64::from(distance),
            ),
        }
    }

    fn store_macros(&mut self, finder: &MacroFinder, id: NodeId, skipped: usize) {
        let (node, end) = (&mut self.nodes[id as usize], FIRST_BATCH + 4 * skipped);
        node.next = self.macros.len() as u32;
        finder
            .macros
            .iter()
            .take(end)
            .skip(skipped)
            .for_each(|&it| self.macros.push(it));
        node.end = self.macros.len() as u32;
        node.stored = (end < finder.macros.len()).then_some(end as u32);
    }

    fn enqueue(&mut self, id: NodeId) {
        let node = &self.nodes[id as usize];
        if node.next < node.end {
            let rank = self.rank(node.weight, &self.macros[node.next as usize]);
            self.buckets
                .entry(node.bucket)
                .or_default()
                .push(Reverse((rank, id)));
        }
    }
}
