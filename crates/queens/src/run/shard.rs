//! Deals the work into shards of about equal cost.
//!
//! Shards on different machines, and of different releases, must deal alike. So the rule uses only
//! whole numbers and the plan, never the cost model, and it must not change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::str::FromStr;

use crate::count::parity::Colour;
use crate::count::parity::Parity::Odd;
use crate::count::plan::{Division, Plan, Unit};
use crate::count::split::Patch;
use crate::words::quoted;
use crate::{Error, Result, invalid};

/// Units with the same part and neighbouring even rows are counted faster together, so they are
/// dealt together.
const ROWS_PER_HAND: usize = 8;
/// Setting a unit up costs as much as this many more sets of odd rows.
const EXTRA_ROW_SETS: usize = 4;
/// Listing placements costs as much as this many more sets of columns.
const EXTRA_COLUMN_SETS: usize = 16;

/// One of several shares of a count. It reads and prints as `I/K`, with I from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{index}/{count}")]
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
    for division in plan.divisions.iter().map(Box::as_ref) {
        hands.extend(if division.split().class_starts.is_some() {
            hands_of_classes(division)
        } else {
            hands_of_rows(division)
        });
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

impl Hand {
    fn new(division: &dyn Division, units: Vec<Unit>, cells: impl Fn(Patch) -> u64) -> Self {
        let split = division.split();
        // A cell costs about twice as much for each two queens that one colour has over its half.
        let excess = split.queens(Colour::Even).iter().sum::<usize>().abs_diff(split.n() / 2);
        let cells: u64 = units.iter().map(|&unit| cells(division.patch(unit))).sum();
        Self { units, cost: cells << (excess / 2) }
    }
}

/// Where sets are ranked by mask: a hand for each part of some sets of even rows.
fn hands_of_rows(division: &dyn Division) -> Vec<Hand> {
    let padded_cells = |Patch { rows, cols }| {
        let [even_cols, odd_cols] = cols.map(|sets| (sets.len() + EXTRA_COLUMN_SETS) as u64);
        (rows[Odd].len() + EXTRA_ROW_SETS) as u64 * even_cols * odd_cols
    };
    let mut hands = Vec::new();
    for leaders in division.leaders().rchunks(ROWS_PER_HAND) {
        for part in 0..division.parts(leaders[leaders.len() - 1]) {
            let units = leaders.iter().flat_map(|&leader| division.units(leader, part, &(0..1)));
            hands.push(Hand::new(division, units.collect(), padded_cells));
        }
    }
    hands
}

/// Where they are ranked by class: a hand for some parts of one leader's band.
fn hands_of_classes(division: &dyn Division) -> Vec<Hand> {
    // Enough to repay making the band's pool, which counts for less on a larger board.
    let parts_per_hand = match division.split().n() {
        0..=24 => 8,
        26 => 2,
        _ => 1,
    };
    let mut hands = Vec::new();
    for &leader in division.leaders() {
        for band in division.bands(leader) {
            for first in (0..division.parts(leader)).step_by(parts_per_hand) {
                let parts = (first..).take(parts_per_hand);
                let units = parts.flat_map(|part| division.units(leader, part, &band));
                hands.push(Hand::new(division, units.collect(), |patch| patch.cells()));
            }
        }
    }
    hands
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
