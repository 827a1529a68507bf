//! How a state stores an active sprite: its [`Packed`] word, then only the words that its type needs.

use super::{Body, Clocks, Facing, Flags, Motion, Packed, Point, Stride};

/// The words that follow the first, in this order. A tick keeps those from the inventory on, the
/// extra words, outside the sprite's [`Body`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub has_clocks: bool,
    /// Its health and its speed.
    pub has_vitals: bool,
    /// One for each resource of the game.
    pub inventory_words: u8,
    pub has_target: bool,
    /// A byte for each type that it spawns: zero, or one more than the type that has replaced it.
    pub has_products: bool,
    pub has_motion: bool,
    /// The sum of the last four, which [`summed`](Self::summed) works out.
    pub extra_words: u16,
}

/// What a tracking chaser remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChaseTarget {
    /// Where the sprite that it follows is, or was when it died.
    pub at: Option<Point>,
    /// That sprite's number among the active sprites, if it is one and lives. Player 0's is 0.
    pub active: Option<u32>,
    /// The last place to which a path led.
    pub reachable: Option<Point>,
}

impl ChaseTarget {
    pub const WORDS: usize = 3;

    pub fn read(words: &[u64]) -> Self {
        let point = |word: u64| (word != 0).then(|| Packed(word).point());
        Self {
            at: point(words[0]),
            active: (words[1] as u32).checked_sub(1),
            reachable: point(words[2]),
        }
    }

    pub fn write(self, words: &mut [u64]) {
        let word = |point: Option<Point>| point.map_or(0, |point| Packed::plain(1, point).0);
        let active = self.active.map_or(0, |active| u64::from(active) + 1);
        words[..Self::WORDS].copy_from_slice(&[word(self.at), active, word(self.reachable)]);
    }
}

impl Shape {
    /// Enough for the longest list of types.
    pub const PRODUCT_WORDS: usize = 2;

    #[must_use]
    pub fn summed(self) -> Self {
        let end = self.motion_offset() + usize::from(self.has_motion) * Motion::WORDS;
        Self {
            extra_words: end as u16,
            ..self
        }
    }

    #[inline]
    pub fn extra_words(self) -> usize {
        self.extra_words.into()
    }

    /// Among the extra words.
    #[inline]
    pub fn target_offset(self) -> usize {
        self.inventory_words.into()
    }

    #[inline]
    pub fn products_offset(self) -> usize {
        self.target_offset() + usize::from(self.has_target) * ChaseTarget::WORDS
    }

    #[inline]
    pub fn motion_offset(self) -> usize {
        self.products_offset() + usize::from(self.has_products) * Self::PRODUCT_WORDS
    }

    /// For a sprite that is neither frozen nor slanted.
    #[inline]
    pub fn words(self) -> usize {
        usize::from(self.has_clocks) + usize::from(self.has_vitals) + self.extra_words()
    }

    /// From the words that follow a sprite's first.
    #[inline]
    pub fn health_and_inventory(self, words: &[u64]) -> (Option<i32>, &[u64]) {
        let words = &words[self.has_clocks.into()..];
        let inventory = &words[self.has_vitals.into()..][..self.inventory_words.into()];
        (self.has_vitals.then(|| words[0] as i32), inventory)
    }

    /// The words that follow `sprite`.
    #[inline]
    pub fn words_after(self, sprite: Packed) -> usize {
        self.words() + 2 * usize::from(sprite.has(Flags::FROZEN)) + usize::from(sprite.is_slanted())
    }
}

impl Clocks {
    /// A wait of one tick is over before anything asks, so it is no different from none.
    #[inline]
    pub fn pack(self) -> u64 {
        let word = u64::from(self.wait)
            | u64::from(self.age) << 16
            | u64::from(self.tally) << 32
            | u64::from(self.phase) << 48;
        word | u64::from(self.wait == 0)
    }

    #[inline]
    pub fn unpack(word: u64) -> Self {
        Self {
            wait: word as u16,
            age: (word >> 16) as u16,
            tally: (word >> 32) as u16,
            phase: (word >> 48) as u16,
        }
    }
}

impl Body {
    /// Makes a new body of the right type into `sprite`, as far as its first word goes.
    #[inline(always)]
    pub fn unpack(&mut self, sprite: Packed) {
        (self.at, self.last) = (sprite.point(), sprite.point());
        (self.facing, self.flags) = (sprite.facing(), sprite.flags());
        self.clocks.wait = 0;
    }

    #[inline]
    pub fn pack(&self) -> Packed {
        Packed::new(self.kind, self.at, self.facing, self.flags)
    }

    /// Takes the words that follow `sprite` from the front of `words`.
    #[inline(always)]
    pub fn read_rest(
        &mut self,
        sprite: Packed,
        shape: Shape,
        words: &mut &[u64],
        extras: &mut Vec<u64>,
    ) {
        let mut take = |count: usize| {
            let (taken, rest) = words.split_at(count);
            *words = rest;
            taken
        };
        if shape.has_clocks {
            self.clocks = Clocks::unpack(take(1)[0]);
        }
        if shape.has_vitals {
            let word = take(1)[0];
            (self.health, self.stride) = (word as i32, Stride((word >> 32) as i32));
        }
        if shape.extra_words() > 0 {
            self.extras = extras.len() as u32;
            extras.extend(take(shape.extra_words()).iter().copied());
        }
        if sprite.has(Flags::FROZEN) {
            self.last = Packed(take(1)[0]).point();
            self.clocks.wait = take(1)[0] as u16;
        }
        if sprite.is_slanted() {
            let word = take(1)[0];
            (self.facing.x, self.facing.y) = (word as i16, (word >> 16) as i16);
        }
    }

    /// Appends the words that follow [`pack`](Self::pack)'s.
    #[inline(always)]
    pub fn write_rest(&self, shape: Shape, words: &mut Vec<u64>, extras: &[u64]) {
        if shape.has_clocks {
            words.push(self.clocks.pack());
        }
        if shape.has_vitals {
            words.push(u64::from(self.health as u32) | u64::from(self.stride.0 as u32) << 32);
        }
        if shape.extra_words() > 0 {
            words.extend(
                extras[self.extras as usize..][..shape.extra_words()]
                    .iter()
                    .copied(),
            );
        }
        if self.flags.has(Flags::FROZEN) {
            words.extend([Packed::plain(0, self.last).0, self.clocks.wait.into()]);
        }
        if self.facing.is_slanted() {
            let Facing { x, y } = self.facing;
            words.push(u64::from(x as u16) | u64::from(y as u16) << 16);
        }
    }
}
