//! Where a state keeps what.

use super::needs::Needs;
use super::{Grid, Immobiles, MAX_SPRITES, Storage, TypeInfo};
use crate::Error;
use crate::vgdl::Level;

/// The words of a state's globals.
const GLOBAL_WORDS: usize = 2;

/// How a state's words are divided:
///
/// 1. a life bit for each removable sprite;
/// 2. a bit for each cell that a removable or a movable sprite covers;
/// 3. from the next whole word, the globals and then the counters, if the game has either;
/// 4. the movable sprites, oldest first;
/// 5. the running timers, the next due last;
/// 6. the rest of player 0's record, player 1's, then those of the other active sprites, by type
///    and age;
/// 7. the collisions of the last tick.
#[derive(Debug)]
pub struct Layout {
    first_cell_bit: usize,
    pub first_global: Option<usize>,
    pub first_counter: usize,
    pub first_movable: usize,
    /// Enough words for a state in which nothing has been spawned.
    pub capacity: usize,
}

impl Layout {
    /// A game without globals has no number of `counters`.
    pub fn new(
        level: &Level<'_>,
        grid: &Grid,
        types: &[TypeInfo],
        needs: &Needs,
        immobiles: &Immobiles,
        counters: Option<usize>,
    ) -> Result<Self, Error> {
        let (mut mobiles, mut words) = (0, 0);
        for &(kind, _) in level.sprites.iter().chain(&level.avatars) {
            let info = &types[usize::from(kind)];
            if info.storage >= Storage::Movable || needs.transformed.contains(kind) {
                mobiles += usize::from(!info.is_avatar);
                words += 1 + info.shape.words();
            }
        }
        let what = "sprites that can move or transform";
        level.first_row.check_limit(mobiles, MAX_SPRITES, what)?;
        // As many as a puzzle's tick has, besides the one in the head.
        let collisions = if needs.avatar_transforms { 3 } else { 1 };
        let end_of_bits = (immobiles.removable_count + grid.cells()).div_ceil(64);
        let first_counter = end_of_bits + counters.map_or(0, |_| GLOBAL_WORDS);
        let first_movable = first_counter + counters.unwrap_or(0);
        Ok(Self {
            first_cell_bit: immobiles.removable_count,
            first_global: counters.map(|_| end_of_bits),
            first_counter,
            first_movable,
            // The head holds player 0's first word.
            capacity: first_movable + words - 1 + collisions,
        })
    }

    /// The bit that says whether cell number `cell` is occupied.
    #[inline]
    pub fn cell_bit(&self, cell: usize) -> usize {
        self.first_cell_bit + cell
    }
}
