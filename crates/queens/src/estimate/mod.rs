//! Estimates Q(n) by sequential Monte Carlo.
//!
//! A population of partial boards goes down the rows. At each row every board offers all its
//! children, and some are kept at random, each with its weight divided by its chance. Whatever the
//! chances, the expected weight at the bottom is exactly Q(n); good chances, from `guide`, only
//! make it vary less. Independent populations give the error bar.

mod guide;
mod population;

use std::fmt;

use crate::random::Random;
use crate::{Result, Work, invalid, too_large};
use guide::Guide;

/// A row must fit in four words.
const MAX_ESTIMATED_SIDE: usize = 256;
const MIN_SAMPLES: u64 = 10_000;
const MAX_SAMPLES: u64 = 100_000_000_000;
/// Enough for their scatter to be a fair error bar.
const MIN_POPULATIONS: u64 = 64;
/// A sample costs about a step for each square, and a core takes so many in a second.
const STEPS_PER_SECOND: f64 = 5e8;
/// It bounds a thread's memory.
const MAX_POPULATION: u64 = 100_000;

/// Q(n) ≈ (`mantissa` ± `error`) × 10^`exponent`. It prints as `2.349e17 ± 0.002e17`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// From 1 to 10, or 0 if there is no solution.
    pub mantissa: f64,
    /// The standard error. It is 0 where the samples covered the whole search.
    pub error: f64,
    /// The power of ten, which can pass the range of `f64`.
    pub exponent: i32,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mantissa, error, exponent } = *self;
        // Two digits of the error, or every digit of an exact count.
        let digits = if error > 0.0 { 1.0 - error.log10().floor() } else { exponent.into() };
        let digits = digits.clamp(1.0, 12.0) as usize;
        write!(f, "{mantissa:.digits$}e{exponent} ± {error:.digits$}e{exponent}")
    }
}

/// Estimates the number of ways to place `n` queens, for `n` up to 256, from about so many sampled
/// boards in each row. The default number takes seconds. The same seed gives the same answer on any
/// number of threads.
///
/// ```
/// let estimate = queens::estimate(16, 1, Some(100_000), &queens::Work::new())?;
/// assert_eq!(estimate.exponent, 7);
/// assert!((estimate.mantissa - 1.4772512).abs() < 4.0 * estimate.error);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn estimate(n: usize, seed: u64, samples: Option<u64>, work: &Work) -> Result<Estimate> {
    if n > MAX_ESTIMATED_SIDE {
        too_large!("estimating is limited to n = {MAX_ESTIMATED_SIDE}, and n is {n}");
    }
    let samples = samples.unwrap_or_else(|| usual_samples(n));
    if !(MIN_SAMPLES..=MAX_SAMPLES).contains(&samples) {
        invalid!(
            "the number of samples must be from {MIN_SAMPLES} to {MAX_SAMPLES}, and it is {samples}"
        );
    }
    let populations = MIN_POPULATIONS.max(samples.div_ceil(MAX_POPULATION));
    let size = (samples / populations) as usize;
    work.foresee(|| samples as f64 * (n * n) as f64 / STEPS_PER_SECOND / work.cores() as f64);
    let guide = Guide::new(n);
    let descend = match n {
        0..=64 => population::descend::<1>,
        65..=128 => population::descend::<2>,
        _ => population::descend::<4>,
    };
    // Each population has a seed of its own, so it does not matter which thread takes it.
    let mut random = Random::new(seed);
    let seeds: Vec<_> = (0..populations).map(|_| random.word()).collect();
    let logs =
        work.map_with_progress(&seeds, |&seed| descend(&guide, size, Random::new(seed), work))?;

    match Estimate::from_logs(&logs) {
        Some(estimate) => Ok(estimate),
        // On these boards the samples covered the whole search.
        None if n <= 3 => Ok(Estimate { mantissa: 0.0, error: 0.0, exponent: 0 }),
        None => invalid!("none of {samples} samples reached a solution; give more with"; Samples),
    }
}

/// Some seconds' worth. A seed's answer depends on this number, so it must not change.
fn usual_samples(n: usize) -> u64 {
    const STEPS: u64 = 10_000_000_000;
    match n {
        0..=20 => 1_000_000,
        _ => 6_000_000.min(STEPS / (n * n) as u64),
    }
}

impl Estimate {
    /// The mean of some estimates, given as natural logs. None if all of them are zero.
    fn from_logs(logs: &[f64]) -> Option<Self> {
        let largest = population::largest(logs.iter().copied());
        if largest == f64::NEG_INFINITY {
            return None;
        }
        let count = logs.len() as f64;
        let shares: Vec<_> = logs.iter().map(|log| (log - largest).exp()).collect();
        let mean = shares.iter().sum::<f64>() / count;
        let squares: f64 = shares.iter().map(|share| (share - mean).powi(2)).sum();
        let variance_of_mean = squares / (count * (count - 1.0));

        let decimal_log = (largest + mean.ln()) / std::f64::consts::LN_10;
        // An exact 10 must not come out as 9.999….
        let exponent = (decimal_log + 1e-12).floor();
        let mantissa = 10f64.powf(decimal_log - exponent);
        let error = mantissa * variance_of_mean.sqrt() / mean;
        Some(Self { mantissa, error, exponent: exponent as i32 })
    }
}
