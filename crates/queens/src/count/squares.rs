//! Transposes squares whose rows are vectors.
//!
//! A perfect shuffle interleaves each row of the upper half with its like in the lower half. As
//! many shuffles as the side has doublings transpose the square.
//!
//! ```text
//! a0 a1 a2 a3        a0 c0 a1 c1        a0 b0 c0 d0
//! b0 b1 b2 b3   ⇒    a2 c2 a3 c3   ⇒    a1 b1 c1 d1
//! c0 c1 c2 c3        b0 d0 b1 d1        a2 b2 c2 d2
//! d0 d1 d2 d3        b2 d2 b3 d3        a3 b3 c3 d3
//! ```

use fearless_simd::prelude::*;

use crate::bits::vectorized;

/// The bytes in the widest vector.
const MAX_BYTES: usize = 64;
/// A CPU interleaves fastest within stretches of so many bytes.
const STRETCH: usize = 16;

/// Vectors past the side of a square mean nothing.
pub type ByteSquare<S> = [<S as Simd>::u8s; MAX_BYTES];
pub type CellSquare<S> = [<S as Simd>::u16s; MAX_BYTES / 2];

/// It transposes each piece that is one stretch wide, and then moves the pieces. The code is long,
/// so all the kernels share one copy of it.
#[inline(never)]
pub fn transpose<S: Simd, V: SimdBase<S, ByteVector = S::u8s>>(simd: S, square: &mut [V]) {
    vectorized!(simd, {
        let square = &mut square[..V::LEN];
        let pieces = S::u8s::LEN / STRETCH;
        let piece_side = V::LEN / pieces;

        let of_elements = Shuffle::new(simd, size_of::<V::Element>(), STRETCH);
        for rows in square.chunks_exact_mut(piece_side) {
            of_elements.transpose(rows, piece_side, 1);
        }
        let of_stretches = Shuffle::new(simd, STRETCH, S::u8s::LEN);
        for first in 0..piece_side {
            of_stretches.transpose(&mut square[first..], pieces, piece_side);
        }
    });
}

/// Where the bytes of two interleaved rows come from, in the two rows laid end to end.
struct Shuffle<S: Simd> {
    sources: [S::u8s; 2],
}

impl<S: Simd> Shuffle<S> {
    /// It interleaves items of `item` bytes, within each `span` bytes.
    #[inline(always)]
    fn new(simd: S, item: usize, span: usize) -> Self {
        let first = S::u8s::from_fn(
            simd,
            #[inline(always)]
            |byte| {
                let place = byte % span / item;
                let span_start = place % 2 * S::u8s::LEN + byte / span * span;
                (span_start + place / 2 * item + byte % item) as u8
            },
        );
        Self { sources: [first, first + (span / 2) as u8] }
    }

    /// The square has `side` rows, which are `step` apart.
    #[inline(always)]
    fn transpose<V: SimdBase<S, ByteVector = S::u8s>>(
        &self,
        vectors: &mut [V],
        side: usize,
        step: usize,
    ) {
        let mut rows = [vectors[0].to_bytes(); STRETCH];
        for row in 0..side {
            rows[row] = vectors[row * step].to_bytes();
        }
        // In a loop, the compiler would copy the rows to memory between the shuffles.
        rows = if side >= 2 { self.once(rows, side) } else { rows };
        rows = if side >= 4 { self.once(rows, side) } else { rows };
        rows = if side >= 8 { self.once(rows, side) } else { rows };
        rows = if side >= 16 { self.once(rows, side) } else { rows };
        for row in 0..side {
            vectors[row * step] = V::from_bytes(rows[row]);
        }
    }

    #[inline(always)]
    fn once(&self, before: [S::u8s; STRETCH], side: usize) -> [S::u8s; STRETCH] {
        let mut after = before;
        for row in 0..side / 2 {
            let (upper, lower) = (before[row], before[row + side / 2]);
            after[2 * row] = upper.concat_swizzle_dyn(lower, self.sources[0]);
            after[2 * row + 1] = upper.concat_swizzle_dyn(lower, self.sources[1]);
        }
        after
    }
}

/// Takes four vectors as rows of bits, and transposes every 4 × 4 piece.
#[inline(always)]
pub fn transpose_fours<S: Simd>(mut rows: [S::u64s; 4]) -> [S::u64s; 4] {
    let (a, b) = swap_corners::<S>(rows[0], rows[1], 1);
    let (c, d) = swap_corners::<S>(rows[2], rows[3], 1);
    (rows[0], rows[2]) = swap_corners::<S>(a, c, 2);
    (rows[1], rows[3]) = swap_corners::<S>(b, d, 2);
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
