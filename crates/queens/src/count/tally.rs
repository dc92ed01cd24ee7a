//! For one colour and one set of rows, the number of placements on each set of columns.

use fearless_simd::prelude::*;

/// A cell that reaches this is counted again, in wider integers. Cells stop there, so no count
/// wraps. Unit tests lower it, to take that path on small boards.
pub const SATURATED: u16 = if cfg!(test) { 5 } else { u16::MAX };

/// A matrix of counts, with a row for each group of members and a column for each column set of the
/// probes.
pub struct Tally<S: Simd> {
    vectors: Vec<S::u16s>,
    /// The vectors in a row.
    strips: usize,
}

impl<S: Simd> Tally<S> {
    /// The columns in one vector.
    pub const WIDTH: usize = S::u16s::LEN;

    pub fn new() -> Self {
        Self { vectors: Vec::new(), strips: 0 }
    }

    #[inline(always)]
    pub fn reset(&mut self, simd: S, groups: usize, probe_sets: usize) {
        self.strips = probe_sets.div_ceil(Self::WIDTH);
        self.vectors.clear();
        self.vectors.resize(groups * self.strips, S::u16s::splat(simd, 0));
    }

    /// A way to add a vector to any row's part of one strip of columns.
    #[inline(always)]
    pub fn strip_adder(&mut self, strip: usize) -> impl FnMut(u16, S::u16s) {
        let (vectors, stride) = (&mut self.vectors[strip..], self.strips);
        #[inline(always)]
        move |group, amounts| {
            let sums = &mut vectors[usize::from(group) * stride];
            *sums = sums.saturating_add(amounts);
            if cfg!(test) {
                *sums = sums.min(SATURATED);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, group: usize, probe_set: usize) -> u16 {
        self.vectors[group * self.strips + probe_set / Self::WIDTH][probe_set % Self::WIDTH]
    }

    #[inline(always)]
    pub fn add(&mut self, group: u16, probe_set: usize, amount: u16) {
        let vector = &mut self.vectors[usize::from(group) * self.strips + probe_set / Self::WIDTH];
        let cell = &mut vector[probe_set % Self::WIDTH];
        *cell = cell.saturating_add(amount);
        #[cfg(test)]
        {
            *cell = SATURATED.min(*cell);
        }
    }

    #[inline(always)]
    pub fn largest(&self, simd: S) -> u16 {
        let mut largest = S::u16s::splat(simd, 0);
        for &vector in &self.vectors {
            largest = largest.max(vector);
        }
        largest.reduce_max()
    }

    /// Takes the rows from `first[0]` of `self` as a matrix A, and those from `first[1]` of `other`
    /// as a matrix B of the transposed shape. Adds Σ A[m][p] × B[p][m] to each `sums[m]`. Both must
    /// have whole squares of rows.
    #[inline(always)]
    pub fn add_products(&self, simd: S, other: &Self, first: [usize; 2], sums: &mut [u64]) {
        for (band, sums) in sums.chunks_mut(Self::WIDTH).enumerate() {
            let mut totals = [0u64; MAX_WIDTH];
            for strip in 0..self.strips {
                let mut square = [S::u16s::splat(simd, 0); MAX_WIDTH];
                for (row, vector) in square[..Self::WIDTH].iter_mut().enumerate() {
                    *vector =
                        self.vectors[(first[0] + band * Self::WIDTH + row) * self.strips + strip];
                }
                for (row, mine) in transpose::<S>(square)[..Self::WIDTH].iter().enumerate() {
                    let theirs =
                        other.vectors[(first[1] + strip * Self::WIDTH + row) * other.strips + band];
                    for (total, (&a, &b)) in
                        totals.iter_mut().zip(mine.as_slice().iter().zip(theirs.as_slice()))
                    {
                        *total += u64::from(u32::from(a) * u32::from(b));
                    }
                }
            }
            sums.iter_mut().zip(totals).for_each(|(sum, total)| *sum += total);
        }
    }
}

/// The 16-bit elements in the widest vector.
pub const MAX_WIDTH: usize = 32;

/// Transposes a square of 16-bit elements. Vectors past the square's height are ignored.
#[inline(always)]
pub fn transpose<S: Simd>(mut square: [S::u16s; MAX_WIDTH]) -> [S::u16s; MAX_WIDTH] {
    let width = S::u16s::LEN;
    for _ in 0..width.ilog2() {
        let before = square;
        for row in 0..width / 2 {
            (square[2 * row], square[2 * row + 1]) =
                before[row].interleave(before[row + width / 2]);
        }
    }
    square
}
