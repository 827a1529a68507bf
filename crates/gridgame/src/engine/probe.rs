//! Finds the packed sprites that overlap a place, without unpacking them.

use std::ops::ControlFlow;

use super::geometry::Grid;
use super::packed::{COORDINATE_BITS, POINT};
use super::{Packed, Point};

const AT_ONCE: usize = 16;
/// More than twice any cell's side.
const ROOM: u64 = 2048;
/// Multiplies a number into both coordinates of a word.
const IN_BOTH: u64 = 1 | 1 << COORDINATE_BITS;

impl Grid {
    /// Visits the places of the `sprites` that overlap one at `point`, until `visit` breaks.
    #[inline(always)]
    pub(super) fn for_each_overlapping(
        &self,
        sprites: &[u64],
        point: Point,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_whole_cells {
            let here = Packed::plain(0, point).0;
            return scan(sprites, |sprite| (sprite ^ here) & POINT, visit);
        }
        // Both gaps from `origin` must be from 0 to below `2 * block - 1`. Then neither reaches
        // `ROOM`, even with `slack` added.
        let (x, y) = (point.x - self.block + 1, point.y - self.block + 1);
        let origin = Packed::plain(0, Point { x, y }).0;
        let slack = IN_BOTH * (ROOM + 1 - 2 * self.block as u64);
        let miss = |sprite: u64| {
            let gap = sprite.wrapping_sub(origin);
            (gap | gap.wrapping_add(slack)) & POINT & !(IN_BOTH * (ROOM - 1))
        };
        scan(sprites, miss, visit)
    }
}

/// `miss` is zero for a sprite that is wanted, and never has its top bit set.
#[inline(always)]
fn scan(
    sprites: &[u64],
    miss: impl Fn(u64) -> u64,
    mut visit: impl FnMut(usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut first = 0;
    for chunk in sprites.chunks(AT_ONCE) {
        // With no branch for each sprite, this test compiles to vector instructions.
        let all_miss = <&[u64; AT_ONCE]>::try_from(chunk).is_ok_and(|all| {
            all.iter()
                .fold(0, |any, &it| any | miss(it).wrapping_sub(1))
                >> 63
                == 0
        });
        if !all_miss {
            let mut hits = chunk
                .iter()
                .rfold(0u32, |hits, &it| 2 * hits + u32::from(miss(it) == 0));
            while hits != 0 {
                visit(first + hits.trailing_zeros() as usize)?;
                hits &= hits - 1;
            }
        }
        first += AT_ONCE;
    }
    ControlFlow::Continue(())
}
