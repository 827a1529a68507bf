//! Places and boxes, in pixels as in GVGAI.

use search_core::grid::Direction;

/// A sprite's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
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

    /// Along the rows and columns.
    #[inline]
    pub fn distance_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The square of the straight distance.
    pub fn squared_distance_to(self, other: Self) -> i64 {
        i64::from(self.x - other.x).pow(2) + i64::from(self.y - other.y).pow(2)
    }
}

/// Neither is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

/// The box with which a sprite collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    #[inline]
    pub fn new(Point { x, y }: Point, size: Size) -> Self {
        Self {
            x,
            y,
            width: size.width.into(),
            height: size.height.into(),
        }
    }

    #[inline]
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    #[inline]
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// Twice its centre, which is a whole number of pixels.
    pub fn doubled_centre(self) -> Point {
        Point {
            x: self.x + self.right(),
            y: self.y + self.bottom(),
        }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.x < other.right())
            & (other.x < self.right())
            & (self.y < other.bottom())
            & (other.y < self.bottom())
    }
}
