//! The vector arithmetic that multiplies one colour's tallies by the other's.

use fearless_simd::prelude::*;

/// CPUs multiply signed numbers, and add them in pairs, in one step.
const LARGEST_SIGNED: u16 = i16::MAX as u16;

/// An exact sum of the products of up to 2¹⁵ pairs of vectors.
///
/// An element of the sum takes one or two numbers of 32 bits for each pair. Their upper halves add
/// up to less than 2³², and so do their lower halves. The latter are what the wrapped sum has over
/// the former.
pub struct ProductSum<S: Simd> {
    fits_signed: bool,
    wrapped: S::u32s,
    upper_halves: S::u32s,
}

impl<S: Simd> ProductSum<S> {
    /// No factor may pass `largest`.
    #[inline(always)]
    pub fn new(simd: S, largest: u16) -> Self {
        let zero = S::u32s::splat(simd, 0);
        Self { fits_signed: largest <= LARGEST_SIGNED, wrapped: zero, upper_halves: zero }
    }

    #[inline(always)]
    pub fn add(&mut self, one: S::u16s, other: S::u16s) {
        if self.fits_signed {
            let one: S::i16s = one.bitcast();
            let other: S::i16s = other.bitcast();
            self.add_products(one.pairwise_dot_product(other).bitcast());
        } else {
            let one: S::u32s = one.bitcast();
            let other: S::u32s = other.bitcast();
            self.add_products((one & 0xffff) * (other & 0xffff));
            self.add_products((one >> 16) * (other >> 16));
        }
    }

    #[inline(always)]
    fn add_products(&mut self, products: S::u32s) {
        self.wrapped += products;
        self.upper_halves += products >> 16;
    }

    #[inline(always)]
    pub fn total(&self) -> u128 {
        let lower_halves = self.wrapped - (self.upper_halves << 16);
        let sum = |vector: S::u32s| vector.as_slice().iter().map(|&it| u64::from(it)).sum::<u64>();
        u128::from((sum(self.upper_halves) << 16) + sum(lower_halves))
    }
}
