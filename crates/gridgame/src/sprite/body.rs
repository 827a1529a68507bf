//! A sprite, unpacked for the length of a tick.

use search_core::grid::Direction;

use super::{Facing, Flags, Point, Rect, Size};
use crate::vgdl::KindId;

/// The position of a [`Body`] in a tick's list of them.
pub type BodyId = usize;

/// In place of the number of a body or a contact: there is none.
pub const NOBODY: u32 = u32::MAX;

/// Where a body was unpacked from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Immobile,
    Movable,
    Active,
    New,
}

/// Pixels a move. GVGAI tells a speed of zero from one that rounds down to no pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride(pub i32);

impl Stride {
    pub const NONE: Self = Self(0);
    pub const UNDER_A_PIXEL: Self = Self(-1);

    /// For a `speed` in cells a tick.
    pub fn new(speed: f64, block: i32) -> Self {
        match (speed * f64::from(block)) as i32 {
            0 if speed > 0.0 => Self::UNDER_A_PIXEL,
            pixels => Self(pixels),
        }
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

/// What a sprite counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Clocks {
    /// The ticks until it may move again.
    pub wait: u16,
    /// The ticks it has lived, if that can end its life.
    pub age: u16,
    /// The sprites it has spawned, or the ticks it has kept its random way. Some avatars keep
    /// other numbers here and in `age`.
    pub tally: u16,
    /// One more than its place in its spawning cycle, or than the number of its random way.
    /// Zero until it has one. For an avatar, it is its player.
    pub phase: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Body {
    pub at: Point,
    /// Where it was when it was last updated: as a rule, when the tick began.
    pub last: Point,
    pub clocks: Clocks,
    /// With a [`Motion`](super::Motion), this is only how it looks.
    pub facing: Facing,
    pub size: Size,
    pub stride: Stride,
    pub health: i32,
    /// Where the [extra words](super::Shape) of its record begin in the workspace's `extras`.
    pub extras: u32,
    /// Among sprites of one type, the older has the lower number.
    pub serial: u32,
    /// The next on its type's list, unless it is the last.
    pub next: u32,
    /// The newest entry on its list of contacts, and the length of that list.
    pub last_contact: u32,
    pub contacts: u8,
    pub kind: KindId,
    pub flags: Flags,
    pub origin: Origin,
    pub is_avatar: bool,
    pub has_motion: bool,
    /// It goes when the tick ends. Until then other sprites still meet it.
    pub is_killed: bool,
    pub was_pulled: bool,
}

impl Body {
    /// The most pixels between a sprite and the ground on which it stands.
    pub const FOOTING: i32 = 3;

    #[inline]
    pub fn is_alive(&self) -> bool {
        !self.is_killed && !self.is_disabled()
    }

    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.flags.has(Flags::DISABLED)
    }

    #[inline]
    pub fn is_oriented(&self) -> bool {
        self.flags.has(Flags::ORIENTED)
    }

    /// The way it has gone in this tick.
    #[inline]
    pub fn heading(&self) -> Facing {
        Facing::between(self.last, self.at)
    }

    /// Starts its turn in a tick.
    #[inline]
    pub fn get_ready(&mut self) {
        self.last = self.at;
        self.clocks.wait = self.clocks.wait.saturating_sub(1);
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::new(self.at, self.size)
    }

    #[inline]
    pub fn last_rect(&self) -> Rect {
        Rect::new(self.last, self.size)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.rect().overlaps(other.rect())
    }

    /// Whether it is on its way down, and began the tick mostly above `other`.
    pub fn falls_on(&self, other: &Self) -> bool {
        other.last.y > self.last.y + i32::from(self.size.height / 2) && self.at.y > self.last.y
    }

    /// Where it just clears `obstacle`, if it came along a row or column, or else where it was.
    pub fn backed_out_of(&self, obstacle: &Self) -> Point {
        let (own, other, at) = (self.rect(), obstacle.rect(), self.at);
        match self.heading().direction() {
            Some(Direction::Left) => Point {
                x: other.right(),
                ..at
            },
            Some(Direction::Right) => Point {
                x: other.x - own.width,
                ..at
            },
            Some(Direction::Up) => Point {
                y: other.bottom(),
                ..at
            },
            Some(Direction::Down) => Point {
                y: other.y - own.height,
                ..at
            },
            None => self.last,
        }
    }

    /// Whether it no longer overlaps where it was.
    pub fn has_left(&self) -> bool {
        !self.rect().overlaps(self.last_rect())
    }
}
