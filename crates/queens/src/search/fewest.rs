//! Bitmask search that always branches on the row or the column with the fewest free squares.
//!
//! It puts one piece in each row of a matrix, which may be a whole board or only the lines that are left open on a
//! huge one. It can stop after a budget of nodes and go on later.

use fearless_simd::{Level, dispatch};

use super::position::{Open, Position};
pub use super::walk::Step;
use super::walk::{Attacked, Walk};
use crate::random::Random;
use crate::{Result, Work};

/// The most rows and columns.
pub const MAX_LINES: usize = 127;
/// The clock is read after this many nodes.
const STINT: u64 = 1 << 16;

#[derive(Clone)]
enum Width {
    Narrow(Walk<u32>),
    Medium(Walk<u64>),
    Wide(Walk<u128>),
}

macro_rules! either {
    ($width:expr, $walk:ident => $body:expr) => {
        match $width {
            Width::Narrow($walk) => $body,
            Width::Medium($walk) => $body,
            Width::Wide($walk) => $body,
        }
    };
}

#[derive(Clone)]
pub struct Fewest(Width);

impl Fewest {
    /// There must be at least as many columns as rows. Ties go to the lines that come first.
    pub fn new(free: &[u128], cols: usize, attacked: Attacked) -> Self {
        Self(match cols {
            0..32 => Width::Narrow(Walk::new(free, cols, attacked)),
            32..64 => Width::Medium(Walk::new(free, cols, attacked)),
            _ => Width::Wide(Walk::new(free, cols, attacked)),
        })
    }

    /// The queens that a position lacks, if they are few enough.
    pub fn for_queens(position: &Position, Open { rows, cols }: &Open) -> Option<Self> {
        if rows.len() > MAX_LINES {
            return None;
        }
        let mut sorted: Vec<(u32, u128)> = cols.iter().zip(0..).map(|(&col, index)| (col, 1 << index)).collect();
        sorted.sort_unstable();
        let bit = |col: u32| sorted.binary_search_by_key(&col, |it| it.0).map_or(0, |at| sorted[at].1);
        let free_in = |&row: &u32| sorted.iter().filter(|it| position.is_free(row, it.0)).map(|it| it.1).sum();
        let attacked = |row: usize, col: usize, other: usize| {
            let distance = rows[row].abs_diff(rows[other]);
            1 << col | bit(cols[col] + distance) | bit(cols[col].wrapping_sub(distance))
        };
        Some(Self::new(&rows.iter().map(free_in).collect::<Vec<_>>(), cols.len(), &attacked))
    }

    /// Searches on, and takes the nodes that it visits from the budget.
    pub fn next(&mut self, budget: &mut u64, work: &Work) -> Result<Step> {
        loop {
            let mut stint = STINT.min(*budget);
            let before = *budget;
            *budget -= stint;
            let step = dispatch!(Level::new(), simd => either!(&mut self.0, walk => walk.next(simd, &mut stint)));
            *budget += stint;
            if before / STINT != *budget / STINT {
                work.check()?;
            }
            if *budget == 0 || !matches!(step, Step::OutOfBudget) {
                return Ok(step);
            }
        }
    }

    /// Each row's column in the solution just found.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        either!(&self.0, walk => walk.choices.iter()).map(|&col| col.into())
    }

    /// About how many nodes the whole search has.
    pub fn estimate(&self) -> f64 {
        const PROBES: usize = 200;
        let (mut probe, mut random) = (self.clone(), Random::new(0));
        (0..PROBES).map(|_| either!(&mut probe.0, walk => walk.probe(&mut random))).sum::<f64>() / PROBES as f64
    }

    fn children(&self) -> Vec<Self> {
        match &self.0 {
            Width::Narrow(walk) => walk.children().into_iter().map(|it| Self(Width::Narrow(it))).collect(),
            Width::Medium(walk) => walk.children().into_iter().map(|it| Self(Width::Medium(it))).collect(),
            Width::Wide(walk) => walk.children().into_iter().map(|it| Self(Width::Wide(it))).collect(),
        }
    }

    /// Counts the solutions, on all threads if there are enough nodes to share.
    pub fn count(&self, work: &Work) -> Result<u128> {
        let mut tasks = vec![self.clone()];
        for _ in 0..if self.estimate() > 1e5 { MAX_LINES } else { 0 } {
            if tasks.len() < 200 {
                tasks = tasks.iter().flat_map(Self::children).collect();
            }
        }
        work.sum(&tasks, |task| {
            let (mut search, mut total, mut budget) = (task.clone(), 0, u64::MAX);
            while let Step::Found = search.next(&mut budget, work)? {
                total += 1;
            }
            Ok(total)
        })
    }
}
