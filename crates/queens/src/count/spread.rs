//! A proof that some row sets hold no solution, because one colour's queens are too crowded.
//!
//! Call Σ(x − mean)² the spread of some numbers. For any queens, the spreads of r + c and of r − c
//! add up to twice the spreads of r and of c. On one colour, k queens have k different values of
//! r + c, at least 2 apart, whose spread is at least k(k² − 1)/3; the same holds for r − c. So
//! spread(rows) + spread(columns) ≥ k(k² − 1)/3.

use super::field::Set;
use super::plan::Split;
use crate::bits::ones;

/// The most spread, times k, that the columns of each colour can have in one split.
pub struct SpreadBound {
    widest: [u64; 2],
}

impl SpreadBound {
    pub fn new(split: &Split) -> Self {
        let [even, odd] = split.halves;
        let [a, d] = split.queens;
        Self { widest: [widest(even + odd, a + d), widest(even + odd, even + odd - a - d)] }
    }

    /// False only if no solution has its even-colour queens in these rows.
    pub fn allows(&self, split: &Split, [even, odd]: [Set; 2]) -> bool {
        let colours = [[even, odd], [split.complement(0, even), split.complement(1, odd)]];
        colours.into_iter().zip(self.widest).all(|([even, odd], widest)| {
            let k = u64::from(even.count_ones() + odd.count_ones());
            let rows = ones(even.into())
                .map(|index| 2 * index)
                .chain(ones(odd.into()).map(|index| 2 * index + 1));
            3 * (spread(rows) + widest) + k * k >= k.pow(4)
        })
    }
}

/// The spread, times the number of lines so that it is whole.
fn spread(lines: impl Iterator<Item = usize>) -> u64 {
    let (count, sum, squares) =
        lines.fold((0, 0, 0), |(count, sum, squares), x| (count + 1, sum + x, squares + x * x));
    (count * squares - sum * sum) as u64
}

/// The spread is convex in each line, so it peaks with the lines packed against the two edges.
fn widest(n: usize, k: usize) -> u64 {
    (0..=k).map(|left| spread((0..left).chain(n - (k - left)..n))).max().unwrap_or(0)
}
