//! One line's free squares, as the bits of a word of any width.

use std::ops::{BitAnd, Not};

use fearless_simd::{prelude::*, u32x8};

/// How many lines are handled at once.
pub const LANES: usize = 8;

/// The top bit says that the line still needs a piece. So a finished line is 0, and a dead one is
/// not.
pub trait Word:
    Copy + Eq + Default + BitAnd<Output = Self> + Not<Output = Self> + Send + Sync
{
    const NEEDY: Self;
    /// The low bits of `wide`, and the top bit.
    fn needy(wide: u128) -> Self;
    fn ones(self) -> u32;
    fn ones_of_each<S: Simd>(simd: S, words: &[Self; LANES]) -> u32x8<S>;
    /// Clears the lowest set bit, and gives its position.
    fn pop_first(&mut self) -> Option<usize>;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const NEEDY: Self = 1 << (Self::BITS - 1);

            fn needy(wide: u128) -> Self {
                wide as Self | Self::NEEDY
            }

            #[inline(always)]
            fn ones(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn ones_of_each<S: Simd>(simd: S, words: &[Self; LANES]) -> u32x8<S> {
                let mut ones = u32x8::splat(simd, 0);
                for shift in (0..Self::BITS).step_by(32) {
                    ones += u32x8::from_fn(simd, |lane| (words[lane] >> shift) as u32).count_ones();
                }
                ones
            }

            #[inline(always)]
            fn pop_first(&mut self) -> Option<usize> {
                let first = (*self != 0).then_some(self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(first)
            }
        }
    )*};
}
words!(u32, u64, u128);
