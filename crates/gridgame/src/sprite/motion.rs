//! Exact velocities, which only games with continuous physics or changing speeds keep.
//!
//! The order of the floating-point operations is GVGAI's, since a last bit can decide a pixel.

use search_core::grid::Direction;

use super::{Facing, MAX_COORDINATE, Point};
use crate::vgdl::Physics;

/// How far from the origin a sprite can get. The rest leaves room for its size and its shots.
const MAX_FLIGHT: i32 = MAX_COORDINATE - 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// `libm` gives the same bits on every platform.
    pub fn at_angle(radians: f64) -> Self {
        let (sine, cosine) = libm::sincos(radians);
        Self::new(cosine, sine)
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    #[inline]
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The vector of length 1 that points the same way, or else zero.
    #[inline]
    #[must_use]
    pub fn normalised(self) -> Self {
        match self.length() {
            0.0 => Self::ZERO,
            length => Self::new(self.x / length, self.y / length),
        }
    }

    /// Where `pixels` times this vector leads from `point`. Each part is rounded towards zero.
    #[inline]
    pub fn step(self, point: Point, pixels: i32) -> Point {
        let along = |start: i32, part: f64| {
            let end = start.saturating_add((part * f64::from(pixels)) as i32);
            end.clamp(-MAX_FLIGHT, MAX_FLIGHT)
        };
        Point {
            x: along(point.x, self.x),
            y: along(point.y, self.y),
        }
    }

    pub fn signs(self) -> Facing {
        let sign = |part: f64| i16::from(part > 0.0) - i16::from(part < 0.0);
        Facing {
            x: sign(self.x),
            y: sign(self.y),
        }
    }

    /// The nearest way along a row or column.
    #[inline]
    pub fn nearest_facing(self) -> Facing {
        if self.x.abs() >= self.y.abs() {
            Self::new(self.x, 0.0).signs()
        } else {
            Self::new(0.0, self.y).signs()
        }
    }
}

/// Which way a sprite goes, in whichever form its type keeps that.
#[derive(Clone, Copy, Debug)]
pub enum Orientation {
    Grid(Facing),
    Exact(Vector),
}

impl From<Facing> for Orientation {
    #[inline]
    fn from(facing: Facing) -> Self {
        Self::Grid(facing)
    }
}

impl From<Vector> for Orientation {
    #[inline]
    fn from(vector: Vector) -> Self {
        Self::Exact(vector)
    }
}

impl Orientation {
    #[inline]
    pub fn vector(self) -> Vector {
        match self {
            Self::Grid(facing) => facing.vector(),
            Self::Exact(vector) => vector,
        }
    }

    #[inline]
    pub fn signs(self) -> Facing {
        match self {
            Self::Grid(facing) => facing.signs(),
            Self::Exact(vector) => vector.signs(),
        }
    }

    /// Whether it is just this `facing`, which is not slanted.
    #[inline]
    pub fn is(self, facing: Facing) -> bool {
        match self {
            Self::Grid(own) => own == facing,
            Self::Exact(vector) => vector == facing.vector(),
        }
    }

    pub fn is_horizontal(self) -> bool {
        self.is(Facing::of(Direction::Left)) || self.is(Facing::of(Direction::Right))
    }

    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Grid(facing) => Self::Grid(facing.reversed()),
            Self::Exact(Vector { x, y }) => Self::Exact(Vector::new(-x, -y)),
        }
    }

    #[must_use]
    pub fn normalised(self) -> Self {
        match self {
            Self::Grid(slanted) if slanted.is_slanted() => self,
            Self::Grid(Facing { x, y }) => {
                let (x, y) = (x.into(), y.into());
                Self::Grid(Facing::between(Point::default(), Point { x, y }))
            }
            Self::Exact(vector) => Self::Exact(vector.normalised()),
        }
    }
}

/// The part of a sprite that takes the place of its facing and stride.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub direction: Vector,
    /// In cells a tick, or under continuous physics in pixels.
    pub speed: f64,
    /// In radians.
    pub rotation: f64,
    pub is_on_ground: bool,
    /// `waterPhysics` has changed its gravity.
    pub is_in_water: bool,
}

impl Motion {
    pub const WORDS: usize = 5;
    /// Far past any speed that moves a sprite differently. It keeps the numbers finite.
    pub const MAX_SPEED: f64 = 1e9;
    /// Of a direction. On the grid a sprite can turn to face a push, which may be long.
    const MAX_LENGTH: f64 = 2_000.0;
    const GRAVITY_IN_WATER: f64 = 0.2;

    #[inline]
    pub fn read(words: &[u64]) -> Self {
        let words = &words[..Self::WORDS];
        let [x, y, speed, rotation] = [0, 1, 2, 3].map(|at| f64::from_bits(words[at]));
        Self {
            direction: Vector::new(x, y),
            speed,
            rotation,
            is_on_ground: words[4] & 1 != 0,
            is_in_water: words[4] & 2 != 0,
        }
    }

    #[inline]
    pub fn words(self) -> [u64; Self::WORDS] {
        [
            self.direction.x.to_bits(),
            self.direction.y.to_bits(),
            self.speed.to_bits(),
            self.rotation.to_bits(),
            u64::from(self.is_on_ground) | u64::from(self.is_in_water) << 1,
        ]
    }

    /// Its gravity, if its type's is `usual`.
    #[inline]
    pub fn gravity(self, usual: f64) -> f64 {
        if self.is_in_water {
            Self::GRAVITY_IN_WATER
        } else {
            usual
        }
    }

    /// Its velocity becomes the sum of `force`, divided by its mass, and `speed` in its direction.
    #[inline]
    pub fn accelerate(&mut self, force: Vector, speed: f64, physics: &Physics) {
        let mass = f64::from(physics.mass as f32);
        let sum = Vector::new(
            force.x / mass + self.direction.x * speed,
            force.y / mass + self.direction.y * speed,
        );
        self.speed = sum.length().min(physics.max_speed.unwrap_or(f64::INFINITY));
        self.direction = sum.normalised();
    }

    /// Whether play can lead to these numbers, and go on from them without overflow.
    pub fn is_possible(self) -> bool {
        self.direction.length() < Self::MAX_LENGTH
            && (0.0..=Self::MAX_SPEED).contains(&self.speed)
            && self.rotation.abs() < 1e6
    }

    pub fn velocity(self) -> Vector {
        Vector::new(self.direction.x * self.speed, self.direction.y * self.speed)
    }

    /// The way along a row or column that is nearest to its rotation.
    pub fn nearest_to_rotation(self) -> Facing {
        use Direction::{Down, Left, Right, Up};
        let quarter_turns = (self.rotation / std::f64::consts::FRAC_PI_2).round() as i64;
        Facing::of([Right, Down, Left, Up][quarter_turns.rem_euclid(4) as usize])
    }
}
