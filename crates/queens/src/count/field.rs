//! The board as the colour split sees it: four quarters, and a bit for each diagonal of a colour.

use super::parity::{Colour, Parity};
use super::sets::Set;
use crate::bits::{low, ones};

/// The largest board that can be counted: the diagonals of one colour must fit in 64 bits.
pub const MAX_N: usize = 32;
/// The most rows or columns in a quarter.
pub const MAX_HALF: usize = MAX_N / 2;

/// The squares of an n × n board on which a queen may stand.
#[derive(Clone, Debug)]
pub struct Field {
    /// For each row, a bit for each free column.
    pub free: Vec<u64>,
}

impl Field {
    pub fn empty(n: usize) -> Self {
        Self { free: vec![low(n); n] }
    }

    pub fn n(&self) -> usize {
        self.free.len()
    }

    /// How many even and how many odd lines the board has.
    pub fn halves(&self) -> [usize; 2] {
        [self.n().div_ceil(2), self.n() / 2]
    }

    /// Its rows are this field's columns.
    pub fn transposed(&self) -> Self {
        let column = |col| (0..self.n()).map(|row| (self.free[row] >> col & 1) << row).sum();
        Self { free: (0..self.n()).map(column).collect() }
    }

    /// The rows of one parity that have a free square of a colour.
    pub fn rows_with(&self, colour: Colour, parity: Parity) -> Set {
        let has_square = |&index: &usize| {
            let mut free_cols = ones(self.free[parity.line(index)]);
            free_cols.any(|col| Parity::of(col) == colour.across(parity))
        };
        (0..self.halves()[parity]).filter(has_square).map(|index| 1 << index).sum()
    }

    /// The two diagonals through a square. The more central a diagonal is, the lower its bit.
    pub fn diagonals(&self, row: usize, col: usize) -> u64 {
        // Diagonals of one colour are two apart, so those before the centre fit between those after
        // it.
        let centrality = |offset: isize| offset.unsigned_abs() - usize::from(offset < 0);
        let (row, col, last) = (row as isize, col as isize, self.n() as isize - 1);
        1 << (2 * centrality(row + col - last)) | 2 << (2 * centrality(row - col))
    }

    /// A colour's squares in some `rows` of one parity.
    pub fn quarter(&self, colour: Colour, row_parity: Parity, rows: Set) -> Quarter {
        let col_parity = colour.across(row_parity);
        let width = self.halves()[col_parity];
        let describe = |index: usize| {
            let row = row_parity.line(index);
            let mut line = Row::default();
            for column in 0..width {
                let col = col_parity.line(column);
                line.diagonals[column] = self.diagonals(row, col);
                line.free |= ((self.free[row] >> col & 1) as Set) << column;
            }
            line
        };
        Quarter { rows: ones(rows.into()).map(describe).collect(), width }
    }
}

/// The rows of a quarter-board that are each to take a queen.
pub struct Quarter {
    pub rows: Vec<Row>,
    pub width: usize,
}

impl Quarter {
    /// How many tables its probes look up. With no rows at all, the one probe still needs one.
    pub fn pairs(&self) -> usize {
        self.rows.len().div_ceil(2).max(1)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The two diagonals through each square.
    pub diagonals: [u64; MAX_HALF],
    pub free: Set,
}
