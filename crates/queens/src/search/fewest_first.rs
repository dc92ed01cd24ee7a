//! Bitmask search that always branches on the row or the column with the fewest free squares.
//!
//! It puts one piece in each row of a matrix, which may be a whole board or only the lines that are
//! left open on a huge one. It can stop after a budget of nodes and go on later.

use fearless_simd::{Level, dispatch};

use super::position::{OpenLines, Position};
pub use super::walk::Stop;
use super::walk::{Attacked, Walk};
use crate::{Result, Work, knuth};

/// The most rows and columns: a line's squares and one flag must fit in 128 bits.
pub const MAX_LINES: usize = 127;
/// The clock is read after this many nodes, which take a few milliseconds.
const NODES_PER_LOOK: u64 = 1 << 16;
/// A smaller count is over before threads would have started.
const NODES_WORTH_SHARING: f64 = 1e5;
/// With this many tasks, threads finish nearly together, and progress moves smoothly.
const ENOUGH_TASKS: usize = 200;

/// The narrowest words that hold a line are the fastest.
#[derive(Clone)]
enum Width {
    Narrow(Walk<u32>),
    Medium(Walk<u64>),
    Wide(Walk<u128>),
}

/// Evaluates `$body` with the walk inside, whatever its width.
macro_rules! with_walk {
    ($width:expr, $walk:ident => $body:expr) => {
        match $width {
            Width::Narrow($walk) => $body,
            Width::Medium($walk) => $body,
            Width::Wide($walk) => $body,
        }
    };
}

#[derive(Clone)]
pub struct FewestFirst(Width);

impl FewestFirst {
    /// `free` has a bit for each free column of each row. There must be at least as many columns as
    /// rows. Ties go to the lines that come first.
    pub fn new(free: &[u128], cols: usize, attacked: Attacked) -> Self {
        Self(match cols {
            0..32 => Width::Narrow(Walk::new(free, cols, attacked)),
            32..64 => Width::Medium(Walk::new(free, cols, attacked)),
            _ => Width::Wide(Walk::new(free, cols, attacked)),
        })
    }

    /// The queens that a position lacks, if they are few enough.
    pub fn for_queens(position: &Position, OpenLines { rows, cols }: &OpenLines) -> Option<Self> {
        if rows.len() > MAX_LINES {
            return None;
        }
        // Each open column of the board with its bit, sorted so that it can be looked up.
        let mut bits: Vec<(u32, u128)> = (0..cols.len()).map(|at| (cols[at], 1 << at)).collect();
        bits.sort_unstable();
        let bit_of = |col: u32| match bits.binary_search_by_key(&col, |&(col, _)| col) {
            Ok(index) => bits[index].1,
            Err(_) => 0,
        };
        let free_in = |&row: &u32| {
            let free = bits.iter().filter(|&&(col, _)| position.is_free(row, col));
            free.map(|&(_, bit)| bit).sum()
        };
        let attacked = |row: usize, col: usize, other_row: usize| {
            let distance = rows[row].abs_diff(rows[other_row]);
            1 << col | bit_of(cols[col] + distance) | bit_of(cols[col].wrapping_sub(distance))
        };
        let free: Vec<_> = rows.iter().map(free_in).collect();
        Some(Self::new(&free, cols.len(), &attacked))
    }

    /// Searches on, and takes the nodes that it visits from the budget.
    pub fn next_within(&mut self, budget: &mut u64, work: &Work) -> Result<Stop> {
        loop {
            let before = *budget;
            let mut stint = NODES_PER_LOOK.min(before);
            *budget -= stint;
            let stop = dispatch!(Level::new(), simd => {
                with_walk!(&mut self.0, walk => walk.next(simd, &mut stint))
            });
            *budget += stint;
            // Solutions may come thick and fast, so the clock is not read after each.
            if before / NODES_PER_LOOK != *budget / NODES_PER_LOOK {
                work.check()?;
            }
            if *budget == 0 || stop != Stop::OutOfBudget {
                return Ok(stop);
            }
        }
    }

    /// Searches on for as long as it takes. False if there is no further solution.
    pub fn find_next(&mut self, work: &Work) -> Result<bool> {
        let mut budget = u64::MAX;
        Ok(self.next_within(&mut budget, work)? == Stop::Found)
    }

    /// Each row's column in the solution just found.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        with_walk!(&self.0, walk => walk.choices.iter()).map(|&col| col.into())
    }

    /// About how many nodes the whole search has.
    pub fn estimate_nodes(&self) -> f64 {
        let mut scout = self.0.clone();
        knuth::estimate(knuth::USUAL_DESCENTS, |descent| {
            with_walk!(&mut scout, walk => walk.scout(descent));
        })
    }

    /// Counts the solutions, on all threads if there are enough nodes to share.
    pub fn count(&self, estimated_nodes: f64, work: &Work) -> Result<u128> {
        let mut tasks = vec![self.clone()];
        let most_levels = if estimated_nodes > NODES_WORTH_SHARING { MAX_LINES } else { 0 };
        for _ in 0..most_levels {
            if tasks.len() >= ENOUGH_TASKS {
                break;
            }
            tasks = tasks.iter().flat_map(Self::children).collect();
        }
        work.sum(&tasks, |task| {
            let mut search = task.clone();
            let mut budget = u64::MAX;
            let mut total = 0;
            while search.next_within(&mut budget, work)? == Stop::Found {
                total += 1;
            }
            Ok(total)
        })
    }

    fn children(&self) -> Vec<Self> {
        let children: Vec<_> = match &self.0 {
            Width::Narrow(walk) => walk.children().into_iter().map(Width::Narrow).collect(),
            Width::Medium(walk) => walk.children().into_iter().map(Width::Medium).collect(),
            Width::Wide(walk) => walk.children().into_iter().map(Width::Wide).collect(),
        };
        children.into_iter().map(Self).collect()
    }
}
