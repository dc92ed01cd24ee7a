//! Takes one population down the board.

use super::guide::Guide;
use crate::bits::{low, ones};
use crate::random::Random;
use crate::{Result, Work};

/// A partial board, as its attacks on the next row: down columns, and along ╱ and ╲ diagonals.
#[derive(Clone, Copy)]
struct Sample<const W: usize> {
    masks: [[u64; W]; 3],
    log_weight: f64,
}

impl<const W: usize> Sample<W> {
    #[inline(always)]
    fn for_each_free(&self, all: &[u64; W], mut visit: impl FnMut(usize)) {
        for (word, all) in all.iter().enumerate() {
            ones(self.masks.iter().fold(*all, |free, mask| free & !mask[word])).for_each(|bit| visit(64 * word + bit));
        }
    }

    fn child(&self, col: usize, log_weight: f64) -> Self {
        let mut masks = self.masks;
        masks.iter_mut().for_each(|mask| mask[col / 64] |= 1 << (col % 64));
        let [cols, left, right] = masks;
        let left = std::array::from_fn(|word| left[word] >> 1 | left.get(word + 1).map_or(0, |next| next << 63));
        let right =
            std::array::from_fn(|word| right[word] << 1 | word.checked_sub(1).map_or(0, |last| right[last] >> 63));
        Self { masks: [cols, left, right], log_weight }
    }
}

/// The log of an unbiased estimate of Q(n), from at most about `size` samples in each row.
pub fn descend<const W: usize>(guide: &Guide, size: usize, mut random: Random, work: &Work) -> Result<f64> {
    let all: [u64; W] = std::array::from_fn(|word| low(guide.rows.len().saturating_sub(64 * word).min(64)));
    let (mut samples, mut next, mut promise) =
        (vec![Sample { masks: [[0; W]; 3], log_weight: 0.0 }], Vec::new(), Vec::new());
    for row in &guide.rows {
        work.check()?;
        promise.clear();
        promise.extend(samples.iter().map(|sample| {
            let family = |(mask, tables): (&[u64; W], &Vec<[f32; 256]>)| {
                tables
                    .iter()
                    .enumerate()
                    .map(|(byte, table)| table[(mask[byte / 8] >> (byte % 8 * 8)) as u8 as usize])
                    .sum::<f32>()
            };
            sample.log_weight + f64::from(sample.masks.iter().zip(&row.used).map(family).sum::<f32>())
        }));
        let best = promise.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (mut total, mut children) = (0.0, 0);
        for (sample, promise) in samples.iter().zip(&mut promise) {
            *promise = (*promise - best).exp();
            sample.for_each_free(&all, |col| (total, children) = (total + *promise * row.squares[col], children + 1));
        }
        // Chances are laid end to end, and a child is kept wherever they pass a whole number.
        let scale = if children <= size { f64::INFINITY } else { size as f64 / total };
        let mut laid = (random.word() >> 11) as f64 / (1u64 << 53) as f64;
        for (sample, promise) in samples.iter().zip(&promise) {
            sample.for_each_free(&all, |col| {
                let chance = (scale * promise * row.squares[col]).min(1.0);
                laid += chance;
                if laid >= 1.0 {
                    laid -= 1.0;
                    next.push(sample.child(col, sample.log_weight - chance.ln()));
                }
            });
        }
        std::mem::swap(&mut samples, &mut next);
        next.clear();
    }
    let largest = samples.iter().map(|sample| sample.log_weight).fold(f64::NEG_INFINITY, f64::max);
    Ok(largest + samples.iter().map(|sample| (sample.log_weight - largest).exp()).sum::<f64>().ln())
}
