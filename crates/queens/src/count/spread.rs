//! A proof that some row sets hold no solution, because one colour's queens are too crowded.
//!
//! Call Σ(x − mean)² the spread of some numbers. For any queens, the spreads of r + c and of r − c
//! add up to twice the spreads of r and of c. On one colour, k queens have k different values of
//! r + c, at least 2 apart, whose spread is at least k(k² − 1)/3; the same holds for r − c. So
//! spread(rows) + spread(columns) ≥ k(k² − 1)/3.

use super::sets::LineMask;
use crate::bits::{low, ones};

pub struct SpreadBound {
    n: usize,
    /// For each k, the most spread that k columns can have, times k.
    widest: Vec<u64>,
}

impl SpreadBound {
    pub fn new(n: usize) -> Self {
        Self { n, widest: (0..=n).map(|k| widest(n, k)).collect() }
    }

    /// False only if these rows cannot each have a queen on one colour.
    pub fn allows(&self, rows: LineMask) -> bool {
        let k = u64::from(rows.count_ones());
        3 * (spread(ones(rows.into())) + self.widest[k as usize]) + k * k >= k.pow(4)
    }

    /// The same, with the other rows on the other colour.
    pub fn allows_both(&self, rows: LineMask) -> bool {
        self.allows(rows) && self.allows(rows ^ low(self.n) as LineMask)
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
