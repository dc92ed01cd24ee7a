//! What the benchmarks share. Each prints ratios between things timed in the same run.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::time::Instant;

use queens::{Problem, Work};

pub fn one_thread() -> Work {
    Work::new().threads(1)
}

pub fn count(problem: &Problem, work: Work) -> u128 {
    problem.count(&work).ok().and_then(|count| count.to_u128()).expect("it is within the limits")
}

/// The result of a job, and its seconds.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(job());
    (result, start.elapsed().as_secs_f64())
}

/// A job, and its name in the table.
pub type Rival<'a, T> = (&'a str, &'a dyn Fn() -> T);

/// Runs jobs in turn, `rounds` times over. It prints each one's fastest time, and the ratio to the
/// first one's. All must give the same answer.
pub fn race<T: PartialEq + Debug>(title: impl Display, rounds: usize, rivals: &[Rival<T>]) {
    let mut best = vec![f64::INFINITY; rivals.len()];
    let mut answers = Vec::new();
    for _ in 0..rounds {
        for ((_, job), best) in rivals.iter().zip(&mut best) {
            let (answer, seconds) = timed(job);
            answers.push(answer);
            *best = best.min(seconds);
        }
    }
    assert!(answers.iter().all(|answer| *answer == answers[0]), "they differ: {answers:?}");
    for ((name, _), seconds) in rivals.iter().zip(&best) {
        println!("{title}: {seconds:>9.4} s {:>8.2}×  {name}", seconds / best[0]);
    }
}

/// The arguments after `--`: the numbers, or `default` if there are none, and the paths.
pub fn arguments(default: &[usize]) -> (Vec<usize>, Vec<PathBuf>) {
    let mut numbers = Vec::new();
    let mut paths = Vec::new();
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        // Cargo runs benchmarks in the package's folder, but the shell leaves its own in PWD.
        let typed = PathBuf::from(std::env::var_os("PWD").unwrap_or_default()).join(&argument);
        match argument.parse() {
            Ok(number) => numbers.push(number),
            Err(_) => paths.push(if typed.exists() { typed } else { argument.into() }),
        }
    }
    (if numbers.is_empty() { default.to_vec() } else { numbers }, paths)
}

/// The plain bitmask search, row by row with no mirror. `free` has a mask for each row.
pub fn plain_count(free: &[u32], cols: u32, left: u32, right: u32) -> u128 {
    let Some((row, below)) = free.split_first() else { return 1 };
    let mut untried = row & !(cols | left | right);
    let mut total = 0;
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        total += plain_count(below, cols | queen, (left | queen) >> 1, (right | queen) << 1);
    }
    total
}

pub fn empty_rows(n: usize) -> Vec<u32> {
    vec![((1u64 << n) - 1) as u32; std::hint::black_box(n)]
}
