//! Seeded random numbers. A seed gives the same stream on every platform and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Result;
use crate::work::StepCounter;

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. The bias, `bound` in 2⁶⁴, is far too small to see.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        let digits = f64::MANTISSA_DIGITS;
        (self.word() >> (64 - digits)) as f64 / (1u64 << digits) as f64
    }

    /// Fisher and Yates's shuffle. It watches the clock, since a board's lines may number millions.
    pub fn shuffle<T>(&mut self, items: &mut [T], counter: &mut StepCounter) -> Result<()> {
        for last in (1..items.len()).rev() {
            counter.step()?;
            items.swap(last, self.below(last + 1));
        }
        Ok(())
    }
}
