//! What every plan says about a split: its units, and their weights.

use std::ops::Range;

use crate::count::counter::Counter;
use crate::count::field::Field;
use crate::count::parity::Parity;
use crate::count::sets::Set;
use crate::count::split::{Patch, Split, Window, pairs_in};
use crate::{Result, Work};

/// Weights are in thirds, because three sets can tie for first place.
pub const WEIGHT_OF_ONE: u32 = 3;

/// The unit of work, which a ledger records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    /// A set of even rows. In plan 2 it stands for its whole class.
    pub leader: Set,
    /// Which of the ranges of odd rows.
    pub part: u32,
    /// Which of the ranges of columns. Plan 1 has only one.
    pub section: u32,
}

/// A split, cut into units. Symmetry leaves most of its cells out, and weights the others.
pub trait Division: Send + Sync {
    fn split(&self) -> &Split;
    /// Each goes with at least as much of the other lists as the one before.
    fn leaders(&self) -> &[Set];
    fn parts(&self, leader: Set) -> u32;
    fn sections(&self, leader: Set) -> u32;
    /// A leader's sections, in the runs that are counted together.
    fn bands(&self, leader: Set) -> Vec<Range<u32>>;
    fn patch(&self, unit: Unit) -> Patch;
    /// How many cells all of a leader's units have.
    fn cells(&self, leader: Set) -> u64;
    /// In each list of rows, and of columns, the one place where a unit's weight may change.
    fn seams(&self, unit: Unit) -> [[usize; 2]; 2];
    /// How many solutions, in thirds, one solution on these lines stands for.
    fn weight(&self, rows: [Set; 2], cols: [Set; 2]) -> u32;

    /// A leader's units that have one part, and one of some sections.
    fn units(&self, leader: Set, part: u32, band: &Range<u32>) -> Vec<Unit> {
        let end = if part < self.parts(leader) { band.end.min(self.sections(leader)) } else { 0 };
        (band.start..end).map(|section| Unit { leader, part, section }).collect()
    }

    fn all_units(&self, leader: Set) -> Vec<Unit> {
        let sections = 0..self.sections(leader);
        (0..self.parts(leader)).flat_map(|part| self.units(leader, part, &sections)).collect()
    }

    /// A unit as patches that each have one weight.
    fn weighted_patches(&self, unit: Unit) -> Vec<(Patch, u32)> {
        let split = self.split();
        let whole = self.patch(unit);
        let [row_seams, col_seams] = self.seams(unit);
        let first_sets = |lists: &[Vec<Set>; 2], window: &Window| {
            Parity::BOTH.map(|parity| lists[parity][window[parity].start])
        };
        let mut patches = Vec::new();
        for rows in cut(&whole.rows, row_seams) {
            for cols in cut(&whole.cols, col_seams) {
                let weight =
                    self.weight(first_sets(&split.rows, &rows), first_sets(&split.cols, &cols));
                patches.push((Patch { rows: rows.clone(), cols }, weight));
            }
        }
        patches
    }

    /// The weighted count of each unit, in thirds.
    fn count(
        &self,
        field: &Field,
        units: &[Unit],
        counter: &mut dyn Counter,
        work: &Work,
    ) -> Result<Vec<u128>> {
        let mut patches = Vec::new();
        let mut credits = Vec::new();
        for (index, &unit) in units.iter().enumerate() {
            for (patch, weight) in self.weighted_patches(unit) {
                patches.push(patch);
                credits.push((index, weight));
            }
        }
        let counts = counter.count(field, self.split(), &patches, work)?;
        let mut totals = vec![0; units.len()];
        for ((index, weight), solutions) in credits.into_iter().zip(counts) {
            totals[index] += u128::from(weight) * solutions;
        }
        Ok(totals)
    }
}

/// The pieces of a window, up to four, on each side of two seams.
fn cut(window: &Window, seams: [usize; 2]) -> Vec<Window> {
    let [even_sides, odd_sides] = Parity::BOTH.map(|parity| {
        let Range { start, end } = window[parity];
        let seam = seams[parity].clamp(start, end);
        [start..seam, seam..end]
    });
    let pieces =
        even_sides.into_iter().flat_map(|even| odd_sides.clone().map(|odd| [even.clone(), odd]));
    pieces.filter(|piece| pairs_in(piece) > 0).collect()
}
