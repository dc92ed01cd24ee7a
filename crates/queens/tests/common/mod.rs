//! Naive answers and published ones.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod styles;

use proptest::test_runner::{Config, RngSeed};
use queens::{Board, Problem, Work};

/// OEIS A000170, from n = 0.
pub const TOTALS: [u128; 20] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
    95815104, 666090624, 4968057848,
];

/// OEIS A002562, with the empty board put first.
pub const CLASSES: [u128; 18] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939];

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..Config::default() }
}

pub fn listed(problem: &Problem) -> Vec<Board> {
    problem.solutions(&Work::new()).unwrap().map(Result::unwrap).collect()
}

pub fn columns(boards: &[Board]) -> Vec<Vec<u32>> {
    boards.iter().map(|board| board.columns().unwrap().to_vec()).collect()
}

/// Every solution whose queens all stand on `allowed` squares, in order, by testing each queen
/// against the others.
pub fn naive(n: u32, allowed: &dyn Fn(u32, u32) -> bool) -> Vec<Vec<u32>> {
    let mut partial = vec![vec![]];
    for row in 0..n {
        let safe = |above: &Vec<u32>, col: u32| {
            above.iter().zip(0..).all(|(&c, r)| c != col && c.abs_diff(col) != row - r)
        };
        let extend = |above: &Vec<u32>| -> Vec<Vec<u32>> {
            (0..n)
                .filter(|&col| allowed(row, col) && safe(above, col))
                .map(|col| [above, &[col][..]].concat())
                .collect()
        };
        partial = partial.iter().flat_map(extend).collect();
    }
    partial
}
