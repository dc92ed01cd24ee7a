//! Plan 2: sets are ranked by class, so that all the copies of a shape are counted together.
//!
//! Bend the lines of one parity into a ring. A set's **class** is its bracelet: all the sets that
//! turning and flipping the ring make of it. When one colour slides towards an edge, the other
//! colour's line leaves at that edge and comes in at the opposite one, so both keep their classes.
//!
//! Ledgers store its units, so its order, weights and bands must never change.

use std::ops::Range;

use super::division::{Division, Unit, WEIGHT_OF_ONE};
use crate::count::parity::Parity::{Even, Odd};
use crate::count::sets::{Set, bracelet, complement};
use crate::count::split::{Patch, Split, pairs_in};

/// A unit is a class of even rows, a class of odd rows and a class of even columns.
///
/// The board is even, so all four lists hold the same sets.
pub struct ByClass {
    split: Split,
    /// Each class, by its rank.
    leaders: Vec<Set>,
    /// Where each class starts in the split's lists. The last entry is their end.
    starts: Vec<usize>,
}

impl ByClass {
    pub fn new(mut split: Split) -> Self {
        let mut sets = split.rows[Even].clone();
        sets.sort_by_cached_key(|&set| (rank(&split, set), set));
        let mut leaders = Vec::new();
        let mut starts = vec![0];
        for class in sets.chunk_by(|&one, &other| rank(&split, one) == rank(&split, other)) {
            leaders.push(class[0]);
            starts.push(starts[starts.len() - 1] + class.len());
        }
        split.rows = [sets.clone(), sets];
        split.cols = split.rows.clone();
        split.class_starts = Some(starts.clone());
        Self { split, leaders, starts }
    }

    fn class_of(&self, leader: Set) -> usize {
        self.leaders.binary_search(&leader).expect("the leader is in the plan")
    }

    fn sets_of(&self, class: usize) -> Range<usize> {
        self.starts[class]..self.starts[class + 1]
    }

    /// The highest class of odd columns that a unit has.
    fn last_odd_class(&self, unit: Unit) -> usize {
        if self.split.is_balanced() { unit.section as usize } else { self.class_of(unit.leader) }
    }

    /// The most sections in a band. Wider bands are faster, but a kill loses a whole batch.
    fn band_width(&self) -> u32 {
        match self.split.n() {
            0..=22 => u32::MAX,
            24 => 16,
            26 => 8,
            _ => 4,
        }
    }
}

/// The least mask in a set's class. Where the colours are alike, complements share a class.
fn rank(split: &Split, set: Set) -> Set {
    let lines = split.halves[Even];
    let least = bracelet(set, lines);
    if split.is_balanced() { least.min(bracelet(complement(set, lines), lines)) } else { least }
}

impl Division for ByClass {
    fn split(&self) -> &Split {
        &self.split
    }

    fn leaders(&self) -> &[Set] {
        &self.leaders
    }

    fn parts(&self, leader: Set) -> u32 {
        self.class_of(leader) as u32 + 1
    }

    fn sections(&self, leader: Set) -> u32 {
        self.parts(leader)
    }

    fn bands(&self, leader: Set) -> Vec<Range<u32>> {
        let sections = self.sections(leader);
        let bands = sections.div_ceil(self.band_width());
        (0..bands).map(|band| band * sections / bands..(band + 1) * sections / bands).collect()
    }

    fn patch(&self, unit: Unit) -> Patch {
        let even_rows = self.sets_of(self.class_of(unit.leader));
        let odd_rows = self.sets_of(unit.part as usize);
        let even_cols = self.sets_of(unit.section as usize);
        let odd_cols = 0..self.sets_of(self.last_odd_class(unit)).end;
        Patch { rows: [even_rows, odd_rows], cols: [even_cols, odd_cols] }
    }

    fn cells(&self, leader: Set) -> u64 {
        let unit = |section| Unit { leader, part: 0, section };
        let cols = (0..self.sections(leader)).map(|it| pairs_in(&self.patch(unit(it)).cols));
        let even_rows = self.sets_of(self.class_of(leader));
        // The odd rows are all the sets up to the end of the leader's class.
        (even_rows.len() * even_rows.end) as u64 * cols.sum::<usize>() as u64
    }

    fn seams(&self, unit: Unit) -> [[usize; 2]; 2] {
        // Only the last class can tie.
        [[0, 0], [0, self.starts[self.last_odd_class(unit)]]]
    }

    /// The module `plan` derives these.
    fn weight(&self, rows: [Set; 2], cols: [Set; 2]) -> u32 {
        let rank = |set| rank(&self.split, set);
        let is_own_mirror = self.split.is_balanced() && rank(cols[Even]) == rank(cols[Odd]);
        let mirrors = if is_own_mirror { 1 } else { 2 };
        let at_the_top = rows.iter().chain(&cols).filter(|&&set| rank(set) == rank(rows[Even]));
        mirrors * 4 * WEIGHT_OF_ONE / at_the_top.count() as u32
    }
}
