//! Clusters that tell the two sides of a box apart.

use search_core::Sim;
use search_core::store::{Arena, ShardedMap};

use super::bit_boards::{BitBoards, Floors};
use crate::grid::glance;
use crate::{Clustering, SeenAsGrid};

const NONE: u32 = u32::MAX;

/// Clusters the states with the same objects, resources and health, whose avatars can walk to each other's place.
///
/// It learns what can be walked on from where it sees the avatar stand. A state that scores more
/// than the first of its cluster starts a new one. When it
/// [drops its assumptions](Clustering::drop_assumptions), each state is a cluster of its own.
#[derive(Default)]
pub struct Regions {
    /// By layout and avatar type, the latest region. Most states are filed without a flood fill.
    latest: ShardedMap<(u64, u16), u32>,
    /// For each region: the one before it in its layout, its score, and then its bit board.
    words: Arena<u64>,
    boards: BitBoards,
    floors: Floors,
    is_exact: bool,
}

/// A cluster of [`Regions`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RegionId<Key>(Result<u32, Key>);

impl Regions {
    /// The clustering that assumes nothing, and so merges only equal states.
    pub fn exact() -> Self {
        Self {
            is_exact: true,
            ..Self::default()
        }
    }

    fn region_of<G: SeenAsGrid>(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Option<u32> {
        let (seen, score) = (glance(sim, state), sim.score(state, 0));
        let avatar = seen.avatar.filter(|_| !self.is_exact)?;
        let inventory = u64::from(seen.resources as u32) << 32 | u64::from(seen.health as u32);
        let layout = (seen.layout ^ inventory, avatar.kind);
        let latest = self.latest.get(&layout).copied().unwrap_or(NONE);
        let mut region = latest;
        while region != NONE {
            let (at, square) = (region as usize, self.boards.square_of(avatar)?);
            let holds_avatar = self.words[at + 2 + square / 64] >> (square % 64) & 1 == 1;
            if holds_avatar && f64::from_bits(self.words[at + 1]) >= score {
                return Some(region);
            }
            region = self.words[at] as u32;
        }
        self.boards.read(sim, state);
        let region = u32::try_from(self.words.len())
            .ok()
            .filter(|&it| it != NONE)?;
        self.floors.flood(&mut self.boards).then_some(())?;
        let head = [latest.into(), score.to_bits()];
        head.iter()
            .chain(&self.boards.reached)
            .for_each(|&word| self.words.push(word));
        self.latest.insert(layout, region);
        Some(region)
    }
}

impl<G: SeenAsGrid> Clustering<G> for Regions {
    type Id = RegionId<G::Key>;

    #[inline]
    fn cluster_of(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Self::Id {
        RegionId(self.region_of(sim, state).ok_or_else(|| sim.key(state)))
    }

    fn clear(&mut self) {
        self.latest.clear();
        self.words.clear();
    }

    fn bytes(&self) -> usize {
        self.latest.bytes() + self.words.len() * size_of::<u64>()
    }

    fn drop_assumptions(&mut self) -> bool {
        !std::mem::replace(&mut self.is_exact, true)
    }
}
