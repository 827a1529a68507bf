//! Finds the packed sprites that overlap a place, without unpacking them.

use std::ops::ControlFlow;

use search_core::grid::Cell;

use crate::compile::Grid;
use crate::sprite::{COORDINATE_BITS, POINT, Packed, Point};

const AT_ONCE: usize = 16;
/// More than twice any cell's side.
const ROOM: u64 = 2048;
/// Multiplies a number into both coordinates of a word.
const IN_BOTH: u64 = 1 | 1 << COORDINATE_BITS;

impl Grid {
    /// Visits the places of the `sprites` that overlap one at `point`, until `visit` breaks.
    #[inline(always)]
    pub fn for_each_overlapping(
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

/// The movable sprites by the cell of their top left corner, for a tick that searches them often.
#[derive(Default)]
pub struct MovableIndex {
    /// For each hash of a cell, its youngest sprite. There is a power of two of these.
    youngest: Vec<u16>,
    /// For each sprite, the next older with the same hash.
    older: Vec<u16>,
}

impl MovableIndex {
    pub fn build(&mut self, grid: &Grid, sprites: &[u64]) {
        self.youngest.clear();
        self.youngest
            .resize((2 * sprites.len()).next_power_of_two(), u16::MAX);
        self.older.resize(sprites.len(), 0);
        for (index, &sprite) in sprites.iter().enumerate() {
            let slot = self.slot(grid, grid.cell_of(Packed(sprite).point()));
            self.older[index] = std::mem::replace(&mut self.youngest[slot], index as u16);
        }
    }

    /// Visits the places of the `sprites` that overlap one at `point`, some perhaps twice.
    pub fn for_each_overlapping(
        &self,
        grid: &Grid,
        sprites: &[u64],
        point: Point,
        mut visit: impl FnMut(usize),
    ) {
        let (area, reach) = (grid.footprint(point), i32::from(!grid.is_whole_cells));
        for y in area.first.y - reach..area.last.y + 1 {
            for x in area.first.x - reach..area.last.x + 1 {
                let mut index = usize::from(self.youngest[self.slot(grid, Cell { x, y })]);
                while let Some(&sprite) = sprites.get(index) {
                    if grid.overlap(point, Packed(sprite).point()) {
                        visit(index);
                    }
                    index = self.older[index].into();
                }
            }
        }
    }

    #[inline]
    fn slot(&self, grid: &Grid, cell: Cell) -> usize {
        // An odd row length keeps the sprites of one column apart.
        let number = cell
            .y
            .wrapping_mul(i32::from(grid.width) | 1)
            .wrapping_add(cell.x);
        number as usize & (self.youngest.len() - 1)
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
