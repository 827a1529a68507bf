//! What comes of a step, by what lies ahead. It saves the simulations that would change nothing.

use search_core::Sim;
use search_core::grid::Direction;
use search_core::store::{Arena, ShardedMap, split_mix};

use super::bit_boards::{BitBoards, Content, OUTSIDE, Square, bits_of};
use crate::SeenAsGrid;
use crate::grid::glance;

/// A row of objects that may be pushed is followed this far.
const LONGEST_ROW: usize = 16;
/// After this many steps that left the world at rest, the next are not checked for that.
const TRIALS_AT_REST: u32 = 4;
/// A door may wait for something, so what is known of a rare object holds for one score only.
const RARE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Actor {
    avatar: u16,
    score: f64,
    resources: i32,
    then_uses: bool,
}

impl Actor {
    pub fn of<G: SeenAsGrid>(sim: &Sim<'_, G>, state: &G::State, then_uses: bool) -> Self {
        let seen = glance(sim, state);
        Self {
            avatar: seen.avatar.map_or(0, |avatar| avatar.kind),
            score: sim.score(state, 0),
            resources: seen.resources,
            then_uses,
        }
    }
}

/// What has come of a step in one situation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    offers: u64,
    pub futile: u32,
    pub fruitful: u32,
    pub sets_objects_moving: bool,
}

impl Record {
    /// Whether to try the step this time. One that has only failed is tried ever more rarely.
    pub fn offer(&mut self) -> bool {
        self.offers += 1;
        self.fruitful > 0 || self.offers > u64::from(self.futile).saturating_pow(3) / 2
    }

    pub fn needs_settling(&self) -> bool {
        self.sets_objects_moving || self.fruitful < TRIALS_AT_REST
    }
}

#[derive(Default)]
pub(super) struct StepOutcomes {
    /// By a hash of the situation.
    numbers: ShardedMap<u64, usize>,
    records: Arena<Record>,
    /// The types of which the first state had many.
    common: Option<Content>,
}

impl StepOutcomes {
    /// The record of a step into `content`. Its situation is who steps, and the contents of the
    /// cells ahead up to the first that holds nothing movable.
    #[inline]
    pub fn record(
        &mut self,
        boards: &BitBoards,
        actor: Actor,
        (from, direction, mut content): (Square, Direction, Content),
    ) -> &mut Record {
        let common = *self.common.get_or_insert_with(|| {
            let counts = boards.by_type().map(|board| bits_of(board).count());
            counts.zip(0..).fold(OUTSIDE, |common, (count, kind)| {
                common | u64::from(count > RARE) << kind
            })
        });
        let mix = |hash: u64, word: u64| split_mix(hash.rotate_left(23) ^ word);
        let mut hash = mix(
            mix(1, u64::from(actor.avatar) << 1 | u64::from(actor.then_uses)),
            content,
        );
        hash = mix(hash, actor.resources as u64);
        if content & boards.movable == 0 && content & !common != 0 {
            hash = mix(hash, actor.score.to_bits());
        }
        let mut square = boards.step(from, direction);
        for _ in 0..LONGEST_ROW {
            if content & boards.movable == 0 {
                break;
            }
            square = boards.step(square, direction);
            content = boards.content(square);
            hash = mix(hash, content);
        }
        let number = self.numbers.get(&hash).copied().unwrap_or_else(|| {
            self.numbers.insert(hash, self.records.len());
            self.records.push(Record::default());
            self.records.len() - 1
        });
        &mut self.records[number]
    }
}
