//! The vector arithmetic that multiplies one colour's tallies by the other's.

use fearless_simd::prelude::*;

use crate::bits::vectorized;

/// The 16-bit elements in the widest vector.
pub const MAX_WIDTH: usize = 32;
const MAX_WORDS: usize = MAX_WIDTH / 4;

/// A square of 16-bit elements. Vectors past its height mean nothing.
pub type VectorSquare<S> = [<S as Simd>::u16s; MAX_WIDTH];

/// Transposes a square. The code is long, so all the kernels share one copy of it.
///
/// Shuffles of 16-bit elements are slow. So shifts first transpose each 4 × 4 piece, a row of which
/// is one word, and then only whole words are shuffled.
#[inline(never)]
pub fn transpose<S: Simd>(simd: S, from: &VectorSquare<S>, to: &mut VectorSquare<S>) {
    vectorized!(simd, {
        let words = S::u64s::LEN;
        let to = &mut to.as_chunks_mut::<4>().0[..words];
        for (to, &[a, b, c, d]) in to.iter_mut().zip(from.as_chunks::<4>().0) {
            let rows = [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()];
            for (to, row) in to.iter_mut().zip(transpose_fours::<S, 16>(rows)) {
                *to = row.bitcast();
            }
        }
        for row in 0..4 {
            let mut square: [S::u64s; MAX_WORDS] = [to[0][row].bitcast(); _];
            for (vector, piece) in square.iter_mut().zip(&*to) {
                *vector = piece[row].bitcast();
            }
            // One shuffle for each doubling of the width. In a loop, the compiler would copy
            // the square to memory between them.
            square = shuffle::<S>(square);
            if words >= 4 {
                square = shuffle::<S>(square);
            }
            if words >= 8 {
                square = shuffle::<S>(square);
            }
            for (piece, vector) in to.iter_mut().zip(square) {
                piece[row] = vector.bitcast();
            }
        }
    });
}

/// Interleaves each vector of the upper half with its like in the lower half.
#[inline(always)]
fn shuffle<S: Simd>(before: [S::u64s; MAX_WORDS]) -> [S::u64s; MAX_WORDS] {
    let half = S::u64s::LEN / 2;
    let mut after = before;
    for row in 0..half {
        (after[2 * row], after[2 * row + 1]) = before[row].interleave(before[row + half]);
    }
    after
}

/// Takes four vectors as rows of elements of `BITS` bits, and transposes every 4 × 4 piece.
#[inline(always)]
pub fn transpose_fours<S: Simd, const BITS: u32>(mut rows: [S::u64s; 4]) -> [S::u64s; 4] {
    let (a, b) = swap_corners::<S>(rows[0], rows[1], BITS);
    let (c, d) = swap_corners::<S>(rows[2], rows[3], BITS);
    (rows[0], rows[2]) = swap_corners::<S>(a, c, 2 * BITS);
    (rows[1], rows[3]) = swap_corners::<S>(b, d, 2 * BITS);
    rows
}

/// Transposes every 2 × 2 piece of two rows, whose elements have so many bits.
#[inline(always)]
fn swap_corners<S: Simd>(upper: S::u64s, lower: S::u64s, bits: u32) -> (S::u64s, S::u64s) {
    // Runs of so many ones and so many zeros.
    let mask = u64::MAX / ((1 << bits) + 1);
    let swapped = (upper >> bits ^ lower) & mask;
    (upper ^ swapped << bits, lower ^ swapped)
}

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
