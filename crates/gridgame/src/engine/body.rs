//! A sprite, unpacked for the length of a tick, and how it moves.

use super::packed::Flags;
use super::traits::Traits;
use super::{Facing, Point};
use crate::vgdl::KindId;

/// The position of a [`Body`] in [`Workspace::bodies`](super::workspace::Workspace).
pub(super) type BodyId = usize;

/// In place of the number of a body or a contact: there is none.
pub(super) const NOBODY: u32 = u32::MAX;

/// Where a body was unpacked from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Prop,
    Loose,
    Actor,
    New,
}

/// Pixels a move. GVGAI tells a speed of zero from one that rounds down to no pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride(pub i32);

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
    fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

/// What a sprite counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    /// The ticks until it may move again.
    pub wait: u16,
    /// The ticks it has lived, if that can end its life.
    pub age: u16,
    /// The sprites it has spawned, or the ticks it has kept its random way.
    pub tally: u16,
    /// One more than its place in its spawning cycle, or than the number of its random way.
    /// Zero until it has one.
    pub phase: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Body {
    pub at: Point,
    /// Where it was when it was last updated: as a rule, when the tick began.
    pub last: Point,
    pub clocks: Clocks,
    pub facing: Facing,
    pub stride: Stride,
    pub health: i32,
    /// Where its resources and its quarry begin in the workspace's `extras`.
    pub extras: u32,
    /// Among sprites of one type, the older has the lower number.
    pub serial: u32,
    /// The next on its type's roster, unless it is the last.
    pub next: u32,
    /// The newest entry on its list of contacts, and the length of that list.
    pub last_contact: u32,
    pub contacts: u8,
    pub kind: KindId,
    pub flags: Flags,
    pub home: Home,
    pub is_avatar: bool,
    /// It goes when the tick ends. Until then other sprites still meet it.
    pub is_killed: bool,
    pub was_pulled: bool,
}

impl Body {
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

    /// Moves it as a key, its own will or another sprite does, and says whether it moved.
    #[inline(always)]
    pub fn push(&mut self, traits: &Traits, way: Facing, stride: Stride) -> bool {
        if way == Facing::NONE {
            return false;
        }
        if traits.nature.turns_before_moving && self.is_oriented() && self.facing != way {
            self.facing = way;
            return false;
        }
        let stride = stride.or(self.stride).or(Stride(traits.block));
        self.advance(traits, way, stride)
    }

    /// Moves it on the way it faces, if it is of a type that does.
    #[inline(always)]
    pub fn glide(&mut self, traits: &Traits) {
        if !traits.glides {
            return;
        }
        if self.flags.has(Flags::FRESH) {
            self.flags.set(Flags::FRESH, false);
        } else if self.is_oriented() {
            self.advance(traits, self.facing, self.stride);
        }
    }

    /// Moves it unless its cooldown forbids that, and says whether it moved.
    #[inline(always)]
    pub fn advance(&mut self, traits: &Traits, way: Facing, stride: Stride) -> bool {
        // For a move of no pixels, GVGAI takes the sprite's own speed in cells for pixels.
        let pixels = match stride.0 {
            1.. => stride.0,
            _ if self.stride.0 < traits.block => return false,
            _ => self.stride.0 / traits.block,
        };
        let moves = self.clocks.wait == 0 && way != Facing::NONE;
        if moves {
            self.at = way.step(self.at, pixels);
            self.clocks.wait = traits.nature.cooldown;
        }
        moves
    }
}
