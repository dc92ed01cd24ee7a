//! Two queens, and the questions that an attack test asks about them.

use queens::Line;
use queens::{Board, Square};

/// Two queens on an n × n board. The numbers are signed, as in a learner's program.
#[derive(Clone, Copy, Debug)]
pub struct QueenPair {
    pub n: i32,
    pub earlier_row: i32,
    pub earlier_col: i32,
    pub row: i32,
    pub col: i32,
}

impl QueenPair {
    pub fn new(n: u32, earlier: Square, later: Square) -> Self {
        Self {
            n: n as i32,
            earlier_row: earlier.row as i32,
            earlier_col: earlier.col as i32,
            row: later.row as i32,
            col: later.col as i32,
        }
    }

    /// Every pair on a board that attacks, whatever stands between, and along which line.
    pub fn attacking_on(board: &Board) -> impl Iterator<Item = (Self, Line)> {
        let n = board.size().rows() as u32;
        board.occupied().enumerate().flat_map(move |(index, later)| {
            let pairs = board.occupied().take(index).map(move |it| Self::new(n, it, later));
            pairs.filter_map(|pair| Some((pair, pair.line()?)))
        })
    }

    pub fn line(self) -> Option<Line> {
        Line::ALL.into_iter().find(|&line| self.shares(line))
    }

    pub fn shares(self, line: Line) -> bool {
        match line {
            Line::Row => self.earlier_row == self.row,
            Line::Column => self.earlier_col == self.col,
            Line::Falling => self.earlier_row - self.earlier_col == self.row - self.col,
            Line::Rising => self.earlier_row + self.earlier_col == self.row + self.col,
        }
    }

    pub fn column(self) -> bool {
        self.shares(Line::Column)
    }

    /// Whether they share a ╲ diagonal.
    pub fn falling(self) -> bool {
        self.shares(Line::Falling)
    }

    /// Whether they share a ╱ diagonal.
    pub fn rising(self) -> bool {
        self.shares(Line::Rising)
    }

    pub fn diagonal(self) -> bool {
        self.falling() || self.rising()
    }

    /// The right test.
    pub fn attacks(self) -> bool {
        self.line().is_some()
    }

    pub fn rows_apart(self) -> i32 {
        (self.row - self.earlier_row).abs()
    }

    pub fn columns_apart(self) -> i32 {
        (self.col - self.earlier_col).abs()
    }

    /// Whether a formula in row and column gives both queens the same number.
    pub fn agrees_on(self, formula: impl Fn(i32, i32) -> i32) -> bool {
        formula(self.earlier_row, self.earlier_col) == formula(self.row, self.col)
    }

    pub fn has_row(self, row: i32) -> bool {
        self.earlier_row == row || self.row == row
    }

    pub fn has_column(self, col: i32) -> bool {
        self.earlier_col == col || self.col == col
    }
}
