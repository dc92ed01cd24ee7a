//! Estimates of sizes and times. They steer the choice of kernel, memory use and the ETA, never a
//! result.
//!
//! The constants are fitted to counted lists, survivors and cycles at n = 20 to 22, with AVX2.

use super::field::Set;
use super::join::Density;
use super::plan::{Plan, Scope, Split};

/// About the most placements that a list or a pool may hold. It bounds a thread's memory.
pub const PLACEMENTS_IN_HAND: f64 = 6e6;
/// The most sets of even rows in a pool. With more, the tallies fall out of the cache.
const POOL_ROWS: usize = 8;
const CYCLES_PER_SECOND: f64 = 3e9;
/// About how many times slower the scalar reference is, near n = 20.
pub const REFERENCE_SLOWDOWN: f64 = 100.0;

/// What the join of one colour looks like in one split.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Placements per column set: of the members, which stand on even rows, and of the probes, on
    /// odd rows.
    pub members: f64,
    pub probes: f64,
    /// The share of pairs that have no diagonal in common.
    survival: f64,
    /// The share of all queens that this colour has.
    crowding: f64,
}

impl Shape {
    pub fn new(split: &Split, colour: usize) -> Self {
        let half = (split.halves[0] + split.halves[1]).max(2) as f64 / 2.0;
        let [members, probes] = queens(split, colour).map(|queens| queens as f64);
        let crowding = (members + probes) / (2.0 * half);
        // Each pair of queens spoils about the same share of the arrangements.
        let per_set = |k: f64| {
            (1..=k as u32).map(f64::from).product::<f64>() * (-0.82 * k * (k - 1.0) / half).exp()
        };
        let survival = (-1.3 / (1.0 - 0.76 * crowding) * members * probes / half).exp();
        Self { members: per_set(members), probes: per_set(probes), survival, crowding }
    }

    /// The cycles that a kernel spends on a pool with this many groups and one list of probes.
    fn cycles(&self, density: Density, groups: usize, probe_sets: usize) -> f64 {
        let blocks = (self.members + 1.5) * groups as f64 / 1024.0;
        let unskipped = blocks.max(1.0).powf((0.56 - 1.5 * self.crowding).min(0.0));
        let tests = blocks * self.probes * probe_sets as f64 * unskipped;
        let cells = (groups * probe_sets) as f64;
        match density {
            Density::Dense => 15.0 * tests + 130.0 * blocks * probe_sets as f64,
            Density::Sparse => {
                12.0 * tests
                    + 1500.0 * blocks
                    + 70.0 * cells * self.members * self.probes * self.survival
            }
        }
    }

    pub fn density(&self, groups: usize, probe_sets: usize) -> Density {
        let cycles = |density| self.cycles(density, groups, probe_sets);
        if cycles(Density::Dense) <= cycles(Density::Sparse) {
            Density::Dense
        } else {
            Density::Sparse
        }
    }
}

/// A colour's queens on even rows and on odd rows.
pub fn queens(split: &Split, colour: usize) -> [usize; 2] {
    [0, 1].map(|parity| {
        if colour == 0 { split.queens[parity] } else { split.halves[parity] - split.queens[parity] }
    })
}

/// How many sets of even rows are counted together.
pub fn pool_rows(split: &Split) -> usize {
    rows_in_hand(split, POOL_ROWS)
}

/// How many sets of even rows fit in a pool, up to `most`.
pub fn rows_in_hand(split: &Split, most: usize) -> usize {
    let members = |colour, sets: &[Set]| Shape::new(split, colour).members * sets.len() as f64;
    let placements = members(0, &split.even_cols) + members(1, &split.odd_cols);
    ((PLACEMENTS_IN_HAND / placements) as usize).clamp(1, most)
}

/// The cycles spent on one set of odd rows with this set of even rows.
pub fn cycles_per_row_set(split: &Split, even_rows: Set) -> f64 {
    let Scope { even_cols, odd_cols, .. } = split.scope(even_rows);
    let pool = pool_rows(split);
    let colour = |colour, member_sets: usize, probe_sets| {
        let (shape, groups) = (Shape::new(split, colour), member_sets * pool);
        let listing = 25.0 * (shape.probes + 8.0) * probe_sets as f64;
        (shape.cycles(shape.density(groups, probe_sets), groups, probe_sets) + listing)
            / pool as f64
    };
    500.0
        + (even_cols * odd_cols) as f64
        + colour(0, even_cols, odd_cols)
        + colour(1, odd_cols, even_cols)
}

pub fn seconds_per_row_set(split: &Split, even_rows: Set) -> f64 {
    cycles_per_row_set(split, even_rows) / CYCLES_PER_SECOND
}

pub fn seconds_of(split: &Split) -> f64 {
    split
        .even_rows
        .iter()
        .map(|&rows| seconds_per_row_set(split, rows) * split.scope(rows).odd_rows as f64)
        .sum()
}

/// The seconds that one thread would take over a whole plan.
pub fn seconds(plan: &Plan) -> f64 {
    plan.splits.iter().map(seconds_of).sum()
}
