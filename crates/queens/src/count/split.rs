//! The part of the sum in which each quarter has a given number of queens, and pieces of it.

use std::ops::Range;

use super::field::Field;
use super::parity::{Colour, Parity};
use super::sets::{self, Set};

/// Lists of the lines that the even colour may take. The odd colour takes the others.
///
/// Each array is indexed by the lines' [`Parity`].
pub struct Split {
    pub rows: [Vec<Set>; 2],
    pub cols: [Vec<Set>; 2],
    /// How many lines the board has.
    pub halves: [usize; 2],
    /// How many of them the even colour takes.
    taken: [usize; 2],
    /// If the lists are in order of class: where each class starts, and then their end.
    pub class_starts: Option<Vec<usize>>,
}

impl Split {
    /// Every choice of lines in which the even colour has so many queens on even rows.
    pub fn new(field: &Field, on_even_rows: usize) -> Self {
        let halves = field.halves();
        // The odd colour pairs its even rows with odd columns, so it needs as many of each.
        let taken = [on_even_rows, on_even_rows - field.n() % 2];
        let lists = Parity::BOTH.map(|parity| sets::all_of_size(taken[parity], halves[parity]));
        Self { rows: lists.clone(), cols: lists, halves, taken, class_starts: None }
    }

    pub fn n(&self) -> usize {
        self.halves.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().chain(&self.cols).any(Vec::is_empty)
    }

    /// A colour's queens on even rows and on odd rows.
    pub fn queens(&self, colour: Colour) -> [usize; 2] {
        match colour {
            Colour::Even => self.taken,
            Colour::Odd => Parity::BOTH.map(|parity| self.halves[parity] - self.taken[parity]),
        }
    }

    /// Whether the colours have as many queens as each other.
    pub fn is_balanced(&self) -> bool {
        self.queens(Colour::Even) == self.queens(Colour::Odd)
    }

    /// The colour with more queens, or else the even one.
    pub fn crowded(&self) -> Colour {
        let even: usize = self.taken.iter().sum();
        if 2 * even >= self.n() { Colour::Even } else { Colour::Odd }
    }

    /// A colour's lines, where the even colour takes `set`.
    pub fn own(&self, colour: Colour, parity: Parity, set: Set) -> Set {
        if colour == Colour::Even { set } else { sets::complement(set, self.halves[parity]) }
    }

    /// A colour's column sets in a window, for its queens on rows of one parity.
    pub fn own_cols(&self, colour: Colour, rows: Parity, window: &Window) -> Vec<Set> {
        let parity = colour.across(rows);
        let sets = &self.cols[parity][window[parity].clone()];
        sets.iter().map(|&set| self.own(colour, parity, set)).collect()
    }
}

/// A range of a split's list of even sets, and one of its odd sets. It holds every pair of them.
pub type Window = [Range<usize>; 2];

pub fn pairs_in([even, odd]: &Window) -> usize {
    even.len() * odd.len()
}

/// What two windows share, if anything.
pub fn overlap(one: &Window, other: &Window) -> Option<Window> {
    let shared = Parity::BOTH.map(|parity| {
        one[parity].start.max(other[parity].start)..one[parity].end.min(other[parity].end)
    });
    (pairs_in(&shared) > 0).then_some(shared)
}

/// The smallest window that holds two.
pub fn around(one: &Window, other: &Window) -> Window {
    Parity::BOTH.map(|parity| {
        one[parity].start.min(other[parity].start)..one[parity].end.max(other[parity].end)
    })
}

/// Some of a split's rows with some of its columns. Each choice of the four sets is a **cell**.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub rows: Window,
    pub cols: Window,
}

impl Patch {
    pub fn cells(&self) -> u64 {
        pairs_in(&self.rows) as u64 * pairs_in(&self.cols) as u64
    }

    /// The smallest patch that holds them all.
    pub fn around(patches: &[Self]) -> Option<Self> {
        patches.iter().cloned().reduce(|one, other| Self {
            rows: around(&one.rows, &other.rows),
            cols: around(&one.cols, &other.cols),
        })
    }
}
