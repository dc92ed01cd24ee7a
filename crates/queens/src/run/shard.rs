//! Deals the work into shards of about equal cost.
//!
//! Shards on different machines, and of different releases, must deal alike. So the rule uses only
//! whole numbers and the plan, never the cost model, and it must not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::count::field::Set;
use crate::count::plan::{Plan, Split, Unit};
use crate::error::{invalid, quoted};
use crate::{Error, Result};

/// Units with the same part and neighbouring even rows are counted faster together, so they are
/// dealt together.
const ROWS_PER_HAND: usize = 8;
/// Setting a unit up costs as much as this many more sets of odd rows.
const EXTRA_ROW_SETS: usize = 4;
/// Listing placements costs as much as this many more sets of columns.
const EXTRA_COLUMN_SETS: usize = 16;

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
                "there is no shard {index}/{count}; give I/K with K from 1 to {} and I from 0 to \
                 K − 1",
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
        let hands = deal(plan, self.count).filter(move |&(index, _)| index == self.index);
        hands.flat_map(|(_, units)| units)
    }
}

/// Each hand of units, with its shard. Hands go, dearest first, to the shard that has least so far.
pub fn deal(plan: &Plan, shards: usize) -> impl Iterator<Item = (usize, Vec<Unit>)> {
    let mut hands = Vec::new();
    for split in &plan.splits {
        for rows in split.even_rows.rchunks(ROWS_PER_HAND) {
            hands.extend(hands_of(split, rows, plan.field.n()));
        }
    }
    hands.sort_by_key(|hand| Reverse(hand.cost));
    let mut loads: BinaryHeap<_> = (0..shards).map(|index| Reverse((0u64, index))).collect();
    hands.into_iter().filter_map(move |hand| {
        let Reverse((load, index)) = &mut *loads.peek_mut()?;
        *load += hand.cost;
        Some((*index, hand.units))
    })
}

struct Hand {
    units: Vec<Unit>,
    cost: u64,
}

/// A hand for each part of some sets of even rows.
fn hands_of(split: &Split, rows: &[Set], n: usize) -> Vec<Hand> {
    // A cell of the tallies costs about twice as much for each queen that one colour has over its
    // half.
    let excess = (split.queens[0] + split.queens[1]).abs_diff(n / 2);
    let scopes: Vec<_> = rows.iter().map(|&even_rows| split.scope(even_rows)).collect();
    let hand = |part: u32| {
        let mut units = Vec::new();
        let mut cells = 0;
        for (&even_rows, scope) in rows.iter().zip(&scopes) {
            let row_sets =
                scope.odd_rows.saturating_sub(part as usize * split.span).min(split.span);
            if row_sets > 0 {
                units.push(Unit { even_rows, part });
                cells += (row_sets + EXTRA_ROW_SETS) as u64
                    * (scope.even_cols + EXTRA_COLUMN_SETS) as u64
                    * (scope.odd_cols + EXTRA_COLUMN_SETS) as u64;
            }
        }
        Hand { units, cost: cells << (excess / 2) }
    };
    (0..split.parts(rows[rows.len() - 1])).map(hand).collect()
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
            _ => invalid!(
                "{} is not a shard; give I/K, such as 0/16 for the first of 16",
                quoted(text)
            ),
        }
    }
}
