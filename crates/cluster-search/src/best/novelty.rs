//! Best-first order over clusters, by count-based novelty and by what play has taught.

use search_core::Sim;
use search_core::store::{Arena, PriorityQueue, ShardedMap};

use super::bit_boards::{BitBoards, Floors, bits_of};
use super::deadlock_patterns::{DeadlockPatterns, Pattern};
use super::distance_to_score::{AVATAR, DistanceToScore, Fact};
use super::score_queues::ScoreQueues;
use crate::grid::glance;
use crate::{ClusterId, ClusterOrder, NewCluster, SeenAsGrid};

/// Areas and depths are compared in steps of this size, which keeps partitions and ranks few.
const AREA_STEP: usize = 4;
const DEPTH_STEP: usize = 8;
/// Counts outlast a search, so that the next one goes elsewhere, unless they take more than this.
const MOST_BYTES_KEPT: usize = 50_000_000;
/// After a win, the turns of the queues by score for each round of the other three. It was tuned
/// on levels 2 and 3 of Bait and The Citadel.
const TURNS_BY_SCORE: usize = 3;

/// A cluster, and a deadlock that it has.
type Open = (ClusterId, Option<Pattern>);

/// Takes clusters from three queues in turn, so that none can lead it astray for long.
///
/// A fact is a type of object in a cell. A cluster's novelty is how often its rarest fact has been
/// seen before, among the clusters of its partition.
///
/// | queue | partition | takes first |
/// | --- | --- | --- |
/// | 1 | score, avatar type, reachable area | the most novel, then the highest score |
/// | 2 | dead ends, distance | the fewest dead ends, then the most novel |
/// | 3 | | the fewest dead ends, then the least distance |
///
/// After a win, half of the turns go to a fourth order, which looks for a higher score: each score in turn
/// offers its cluster with the fewest dead ends, and then the least distance.
///
/// Dead ends and distance are learned from the macros that it sees. The distance is the sum of the
/// moves that each movable object needs to score. A dead end is an object that has never scored from
/// where it is, or a group of objects that has never come apart. No cluster is dropped.
#[derive(Default)]
pub struct Novelty {
    queues: [PriorityQueue<[i64; 4], Open>; 3],
    by_score: ScoreQueues<Open>,
    has_won: bool,
    counts: Counts,
    turn: usize,
    first: Option<Open>,
    boards: BitBoards,
    /// The layout of the last parent, and its boards.
    parent: (Option<u64>, BitBoards),
    floors: Floors,
    /// The layout and the avatar's type at the last flood.
    flooded: Option<(u64, u16)>,
    distances: DistanceToScore,
    deadlocks: DeadlockPatterns,
    facts: Vec<Fact>,
}

/// How often each fact has been seen, by partition.
#[derive(Default)]
struct Counts {
    partitions: ShardedMap<[i64; 3], usize>,
    rows: Arena<Vec<u16>>,
    bytes: usize,
}

impl Counts {
    /// Counts the `facts`, and returns the earlier count of the rarest.
    fn novelty(&mut self, partition: [i64; 3], facts: &[Fact]) -> i64 {
        let row = self.partitions.get(&partition).copied().unwrap_or_else(|| {
            self.partitions.insert(partition, self.rows.len());
            self.rows.push(Vec::new());
            self.rows.len() - 1
        });
        let (counts, mut rarest) = (&mut self.rows[row], u16::MAX);
        let needed = facts.iter().max().map_or(0, |&last| last as usize + 1);
        if counts.len() < needed {
            self.bytes += 2 * size_of::<u16>() * (needed - counts.len());
            counts.resize(needed, 0);
        }
        for &fact in facts {
            let count = &mut counts[fact as usize];
            rarest = rarest.min(*count);
            *count = count.saturating_add(1);
        }
        rarest.into()
    }
}

impl Novelty {
    /// Learns from the macro that led to `boards`. Returns a deadlock that they show.
    fn learn(&mut self, points: f64) -> Option<Pattern> {
        let [left, reached] = self.distances.learn(&self.parent.1, &self.boards, points);
        if let Some(square) = left {
            self.deadlocks.note_departure(&self.parent.1, square);
        }
        let unwanted = self.boards.movable & !self.distances.scored_types;
        let new =
            reached.and_then(|square| self.deadlocks.note_arrival(&self.boards, square, unwanted));
        let inherited = self.first.and_then(|(_, deadlock)| deadlock);
        inherited
            .filter(|&deadlock| self.deadlocks.is_deadlock(deadlock))
            .or(new)
    }

    /// Lists the facts of `boards`. Returns its dead ends and its distance.
    fn list_facts(&mut self) -> (i64, i64) {
        let (mut dead_ends, mut distance) = (0, 0);
        self.facts.clear();
        for (kind, board) in self.boards.by_type().enumerate() {
            if self.distances.changing >> kind & 1 == 0 {
                continue;
            }
            for square in bits_of(board) {
                let fact = self.distances.fact(kind, square);
                self.facts.push(fact);
                if self.boards.movable >> kind & 1 == 1 {
                    let moves = self.distances.distance(fact);
                    dead_ends += i64::from(moves.is_none());
                    distance += i64::from(moves.unwrap_or(0));
                }
            }
        }
        (dead_ends, distance)
    }
}

impl<G: SeenAsGrid> ClusterOrder<G> for Novelty {
    fn push(&mut self, sim: &Sim<'_, G>, cluster: NewCluster<'_, G>) {
        self.boards.read(sim, cluster.state);
        let Some(parent) = cluster.parent else {
            self.first = Some((cluster.id, None));
            return;
        };
        let parent_layout = glance(sim, parent).layout;
        if self.parent.0.replace(parent_layout) != Some(parent_layout) {
            self.parent.1.read(sim, parent);
        }
        let score = sim.score(cluster.state, 0);
        let deadlock = self.learn(score - sim.score(parent, 0));
        let (dead_ends, distance) = self.list_facts();
        let dead_ends = dead_ends + i64::from(deadlock.is_some());

        let mut room = -1;
        if let Some((avatar, square)) = self.boards.avatar() {
            let layout = glance(sim, cluster.state).layout;
            // In a search of single steps, most clusters lie in the region of the last one.
            let flooded = Some((layout, avatar.kind));
            if std::mem::replace(&mut self.flooded, flooded) != flooded
                || !self.boards.is_reached(square)
            {
                self.floors.flood(&mut self.boards);
            }
            let area = self.boards.reached_count();
            room = ((area / AREA_STEP) << 16) as i64 | i64::from(avatar.kind);
            // Where the avatar stands is news only if nothing else is.
            if layout == parent_layout {
                self.facts.push(self.distances.fact(AVATAR, square));
            }
        }
        let (negated_score, depth) = ((-score).round() as i64, (cluster.depth / DEPTH_STEP) as i64);
        let ranks = [
            [
                self.counts.novelty([0, negated_score, room], &self.facts),
                negated_score,
                depth,
                0,
            ],
            [
                dead_ends,
                self.counts.novelty([1, dead_ends, distance], &self.facts),
                distance,
                depth,
            ],
            [dead_ends, distance, 0, 0],
        ];
        self.by_score.push(
            score.round() as i64,
            [dead_ends, distance],
            (cluster.id, deadlock),
        );
        for (queue, rank) in self.queues.iter_mut().zip(ranks) {
            queue.push(rank, (cluster.id, deadlock));
        }
    }

    fn first(&self) -> Option<ClusterId> {
        self.first.map(|(id, _)| id)
    }

    /// Every cluster is in every queue, so when one is empty, all clusters have had their turn.
    fn remove_first(&mut self) {
        let turns = self.queues.len() + if self.has_won { TURNS_BY_SCORE } else { 0 };
        self.turn = (self.turn + 1) % turns;
        self.first = match self.queues.get_mut(self.turn) {
            Some(queue) => queue.pop(),
            None => self.by_score.pop(),
        };
    }

    fn note_win(&mut self) {
        self.has_won = true;
    }

    fn clear(&mut self) {
        (
            self.queues,
            self.by_score,
            self.has_won,
            self.first,
            self.parent.0,
        ) = Default::default();
        if self.counts.bytes > MOST_BYTES_KEPT {
            self.counts = Counts::default();
        }
    }

    fn shed(&mut self) -> bool {
        self.queues.iter_mut().any(PriorityQueue::shed) || self.by_score.shed()
    }

    fn bytes(&self) -> usize {
        let queues = self
            .queues
            .iter()
            .map(|queue| queue.bytes(size_of::<Open>()));
        queues.sum::<usize>()
            + self.by_score.bytes()
            + self.counts.bytes
            + self.counts.partitions.bytes()
    }
}
