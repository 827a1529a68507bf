//! The generator that the Java SE specification gives for `java.util.Random`.

use search_core::rand::rand_core::{Infallible, SeedableRng, TryRng, utils};
use serde::{Deserialize, Serialize};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const LOW_48_BITS: u64 = (1 << 48) - 1;

/// Dice that fall as `java.util.Random`'s do, so that a seed means the same game in GVGAI.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JavaRandom(u64);

impl JavaRandom {
    /// Dice that go on from the [`bits`](Self::bits) of others.
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits & LOW_48_BITS)
    }

    pub(crate) fn bits(&self) -> u64 {
        self.0 & LOW_48_BITS
    }

    #[inline]
    fn next_bits(&mut self, bits: u32) -> u64 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & LOW_48_BITS;
        self.0 >> (48 - bits)
    }

    /// Java's `nextInt(bound)`, for a `bound` from 1 to 2^31.
    #[inline]
    pub(crate) fn next_below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        if bound.is_power_of_two() {
            return ((self.next_bits(31) * u64::from(bound)) >> 31) as usize;
        }
        loop {
            let drawn = self.next_bits(31) as u32;
            // A draw from the last, incomplete run of `bound` numbers would be unfair.
            if drawn - drawn % bound <= (1 << 31) - bound {
                return (drawn % bound) as usize;
            }
        }
    }

    /// Java's `nextFloat`.
    #[inline]
    pub(crate) fn next_coarse_fraction(&mut self) -> f64 {
        f64::from(self.next_bits(24) as u32) / f64::from(1 << 24)
    }

    /// Java's `nextDouble`.
    pub(crate) fn next_fraction(&mut self) -> f64 {
        (self.next_bits(26) << 27 | self.next_bits(27)) as f64 / (1u64 << 53) as f64
    }
}

impl SeedableRng for JavaRandom {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::seed_from_u64(u64::from_le_bytes(seed))
    }

    #[inline]
    fn seed_from_u64(seed: u64) -> Self {
        Self((seed ^ MULTIPLIER) & LOW_48_BITS)
    }
}

impl TryRng for JavaRandom {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.next_bits(32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

#[cfg(test)]
mod tests {
    use search_core::rand::Rng;

    use super::*;

    #[test]
    fn seeds_give_javas_numbers() {
        assert_eq!(
            JavaRandom::seed_from_u64(42).next_u32() as i32,
            -1_170_105_035
        );
        assert_eq!(
            JavaRandom::seed_from_u64(0).next_fraction(),
            0.730967787376657
        );
    }
}
