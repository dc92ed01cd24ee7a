//! Takes the dense kernel's counters to a tally.
//!
//! The kernel counts one set of probes at a time, with a vector for each binary digit. A tally
//! wants one group at a time, with a vector for a strip of sets. So a strip's counts are gathered
//! as nibbles, and then transposed.
//!
//! ```text
//!           lanes →                              sets →
//! set 0     3 0 1 0 …                  lane 0    3 0 2 …    added to the row of its group
//! set 1     0 0 4 1 …         ⇒        lane 1    0 0 1 …
//! set 2     2 1 0 0 …                  lane 2    1 4 0 …
//! ```

use fearless_simd::prelude::*;

use super::block::Bits;
use super::byte_tally::ByteTally;
use super::squares::{ByteSquare, transpose, transpose_fours};
use crate::bits::vectorized;

/// A count from 0 to 15 for each lane, as its ones, twos, fours and eights.
pub type Digits<S> = [Bits<S>; 4];

pub struct Delivery<'a, S: Simd> {
    simd: S,
    /// Byte `b` of square `s` has the counts of the lanes `8b + s` and `8b + s + 4`.
    squares: [ByteSquare<S>; 4],
    pub tally: ByteTally<'a, S>,
}

impl<'a, S: Simd> Delivery<'a, S> {
    const WIDTH: usize = ByteTally::<S>::WIDTH;

    pub fn new(simd: S, tally: ByteTally<'a, S>) -> Self {
        Self { simd, squares: [[S::u8s::splat(simd, 0); _]; 4], tally }
    }

    /// Takes each of a block's sets in turn. `groups` are those of its lanes.
    #[inline(always)]
    pub fn take(&mut self, set: usize, digits: Digits<S>, groups: &[u16]) {
        for (square, nibbles) in self.squares.iter_mut().zip(transpose_fours::<S>(digits)) {
            square[set % Self::WIDTH] = nibbles.bitcast();
        }
        if (set + 1).is_multiple_of(Self::WIDTH) {
            self.deliver(set / Self::WIDTH, groups);
        }
    }

    /// Delivers what is left, after a block's last set.
    #[inline(always)]
    pub fn end_block(&mut self, sets: usize, groups: &[u16]) {
        if !sets.is_multiple_of(Self::WIDTH) {
            for square in &mut self.squares {
                square[sets % Self::WIDTH..Self::WIDTH].fill(S::u8s::splat(self.simd, 0));
            }
            self.deliver(sets / Self::WIDTH, groups);
        }
    }

    /// All the kernels share one copy of this.
    #[inline(never)]
    fn deliver(&mut self, strip: usize, groups: &[u16]) {
        for square in &mut self.squares {
            transpose(self.simd, square);
        }
        vectorized!(self.simd, {
            let [a, b, c, d] = &self.squares;
            for (row, groups) in groups.as_chunks().0.iter().enumerate().take(Self::WIDTH) {
                let [a, b, c, d] = [a[row], b[row], c[row], d[row]];
                let counts = [a & 0xf, b & 0xf, c & 0xf, d & 0xf, a >> 4, b >> 4, c >> 4, d >> 4];
                self.tally.add_lanes(groups, strip, counts);
            }
        });
    }
}
