//! The core of a sprite in one machine word. Most sprites need no more.

use search_core::grid::Direction;
use search_core::store::split_mix;

use super::{Facing, Point};
use crate::vgdl::KindId;

pub const COORDINATE_BITS: u32 = 23;
const COORDINATE_MASK: u64 = (1 << COORDINATE_BITS) - 1;
/// Added to a coordinate, so that one off the top or left of the screen is stored as positive.
const BIAS: i32 = 1 << (COORDINATE_BITS - 1);
pub const MAX_COORDINATE: i32 = BIAS - 1;

const KIND_SHIFT: u32 = 2 * COORDINATE_BITS;
const FACING_SHIFT: u32 = KIND_SHIFT + KindId::BITS;
const FLAGS_SHIFT: u32 = FACING_SHIFT + 4;

pub const POINT: u64 = (1 << KIND_SHIFT) - 1;
const POINT_AND_KIND: u64 = (1 << FACING_SHIFT) - 1;
/// Two bits for each part of the facing, plus one. All four set mean that it is slanted.
const FACING: u64 = 15 << FACING_SHIFT;

/// By those four bits.
static FACINGS: [Facing; 16] = {
    let (mut all, mut code) = ([Facing::NONE; 16], 0);
    while code < all.len() {
        all[code] = Facing {
            x: code as i16 % 4 - 1,
            y: code as i16 / 4 - 1,
        };
        code += 1;
    }
    all
};

/// From the lowest bit: x, y, type, facing, flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(pub u64);

/// Yes-or-no facts about a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u8);

impl Flags {
    /// It glides, but is new and so sits out one move.
    pub const FRESH: Self = Self(1);
    /// Its facing counts.
    pub const ORIENTED: Self = Self(2);
    /// An avatar shot it.
    pub const FROM_AVATAR: Self = Self(4);
    /// A killed avatar stays in the game, and still collides.
    pub const DISABLED: Self = Self(8);
    /// GVGAI does not update it, so it keeps where it came from and whether it may move.
    pub const FROZEN: Self = Self(16);
    /// It is movable and touches something, so the next tick must wake it.
    pub const TOUCHING: Self = Self(32);

    #[inline]
    pub fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Self, is_set: bool) {
        self.0 = self.0 & !flag.0 | if is_set { flag.0 } else { 0 };
    }
}

impl Packed {
    /// A sprite that faces nowhere and has no flags.
    #[inline]
    pub fn plain(kind: KindId, point: Point) -> Self {
        Self::new(kind, point, Facing::NONE, Flags::default())
    }

    #[inline]
    pub fn new(kind: KindId, point: Point, facing: Facing, flags: Flags) -> Self {
        let high = u64::from(kind)
            | code_of(facing) << (FACING_SHIFT - KIND_SHIFT)
            | u64::from(flags.0) << (FLAGS_SHIFT - KIND_SHIFT);
        Self(high << KIND_SHIFT | Self(0).at(point).0)
    }

    #[inline]
    pub fn kind(self) -> KindId {
        (self.0 >> KIND_SHIFT) as KindId
    }

    #[inline]
    pub fn point(self) -> Point {
        let coordinate = |shift: u32| (self.0 >> shift & COORDINATE_MASK) as i32 - BIAS;
        Point {
            x: coordinate(0),
            y: coordinate(COORDINATE_BITS),
        }
    }

    #[inline]
    pub fn at(self, point: Point) -> Self {
        let bits = |coordinate: i32| (coordinate + BIAS) as u64 & COORDINATE_MASK;
        Self(self.0 & !POINT | bits(point.x) | bits(point.y) << COORDINATE_BITS)
    }

    /// The word has no room for a slanted facing.
    #[inline]
    pub fn is_slanted(self) -> bool {
        self.0 & FACING == FACING
    }

    /// Whether it is of this type, and neither frozen nor slanted, so that its record has the
    /// type's usual length.
    #[inline]
    pub fn is_usual(self, kind: KindId) -> bool {
        let mask = u64::from(KindId::MAX) << KIND_SHIFT | u64::from(Flags::FROZEN.0) << FLAGS_SHIFT;
        self.0 & mask == u64::from(kind) << KIND_SHIFT && !self.is_slanted()
    }

    /// Its facing, unless that is slanted.
    #[inline]
    pub fn facing(self) -> Facing {
        FACINGS[(self.0 >> FACING_SHIFT & 15) as usize]
    }

    #[inline]
    pub fn facing_to(self, facing: Facing) -> Self {
        Self(self.0 & !FACING | code_of(facing) << FACING_SHIFT)
    }

    #[inline]
    pub fn turned(self, direction: Direction) -> Self {
        let code = |way| Self(0).facing_to(Facing::of(way)).0;
        Self(self.0 & !FACING | Direction::ALL.map(code)[direction as usize])
    }

    #[inline]
    pub fn flags(self) -> Flags {
        Flags((self.0 >> FLAGS_SHIFT) as u8)
    }

    #[inline]
    pub fn has(self, flag: Flags) -> bool {
        self.flags().has(flag)
    }

    /// A hash of what can be seen of it.
    #[inline]
    pub fn outward_hash(self) -> u64 {
        split_mix(self.0 & POINT_AND_KIND)
    }

    /// A hash of all that bears on its future.
    #[inline]
    pub fn full_hash(self) -> u64 {
        let ignored = Flags::TOUCHING.0 | Flags::FROM_AVATAR.0;
        split_mix(self.0 & !(u64::from(ignored) << FLAGS_SHIFT))
    }
}

#[inline(always)]
fn code_of(facing: Facing) -> u64 {
    if facing.is_slanted() {
        15
    } else {
        (i32::from(facing.x) + 4 * i32::from(facing.y) + 5) as u64
    }
}

/// A collision of an avatar, or of its shot, with another sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collision {
    pub own: KindId,
    pub other: KindId,
    pub by_shot: bool,
    /// Where the avatar or shot was afterwards.
    pub at: Point,
}

impl Collision {
    #[inline]
    pub fn pack(self) -> u64 {
        let rest = u64::from(self.own) << 1 | u64::from(self.by_shot);
        Packed::plain(self.other, self.at).0 & POINT_AND_KIND | rest << FACING_SHIFT
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        Self {
            own: (word >> (FACING_SHIFT + 1)) as KindId,
            other: Packed(word).kind(),
            by_shot: word >> FACING_SHIFT & 1 == 1,
            at: Packed(word).point(),
        }
    }
}
