//! The board as the colour split sees it: four quarters, and a bit for each diagonal of a colour.

use crate::bits::{low, ones};

/// The largest board that can be counted: the diagonals of one colour must fit in 64 bits.
pub const MAX_N: usize = 32;
/// The most rows or columns in a quarter.
pub const MAX_HALF: usize = MAX_N / 2;

/// A set of a quarter's rows or columns. Bit `i` is line `2i` or `2i + 1` of the board.
pub type Set = u32;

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

    /// The rows, or the columns, of one parity that have a free square of a colour.
    pub fn lines_with(&self, colour: usize, columns: bool, parity: usize) -> Set {
        let is_free = |line: usize, across: usize| {
            let (row, col) = if columns { (across, line) } else { (line, across) };
            (row + col) % 2 == colour && self.free[row] >> col & 1 != 0
        };
        let lines = (parity..self.n())
            .step_by(2)
            .filter(|&line| (0..self.n()).any(|across| is_free(line, across)));
        lines.map(|line| 1 << (line / 2)).sum()
    }

    /// The two diagonals through a square. The more central a diagonal is, the lower its bit.
    pub fn diagonals(&self, row: usize, col: usize) -> u64 {
        // Diagonals of one colour are two apart, so those before the centre fit between those after
        // it.
        let centrality = |offset: isize| offset.unsigned_abs() - usize::from(offset < 0);
        let (row, col, last) = (row as isize, col as isize, self.n() as isize - 1);
        1 << (2 * centrality(row + col - last)) | 2 << (2 * centrality(row - col))
    }

    /// Some `rows` of the quarter whose rows and columns have the given parities.
    pub fn quarter(&self, row_parity: usize, col_parity: usize, rows: Set) -> Quarter {
        let width = self.halves()[col_parity];
        let describe = |index: usize| {
            let row = 2 * index + row_parity;
            let mut line = Row::default();
            for column in 0..width {
                let col = 2 * column + col_parity;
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

#[derive(Clone, Copy, Default)]
pub struct Row {
    /// The two diagonals through each square.
    pub diagonals: [u64; MAX_HALF],
    pub free: Set,
}
