//! A level's cells, and which of them a sprite covers.

use search_core::grid::Cell;

use super::LAST_TICK;
use super::needs::Needs;
use crate::error::{Place, quoted};
use crate::sprite::{MAX_COORDINATE, Point, Rect};
use crate::vgdl::{Description, Level};
use crate::{Error, ErrorKind};

/// Without `square_size`, GVGAI fits the level into a window of this many pixels.
const WINDOW: u32 = 800;
const RECIPROCAL_SHIFT: u32 = 38;

/// The cells that a sprite covers: one to four, unless it is larger than a cell. They may lie off
/// the grid.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub first: Cell,
    pub last: Cell,
}

/// A [`Footprint`] that is on the grid, by the number of its first cell.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub first: usize,
    pub is_wide: bool,
    pub is_tall: bool,
    row_length: usize,
}

impl Cells {
    #[inline(always)]
    pub fn any(self, holds: impl Fn(usize) -> bool) -> bool {
        let in_row = |first| holds(first) || (self.is_wide && holds(first + 1));
        in_row(self.first) || (self.is_tall && in_row(self.first + self.row_length))
    }
}

#[derive(Debug)]
pub struct Grid {
    pub width: u16,
    pub height: u16,
    /// The pixels along the side of a cell, and as a rule of a sprite.
    pub block: i32,
    /// Every sprite always fills exactly one cell.
    pub is_whole_cells: bool,
    /// The width and height in pixels.
    pub screen: Point,
    /// These turn a division by `block` into a multiplication of a positive number.
    reciprocal: u64,
    bias_cells: i32,
    bias_pixels: i32,
}

impl Grid {
    pub fn new(rules: &Description, needs: &Needs, level: &Level<'_>) -> Result<Self, Error> {
        let longer_side = level.width.max(level.height);
        let fitted = (WINDOW / u32::from(longer_side)).max(2);
        let block = rules.square_size.unwrap_or(fitted) as i32;
        let bias_cells = 2 * MAX_COORDINATE / block;
        let grid = Self {
            width: level.width,
            height: level.height,
            block,
            is_whole_cells: keeps_to_cells(rules, needs),
            screen: Point {
                x: i32::from(level.width) * block,
                y: i32::from(level.height) * block,
            },
            reciprocal: (1 << RECIPROCAL_SHIFT) / block as u64 + 1,
            bias_cells,
            bias_pixels: bias_cells * block,
        };
        for (kind, id) in rules.kinds.all().iter().zip(0..) {
            let given_speed = if needs.given_speed.contains(id) {
                needs.top_given_speed
            } else {
                0.0
            };
            let speed = kind.settings.speed.max(given_speed).clamp(1.0, 100.0);
            let stride = (speed * f64::from(block)) as i32;
            let furthest = i32::from(longer_side + 2) * block + stride * i32::from(LAST_TICK + 1);
            // Under continuous physics nobody can tell, so a sprite stops at the limit.
            if furthest > MAX_COORDINATE && !kind.settings.physics.is_continuous {
                let message = format!(
                    "{} can fly further than the limit of {MAX_COORDINATE} pixels: lower its speed or `square_size`",
                    quoted(&kind.name)
                );
                return Err(Place::new(&rules.file, kind.line).error(ErrorKind::TooLarge, message));
            }
        }
        Ok(grid)
    }

    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    #[inline]
    pub fn corner_of(&self, cell: Cell) -> Point {
        Point {
            x: cell.x * self.block,
            y: cell.y * self.block,
        }
    }

    #[inline]
    pub fn cell_of(&self, point: Point) -> Cell {
        let divide = |pixels: i32| {
            let biased = u64::from((pixels + self.bias_pixels) as u32);
            (biased.wrapping_mul(self.reciprocal) >> RECIPROCAL_SHIFT) as i32 - self.bias_cells
        };
        Cell {
            x: divide(point.x),
            y: divide(point.y),
        }
    }

    /// The number of `cell` in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width.into() && y < self.height.into())
            .then(|| y as usize * usize::from(self.width) + x as usize)
    }

    /// For a sprite of any size.
    pub fn footprint_of(&self, rect: Rect) -> Footprint {
        Footprint {
            first: self.cell_of(Point {
                x: rect.x,
                y: rect.y,
            }),
            last: self.cell_of(Point {
                x: rect.right() - 1,
                y: rect.bottom() - 1,
            }),
        }
    }

    /// For a sprite of the size of a cell.
    #[inline]
    pub fn footprint(&self, point: Point) -> Footprint {
        let first = self.cell_of(point);
        if self.is_whole_cells {
            return Footprint { first, last: first };
        }
        let corner = self.corner_of(first);
        let last = Cell {
            x: first.x + i32::from(corner.x != point.x),
            y: first.y + i32::from(corner.y != point.y),
        };
        Footprint { first, last }
    }

    /// Calls `visit` with each cell of `footprint` that is on the grid, and its number.
    #[inline(always)]
    pub fn for_cells_in(&self, footprint: Footprint, mut visit: impl FnMut(Cell, usize)) {
        let (first, last, mut cell) = (footprint.first, footprint.last, footprint.first);
        loop {
            if let Some(index) = self.index_of(cell) {
                visit(cell, index);
            }
            if cell == last {
                return;
            }
            cell = if cell.x == last.x {
                Cell {
                    x: first.x,
                    y: last.y,
                }
            } else {
                Cell { x: last.x, ..cell }
            };
        }
    }

    /// The footprint and cells of a sprite of the size of one, if it is wholly on the screen.
    #[inline(always)]
    pub fn cells_under(&self, point: Point) -> Option<(Footprint, Cells)> {
        let (x, y, block) = (point.x as u32, point.y as u32, self.block as u32);
        if x > self.screen.x as u32 - block || y > self.screen.y as u32 - block {
            return None;
        }
        let divide =
            |pixels: u32| ((u64::from(pixels) * self.reciprocal) >> RECIPROCAL_SHIFT) as u32;
        let (column, row, row_length) = (divide(x), divide(y), usize::from(self.width));
        let (is_wide, is_tall) = (column * block != x, row * block != y);
        let first = Cell {
            x: column as i32,
            y: row as i32,
        };
        let last = Cell {
            x: first.x + i32::from(is_wide),
            y: first.y + i32::from(is_tall),
        };
        let cells = Cells {
            first: row as usize * row_length + column as usize,
            is_wide,
            is_tall,
            row_length,
        };
        Some((Footprint { first, last }, cells))
    }

    /// For two sprites of the size of a cell.
    #[inline]
    pub fn overlap(&self, a: Point, b: Point) -> bool {
        let is_near = |gap: i32| ((gap + self.block - 1) as u32) < (2 * self.block - 1) as u32;
        is_near(a.x - b.x) & is_near(a.y - b.y)
    }

    #[inline]
    pub fn is_wholly_on_screen(&self, rect: Rect) -> bool {
        (rect.x | rect.y | (self.screen.x - rect.right()) | (self.screen.y - rect.bottom())) >= 0
    }
}

fn keeps_to_cells(rules: &Description, needs: &Needs) -> bool {
    let mut speeds = rules.kinds.all().iter().map(|kind| kind.settings.speed);
    let is_whole = |speed: f64| speed.fract() == 0.0;
    !needs.leaves_cells && !needs.has_velocities && !needs.has_slants() && speeds.all(is_whole)
}
