//! What the direct loop asks of the CPU, or of a card.

use std::ops::Range;

use crate::count::field::{Field, Quarter};
use crate::count::parity::{Colour, Parity};
use crate::count::sets::Set;
use crate::count::split::{Split, Window};
use crate::{Result, Work};

/// Makes the two colours' tallies, and adds up their products.
pub trait Tallier {
    fn capacity(&self, split: &Split) -> Capacity;
    /// Sets so many sums to zero.
    fn start(&mut self, sums: usize) -> Result<()>;
    /// Tallies a sheet with one set of odd rows, and adds each term to its sum.
    fn add(&mut self, sheet: &Sheet, odd_rows: Set, terms: &[Term], work: &Work) -> Result<()>;
    /// The sums. None if a counter was too narrow for them.
    fn finish(&mut self) -> Result<Option<Vec<u128>>>;
}

/// The most that a tallier takes at once.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// In a pool.
    pub row_sets: usize,
    /// Of each parity, in a window.
    pub column_sets: usize,
    /// In a list.
    pub placements: f64,
}

/// A set of even rows in a pool.
#[derive(Clone, PartialEq)]
pub struct Pooled {
    /// Its place in the split's list.
    pub index: usize,
    pub rows: Set,
    /// The columns that it is wanted with.
    pub cols: Window,
}

/// A pool within one window.
pub struct Sheet<'a> {
    pub field: &'a Field,
    pub split: &'a Split,
    pub pool: &'a [Pooled],
    pub window: Window,
}

/// Σ even tally × odd tally, over some cells of a sheet.
#[derive(Clone, Debug)]
pub struct Term {
    /// Which set of even rows in the pool.
    pub place: usize,
    /// Which even and which odd column sets, counted from the start of the window.
    pub cols: [Range<usize>; 2],
    /// Which sum it is added to.
    pub sum: usize,
}

impl Sheet<'_> {
    /// A colour's quarter and column sets, for one entry's members. The sets start where the window
    /// does.
    pub fn members(&self, colour: Colour, entry: &Pooled) -> (Quarter, Vec<Set>) {
        let window = Parity::BOTH.map(|parity| {
            let Range { start, end } = self.window[parity];
            start..entry.cols[parity].end.clamp(start, end)
        });
        self.quarter(colour, Parity::Even, entry.rows, &window)
    }

    /// The same for the probes.
    pub fn probes(&self, colour: Colour, odd_rows: Set) -> (Quarter, Vec<Set>) {
        self.quarter(colour, Parity::Odd, odd_rows, &self.window)
    }

    /// `rows` are the even colour's.
    pub fn quarter(
        &self,
        colour: Colour,
        parity: Parity,
        rows: Set,
        window: &Window,
    ) -> (Quarter, Vec<Set>) {
        let quarter = self.field.quarter(colour, parity, self.split.own(colour, parity, rows));
        (quarter, self.split.own_cols(colour, parity, window))
    }
}
