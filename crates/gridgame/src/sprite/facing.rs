//! Which way a sprite looks or goes.

use search_core::grid::Direction;

use super::{Point, Vector};

/// A vector. One with no part beyond 1 is taken as it is. A longer one is *slanted*: it gives
/// only a direction, and comes from a push by a sprite that jumped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Facing {
    pub x: i16,
    pub y: i16,
}

impl Facing {
    pub const NONE: Self = Self { x: 0, y: 0 };
    /// A `RandomMissile` that has not yet picked its way. Effects take it for a diagonal.
    pub const UNDECIDED: Self = Self { x: -1, y: -1 };

    #[inline]
    pub fn of(direction: Direction) -> Self {
        let (x, y) = direction.delta();
        Self {
            x: x as i16,
            y: y as i16,
        }
    }

    /// The way from one point to another.
    #[inline]
    pub fn between(from: Point, to: Point) -> Self {
        let (x, y) = (to.x - from.x, to.y - from.y);
        if x == 0 || y == 0 {
            return Self {
                x: x.signum() as i16,
                y: y.signum() as i16,
            };
        }
        let excess = x.abs().max(y.abs()).ilog2().saturating_sub(12);
        // Doubled, so that even the shortest is slanted.
        Self {
            x: (x >> excess) as i16 * 2,
            y: (y >> excess) as i16 * 2,
        }
    }

    #[inline]
    pub fn is_slanted(self) -> bool {
        ((i32::from(self.x) + 1) as u32).max((i32::from(self.y) + 1) as u32) > 2
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        use Direction::*;
        let index = (i32::from(self.y) + 1) * 3 + i32::from(self.x) + 1;
        let ways = [
            None,
            Some(Up),
            None,
            Some(Left),
            None,
            Some(Right),
            None,
            Some(Down),
            None,
        ];
        if self.is_slanted() {
            return None;
        }
        ways[index as usize]
    }

    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            x: self.x.wrapping_neg(),
            y: self.y.wrapping_neg(),
        }
    }

    #[inline]
    #[must_use]
    pub fn signs(self) -> Self {
        Self {
            x: self.x.signum(),
            y: self.y.signum(),
        }
    }

    /// A slanted one gives a vector of length 1.
    #[inline]
    pub fn vector(self) -> Vector {
        let vector = Vector::new(self.x.into(), self.y.into());
        if self.is_slanted() {
            vector.normalised()
        } else {
            vector
        }
    }

    /// Where a move of `stride` pixels this way leads from `point`.
    #[inline]
    pub fn step(self, point: Point, stride: i32) -> Point {
        if self.is_slanted() {
            return self.slanted_step(point, stride);
        }
        Point {
            x: point.x + i32::from(self.x) * stride,
            y: point.y + i32::from(self.y) * stride,
        }
    }

    #[cold]
    fn slanted_step(self, point: Point, stride: i32) -> Point {
        self.vector().step(point, stride)
    }
}
