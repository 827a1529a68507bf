//! How the sprite classes move.

use search_core::grid::{Action, Direction};

use super::tick::{Body, Tick};
use super::traits::{Steering, Traits};

impl Tick<'_> {
    #[inline]
    pub(super) fn move_bodies(&mut self, action: Action) {
        let span = self.world.grid.span;
        for body in self.bodies.iter_mut().filter(|body| !body.is_disabled) {
            let traits = self.world.traits(body.kind);
            match (traits.steering, action.direction()) {
                (Some(steering @ (Steering::Walks | Steering::WalksAndFaces)), Some(direction)) => {
                    let has_moved = body.push(traits, direction, traits.stride.unwrap_or(span));
                    if has_moved && steering == Steering::WalksAndFaces {
                        body.facing = Some(direction);
                    }
                }
                _ if traits.glides => body.glide(traits),
                _ => {}
            }
        }
    }
}

impl Body {
    /// Moves it as a key or another sprite does, and says whether it moved.
    #[inline]
    pub(super) fn push(&mut self, traits: &Traits, direction: Direction, stride: i32) -> bool {
        if traits.turns_before_moving && self.facing != Some(direction) {
            self.facing = Some(direction);
            return false;
        }
        self.advance(direction, stride)
    }

    #[inline]
    fn glide(&mut self, traits: &Traits) {
        if !std::mem::take(&mut self.is_fresh)
            && let (Some(direction), Some(stride)) = (self.facing, traits.stride)
        {
            self.advance(direction, stride);
        }
    }

    #[inline]
    fn advance(&mut self, direction: Direction, stride: i32) -> bool {
        let moves = !self.is_spent;
        if moves {
            self.at = self.at.moved(direction, stride);
            self.is_spent = true;
        }
        moves
    }
}
