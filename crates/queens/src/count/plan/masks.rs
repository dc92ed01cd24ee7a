//! Plan 1: sets are ranked by their masks. It also serves slices, and boards with no symmetry.
//!
//! Ledgers store its units, so its order, weights and spans must never change.

use std::ops::Range;

use super::division::{Division, Unit, WEIGHT_OF_ONE};
use crate::count::field::Field;
use crate::count::parity::Colour;
use crate::count::parity::Parity::{self, Even, Odd};
use crate::count::sets::{Set, complement, reversed};
use crate::count::split::{Patch, Split};

/// How the board's symmetry cuts the sum down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reduction {
    None,
    EvenBoard,
    OddBoard,
}

/// A unit is one set of even rows with a span of sets of odd rows.
///
/// The other three lists are sorted so that whatever goes with a set of even rows is a prefix.
pub struct ByMask {
    split: Split,
    reduction: Reduction,
    /// One for each set of even rows.
    scopes: Vec<Scope>,
}

/// How much of the other lists goes with one set of even rows.
#[derive(Clone, Copy)]
struct Scope {
    odd_rows: usize,
    cols: [usize; 2],
    seams: [[usize; 2]; 2],
}

impl ByMask {
    /// For a field that all eight symmetries keep.
    pub fn symmetric(mut split: Split) -> Self {
        let is_even = split.n().is_multiple_of(2);
        let reduction = if is_even { Reduction::EvenBoard } else { Reduction::OddBoard };
        let sorted = |split: &Split, parity: Parity| {
            let mut sets = split.cols[parity].clone();
            sets.sort_by_key(|&set| rank(split, parity, set));
            sets
        };
        let leads = |&set: &Set| rank(&split, Even, set) == set;
        split.rows[Even] = split.cols[Even].iter().copied().filter(leads).collect();
        split.cols[Even] = sorted(&split, Even);
        if is_even {
            split.rows[Odd] = sorted(&split, Odd);
            split.cols[Odd] = split.rows[Odd].clone();
        } else {
            let half = split.halves[Odd];
            split.cols[Odd].retain(|&set| set <= reversed(set, half));
            split.cols[Odd].sort_by_key(|&set| set == reversed(set, half));
        }
        Self::new(split, reduction)
    }

    /// Every cell that the field allows, each with a weight of one.
    pub fn plain(mut split: Split, field: &Field) -> Self {
        // A line with free squares of only one colour, such as a given queen's, must go to that
        // colour.
        for (lists, field) in [(&mut split.rows, field), (&mut split.cols, &field.transposed())] {
            for parity in Parity::BOTH {
                let [even, odd] = Colour::BOTH.map(|colour| field.rows_with(colour, parity));
                let half = split.halves[parity];
                lists[parity].retain(|&set| set & !even == 0 && complement(set, half) & !odd == 0);
            }
        }
        Self::new(split, Reduction::None)
    }

    fn new(split: Split, reduction: Reduction) -> Self {
        let scopes = split.rows[Even].iter().map(|&set| scope(&split, reduction, set)).collect();
        Self { split, reduction, scopes }
    }

    fn place(&self, leader: Set) -> usize {
        self.leaders().binary_search(&leader).expect("the leader is in the plan")
    }

    /// How many sets of odd rows make a unit: few enough that a kill loses little, and enough that
    /// a ledger stays small.
    fn span(&self) -> usize {
        match self.split.n() {
            0..=24 => 32,
            25..=26 => 16,
            _ => 8,
        }
    }
}

/// A set of even rows is counted with the sets that do not outrank it.
fn rank(split: &Split, parity: Parity, set: Set) -> Set {
    let half = split.halves[parity];
    if split.n() % 2 == 1 {
        return set.min(reversed(set, half));
    }
    let set = if parity == Odd { reversed(set, half) } else { set };
    if split.is_balanced() { set.min(complement(set, half)) } else { set }
}

fn scope(split: &Split, reduction: Reduction, leader: Set) -> Scope {
    let below = |parity: Parity, limit| {
        split.cols[parity].partition_point(|&set| rank(split, parity, set) < limit)
    };
    let odd_rows = split.rows[Odd].len();
    let all_cols = split.cols.each_ref().map(Vec::len);
    match reduction {
        Reduction::None => Scope { odd_rows, cols: all_cols, seams: [[0; 2]; 2] },
        Reduction::EvenBoard => {
            let cols = Parity::BOTH.map(|parity| below(parity, leader + 1));
            let ties = Parity::BOTH.map(|parity| below(parity, leader));
            Scope { odd_rows: cols[Odd], cols, seams: [[0, ties[Odd]], ties] }
        }
        Reduction::OddBoard => {
            let has_image = |&set: &Set| set != reversed(set, split.halves[Odd]);
            let col_seams = [below(Even, leader), split.cols[Odd].partition_point(has_image)];
            let cols = [below(Even, leader + 1), all_cols[Odd]];
            Scope { odd_rows, cols, seams: [[0; 2], col_seams] }
        }
    }
}

impl Division for ByMask {
    fn split(&self) -> &Split {
        &self.split
    }

    fn leaders(&self) -> &[Set] {
        &self.split.rows[Even]
    }

    fn parts(&self, leader: Set) -> u32 {
        self.scopes[self.place(leader)].odd_rows.div_ceil(self.span()) as u32
    }

    fn sections(&self, _: Set) -> u32 {
        1
    }

    fn bands(&self, leader: Set) -> Vec<Range<u32>> {
        std::iter::once(0..self.sections(leader)).collect()
    }

    fn patch(&self, unit: Unit) -> Patch {
        let place = self.place(unit.leader);
        let scope = self.scopes[place];
        let start = unit.part as usize * self.span();
        let odd_rows = start..scope.odd_rows.min(start + self.span());
        Patch { rows: [place..place + 1, odd_rows], cols: scope.cols.map(|end| 0..end) }
    }

    fn cells(&self, leader: Set) -> u64 {
        let Scope { odd_rows, cols, .. } = self.scopes[self.place(leader)];
        odd_rows as u64 * cols[Even] as u64 * cols[Odd] as u64
    }

    fn seams(&self, unit: Unit) -> [[usize; 2]; 2] {
        self.scopes[self.place(unit.leader)].seams
    }

    /// The module `plan` derives these.
    fn weight(&self, rows: [Set; 2], cols: [Set; 2]) -> u32 {
        let split = &self.split;
        let ties = |parity, set| u32::from(rank(split, parity, set) == rows[Even]);
        let images =
            |parity: Parity, set| 1 + u32::from(set != reversed(set, split.halves[parity]));
        match self.reduction {
            Reduction::None => WEIGHT_OF_ONE,
            Reduction::EvenBoard => {
                let at_the_top =
                    1 + ties(Odd, rows[Odd]) + ties(Even, cols[Even]) + ties(Odd, cols[Odd]);
                8 * WEIGHT_OF_ONE / at_the_top
            }
            Reduction::OddBoard => {
                let mirrors = images(Even, rows[Even]) * images(Odd, cols[Odd]);
                let transpositions = 2 - ties(Even, cols[Even]);
                WEIGHT_OF_ONE * mirrors * transpositions
            }
        }
    }
}
