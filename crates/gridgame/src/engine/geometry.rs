//! Positions.
//!
//! GVGAI counts pixels. Here the unit is the largest number of pixels that divides the cell and
//! every sprite's stride, so in a game of whole-cell moves a position is a cell, with no division.

use search_core::grid::{Cell, Direction};

use super::packed::MAX_COORDINATE;
use super::referee::LAST_TICK;
use crate::error::{Place, quoted};
use crate::level::Level;
use crate::{Error, ErrorKind, Rules};

/// Without `square_size`, GVGAI fits the level into a window of this many pixels.
const WINDOW: u32 = 800;

/// A sprite's top left corner, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    #[inline]
    pub fn moved(self, direction: Direction, distance: i32) -> Self {
        let (dx, dy) = direction.delta();
        Self {
            x: self.x + dx * distance,
            y: self.y + dy * distance,
        }
    }

    /// The way from here to `other`, which is in the same row or column.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        match (other.x - self.x, other.y - self.y) {
            (0, 0) => None,
            (0, ..0) => Some(Direction::Up),
            (0, _) => Some(Direction::Down),
            (..0, _) => Some(Direction::Left),
            _ => Some(Direction::Right),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Grid {
    pub width: u16,
    pub height: u16,
    /// The units along the side of a cell, and of every sprite.
    pub span: i32,
    pixels_in_unit: u32,
}

impl Grid {
    pub fn new(rules: &Rules, level: &Level<'_>) -> Result<Self, Error> {
        let longer_side = u32::from(level.width.max(level.height));
        let block = rules.square_size.unwrap_or((WINDOW / longer_side).max(2));
        let kinds = rules.kinds.all();
        let unit = kinds
            .iter()
            .map(|kind| pixels_a_tick(kind.speed, block))
            .fold(block, greatest_common_divisor);
        let grid = Self {
            width: level.width,
            height: level.height,
            span: (block / unit) as i32,
            pixels_in_unit: unit,
        };
        for kind in kinds {
            let place = Place {
                file: &rules.file,
                line: kind.line,
            };
            if kind.speed > 0.0 && grid.stride(kind.speed) == 0 {
                return Err(place.unsupported("a speed of less than one pixel a tick"));
            }
            let stride = i64::from(grid.stride(kind.speed).max(grid.span));
            // Both a flight off the screen and a step back to a far edge must fit a packed sprite.
            let furthest = i64::from(longer_side + 2) * i64::from(grid.span)
                + stride * i64::from(LAST_TICK + 1);
            if furthest > MAX_COORDINATE.into() {
                let message = format!(
                    "{} can fly further than the limit of {MAX_COORDINATE} pixels: lower its speed or `square_size`",
                    quoted(&kind.name)
                );
                return Err(place.error(ErrorKind::TooLarge, message));
            }
        }
        Ok(grid)
    }

    pub fn block_size(&self) -> u32 {
        self.span as u32 * self.pixels_in_unit
    }

    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether every sprite always fills exactly one cell.
    #[inline]
    pub fn is_whole_cells(&self) -> bool {
        self.span == 1
    }

    /// The units a tick of a `speed` in cells a tick.
    pub fn stride(&self, speed: f64) -> i32 {
        (pixels_a_tick(speed, self.block_size()) / self.pixels_in_unit) as i32
    }

    pub fn corner_of(&self, cell: Cell) -> Point {
        Point {
            x: cell.x * self.span,
            y: cell.y * self.span,
        }
    }

    #[inline]
    pub fn cell_of(&self, point: Point) -> Cell {
        if self.is_whole_cells() {
            return Cell {
                x: point.x,
                y: point.y,
            };
        }
        Cell {
            x: point.x.div_euclid(self.span),
            y: point.y.div_euclid(self.span),
        }
    }

    /// The number of `cell` in reading order, if it is on the grid.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as u32, cell.y as u32);
        (x < self.width.into() && y < self.height.into())
            .then(|| y as usize * usize::from(self.width) + x as usize)
    }

    /// The number of the cell that a sprite at `point` fills, in a game of whole cells.
    #[inline]
    pub fn whole_cell_index(&self, point: Point) -> Option<usize> {
        self.index_of(Cell {
            x: point.x,
            y: point.y,
        })
        .filter(|_| self.is_whole_cells())
    }

    /// The numbers of the up to four cells that a sprite at `point` covers.
    pub fn indices_under(&self, point: Point) -> impl Iterator<Item = usize> {
        let first = self.cell_of(point);
        let last = self.cell_of(Point {
            x: point.x + self.span - 1,
            y: point.y + self.span - 1,
        });
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).filter_map(move |x| self.index_of(Cell { x, y })))
    }

    #[inline]
    pub fn overlap(&self, a: Point, b: Point) -> bool {
        (a.x - b.x).abs() < self.span && (a.y - b.y).abs() < self.span
    }

    #[inline]
    pub fn is_wholly_on_screen(&self, point: Point) -> bool {
        let last = |cells: u16| (i32::from(cells) - 1) * self.span;
        (0..=last(self.width)).contains(&point.x) && (0..=last(self.height)).contains(&point.y)
    }

    pub fn to_pixels(&self, point: Point) -> (i64, i64) {
        let unit = i64::from(self.pixels_in_unit);
        (i64::from(point.x) * unit, i64::from(point.y) * unit)
    }

    /// The point at these pixels, if a sprite of this game can be there.
    pub fn point_at(&self, (x, y): (i64, i64)) -> Option<Point> {
        let unit = i64::from(self.pixels_in_unit);
        let units = |pixels: i64| {
            let units = i32::try_from(pixels / unit).ok()?;
            (pixels % unit == 0 && (-MAX_COORDINATE..=MAX_COORDINATE).contains(&units))
                .then_some(units)
        };
        Some(Point {
            x: units(x)?,
            y: units(y)?,
        })
    }
}

fn pixels_a_tick(speed: f64, block: u32) -> u32 {
    (speed * f64::from(block)) as u32
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}
