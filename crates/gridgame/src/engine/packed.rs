//! A sprite in one machine word.

use search_core::grid::Direction;

use super::Point;
use crate::vgdl::KindId;

const COORDINATE_BITS: u32 = 22;
const COORDINATE_MASK: u64 = (1 << COORDINATE_BITS) - 1;
/// Added to a coordinate, so that one off the top or left of the screen is stored as positive.
const BIAS: i32 = 1 << (COORDINATE_BITS - 1);
pub(super) const MAX_COORDINATE: i32 = BIAS - 1;

const KIND_SHIFT: u32 = 2 * COORDINATE_BITS;
const FACING_SHIFT: u32 = KIND_SHIFT + KindId::BITS;
const FLAGS_SHIFT: u32 = FACING_SHIFT + 3;

const POINT: u64 = (1 << KIND_SHIFT) - 1;
const POINT_AND_KIND: u64 = (1 << FACING_SHIFT) - 1;
const FACING: u64 = 7 << FACING_SHIFT;

/// From the lowest bit: x, y, type, facing, flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed(pub u64);

/// One bit of a [`Packed`] sprite.
#[derive(Clone, Copy)]
pub(crate) struct Flag(u64);

impl Flag {
    /// It glides, but is new and so sits out one move.
    pub const FRESH: Self = Self(1 << FLAGS_SHIFT);
    /// It glides or touches something, so the next tick must look at it.
    pub const AWAKE: Self = Self(2 << FLAGS_SHIFT);
    /// The running tick has its own copy.
    pub const UNPACKED: Self = Self(4 << FLAGS_SHIFT);
}

impl Packed {
    #[inline]
    pub fn new(kind: KindId, point: Point, facing: Option<Direction>) -> Self {
        Self(u64::from(kind) << KIND_SHIFT)
            .at(point)
            .facing_to(facing)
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

    #[inline]
    pub fn shares_point_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & POINT == 0
    }

    #[inline]
    pub fn facing(self) -> Option<Direction> {
        let code = (self.0 & FACING) >> FACING_SHIFT;
        Direction::ALL.get((code as usize).wrapping_sub(1)).copied()
    }

    #[inline]
    pub fn facing_to(self, facing: Option<Direction>) -> Self {
        Self(self.0 & !FACING | facing.map_or(0, |direction| direction as u64 + 1) << FACING_SHIFT)
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag.0 != 0
    }

    #[inline]
    pub fn with(self, flag: Flag, is_set: bool) -> Self {
        Self(self.0 & !flag.0 | if is_set { flag.0 } else { 0 })
    }

    pub fn is_fresh(self) -> bool {
        self.has(Flag::FRESH)
    }

    pub fn with_fresh(self, is_fresh: bool) -> Self {
        self.with(Flag::FRESH, is_fresh)
    }

    /// A hash of what can be seen of it.
    #[inline]
    pub fn outward_hash(self) -> u64 {
        scramble(self.0 & POINT_AND_KIND)
    }

    /// A hash of all that bears on its future.
    #[inline]
    pub fn full_hash(self) -> u64 {
        scramble(self.0 & (POINT_AND_KIND | FACING | Flag::FRESH.0))
    }
}

/// SplitMix64's finaliser.
#[inline]
pub(super) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
