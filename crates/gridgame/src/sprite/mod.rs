//! One sprite in each of its forms: unpacked for a tick, packed in a state, and the geometry
//! of both.

mod body;
mod facing;
mod geometry;
mod motion;
mod packed;
mod record;

pub use body::{Body, BodyId, Clocks, NOBODY, Origin, Stride};
pub use facing::Facing;
pub use geometry::{Point, Rect, Size};
pub use motion::{Motion, Orientation, Vector};
pub use packed::{COORDINATE_BITS, Collision, Flags, MAX_COORDINATE, POINT, Packed};
pub use record::{ChaseTarget, Shape};
