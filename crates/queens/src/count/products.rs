//! The vector arithmetic that multiplies one colour's tallies by the other's.

use fearless_simd::prelude::*;

/// An exact sum of the products of up to 2¹⁵ pairs of vectors.
///
/// A product has 32 bits, and an element of the sum takes two for each pair. Their upper halves add
/// up to less than 2³², and so do their lower halves. The latter are what the wrapped sum has over
/// the former.
pub struct ProductSum<S: Simd> {
    wrapped: S::u32s,
    upper_halves: S::u32s,
}

impl<S: Simd> ProductSum<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u32s::splat(simd, 0);
        Self { wrapped: zero, upper_halves: zero }
    }

    #[inline(always)]
    pub fn add(&mut self, one: S::u16s, other: S::u16s) {
        let one: S::u32s = one.bitcast();
        let other: S::u32s = other.bitcast();
        for products in [(one & 0xffff) * (other & 0xffff), (one >> 16) * (other >> 16)] {
            self.wrapped += products;
            self.upper_halves += products >> 16;
        }
    }

    #[inline(always)]
    pub fn total(&self) -> u128 {
        let lower_halves = self.wrapped - (self.upper_halves << 16);
        let sum = |vector: S::u32s| vector.as_slice().iter().map(|&it| u64::from(it)).sum::<u64>();
        u128::from((sum(self.upper_halves) << 16) + sum(lower_halves))
    }
}
