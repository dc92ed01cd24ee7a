//! Takes one population down the board.

use std::array;

use super::guide::{DOWNWARD_FAMILIES, Guide, RowGuide};
use crate::bits::{low, ones};
use crate::random::Random;
use crate::{Result, Work};

/// A partial board, as its attacks on the next row: down columns, and along ╱ and ╲ diagonals. Each
/// mask has `WORDS` words.
#[derive(Clone, Copy)]
struct Sample<const WORDS: usize> {
    masks: [[u64; WORDS]; DOWNWARD_FAMILIES],
    /// Of the number of partial boards that it stands for, which can pass the range of `f64`.
    log_weight: f64,
}

impl<const WORDS: usize> Sample<WORDS> {
    #[inline(always)]
    fn for_each_free(&self, whole_row: &[u64; WORDS], mut visit: impl FnMut(usize)) {
        for (word, &squares) in whole_row.iter().enumerate() {
            let free = self.masks.iter().fold(squares, |free, mask| free & !mask[word]);
            ones(free).for_each(|bit| visit(64 * word + bit));
        }
    }

    fn child(&self, col: usize, log_weight: f64) -> Self {
        let mut masks = self.masks;
        for mask in &mut masks {
            mask[col / 64] |= 1 << (col % 64);
        }
        let [cols, left, right] = masks;
        // Each shift by one bit carries over from the neighbouring word.
        let from_above = |word: usize| left.get(word + 1).map_or(0, |next| next << 63);
        let from_below = |word: usize| word.checked_sub(1).map_or(0, |last| right[last] >> 63);
        let left = array::from_fn(|word| left[word] >> 1 | from_above(word));
        let right = array::from_fn(|word| right[word] << 1 | from_below(word));
        Self { masks: [cols, left, right], log_weight }
    }

    /// The log of a guess, up to a constant, at the solutions that it stands for.
    fn log_promise(&self, row: &RowGuide) -> f64 {
        let left_by_family = |family: usize| -> f32 {
            let byte = |index: usize| (self.masks[family][index / 8] >> (index % 8 * 8)) as u8;
            let tables = row.used[family].iter().enumerate();
            tables.map(|(index, table)| table[usize::from(byte(index))]).sum()
        };
        let left: f32 = (0..DOWNWARD_FAMILIES).map(left_by_family).sum();
        self.log_weight + f64::from(left)
    }
}

/// The log of an unbiased estimate of Q(n), from at most about `size` samples in each row.
pub fn descend<const WORDS: usize>(
    guide: &Guide,
    size: usize,
    mut random: Random,
    work: &Work,
) -> Result<f64> {
    let n = guide.rows.len();
    let whole_row: [u64; WORDS] = array::from_fn(|word| low(n.saturating_sub(64 * word).min(64)));
    let mut samples = vec![Sample { masks: [[0; WORDS]; DOWNWARD_FAMILIES], log_weight: 0.0 }];
    let mut kept = Vec::new();
    let mut promises = Vec::new();
    for row in &guide.rows {
        work.check()?;
        promises.clear();
        promises.extend(samples.iter().map(|sample| sample.log_promise(row)));
        let best = largest(promises.iter().copied());
        let mut total_promise = 0.0;
        let mut children = 0;
        for (sample, promise) in samples.iter().zip(&mut promises) {
            *promise = (*promise - best).exp();
            sample.for_each_free(&whole_row, |col| {
                total_promise += *promise * row.squares[col];
                children += 1;
            });
        }

        // Chances are laid end to end, and a child is kept wherever they pass a whole number.
        let scale = if children <= size { f64::INFINITY } else { size as f64 / total_promise };
        let mut laid = random.fraction();
        for (sample, promise) in samples.iter().zip(&promises) {
            sample.for_each_free(&whole_row, |col| {
                let chance = (scale * promise * row.squares[col]).min(1.0);
                laid += chance;
                if laid >= 1.0 {
                    laid -= 1.0;
                    kept.push(sample.child(col, sample.log_weight - chance.ln()));
                }
            });
        }
        std::mem::swap(&mut samples, &mut kept);
        kept.clear();
    }
    let log_weights = samples.iter().map(|sample| sample.log_weight);
    let heaviest = largest(log_weights.clone());
    let relative_total: f64 = log_weights.map(|log_weight| (log_weight - heaviest).exp()).sum();
    Ok(heaviest + relative_total.ln())
}

/// Taken off every log before it is raised, this keeps the powers in range.
pub fn largest(logs: impl Iterator<Item = f64>) -> f64 {
    logs.fold(f64::NEG_INFINITY, f64::max)
}
