//! Deals the work into shards of about equal cost.
//!
//! Shards on different machines, and of different releases, must deal alike. So the rule uses only whole numbers and
//! the plan, never the cost model, and it must not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::count::plan::{Plan, Unit};
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// Units with the same part and neighbouring even rows are counted faster together, so they are dealt together.
const ROWS_PER_HAND: usize = 8;

/// One of several shares of a count. It reads and prints as `I/K`, with I from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// All the work.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most shards of one count.
    pub const MAX_COUNT: usize = 1_000_000;

    /// Share `index`, from 0, of `count`.
    pub fn new(index: usize, count: usize) -> Result<Self> {
        if index >= count || count > Self::MAX_COUNT {
            invalid!(
                "there is no shard {index}/{count}; give I/K with K from 1 to {} and I from 0 to K − 1",
                Self::MAX_COUNT
            );
        }
        Ok(Self { index, count })
    }

    /// Which share, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// Of how many.
    pub fn count(self) -> usize {
        self.count
    }

    pub(super) fn units(self, plan: &Plan) -> impl Iterator<Item = Unit> {
        deal(plan, self.count).filter(move |&(index, _)| index == self.index).flat_map(|(_, units)| units)
    }
}

/// Each hand of units, with its shard. Hands go, dearest first, to the shard that has least so far.
pub fn deal(plan: &Plan, shards: usize) -> impl Iterator<Item = (usize, Vec<Unit>)> {
    let mut hands = Vec::new();
    for split in &plan.splits {
        // A cell of the tallies costs about twice as much for each queen that one colour has over its half.
        let excess = (split.queens[0] + split.queens[1]).abs_diff(plan.field.n() / 2).max(1);
        for rows in split.even_rows.rchunks(ROWS_PER_HAND) {
            let scopes: Vec<_> = rows.iter().map(|&even_rows| (even_rows, split.scope(even_rows))).collect();
            for part in 0..split.parts(rows[rows.len() - 1]) {
                let (mut units, mut cost) = (Vec::new(), 0);
                for &(even_rows, scope) in &scopes {
                    let row_sets = scope.odd_rows.saturating_sub(part as usize * split.span).min(split.span);
                    units.extend((row_sets > 0).then_some(Unit { even_rows, part }));
                    cost += (row_sets + 4 * row_sets.min(1)) as u64
                        * (scope.even_cols as u64 + 16)
                        * (scope.odd_cols as u64 + 16);
                }
                hands.push((cost << (excess / 2), units));
            }
        }
    }
    hands.sort_by_key(|&(cost, _)| Reverse(cost));
    let mut loads: BinaryHeap<_> = (0..shards).map(|index| Reverse((0u64, index))).collect();
    hands.into_iter().filter_map(move |(cost, units)| {
        let Reverse((load, index)) = &mut *loads.peek_mut()?;
        *load += cost;
        Some((*index, units))
    })
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => invalid!("{} is not a shard; give I/K, such as 0/16 for the first of 16", quoted(text)),
        }
    }
}
