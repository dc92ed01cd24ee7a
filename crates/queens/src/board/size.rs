//! The rows and columns of a board.

use std::str::FromStr;

use super::Square;
use crate::words::quoted;
use crate::{Error, Result, invalid, too_large};

/// The rows and columns of a board. It reads and prints as `8` or `6x9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{rows}x{cols}")]
pub struct Size {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
}

impl Size {
    /// The longest side of any board. One solution of that size takes a gigabyte.
    pub const MAX_SIDE: usize = 250_000_000;

    /// A board of `rows` by `cols` squares.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if rows.max(cols) > Self::MAX_SIDE {
            too_large!("a side of {} is past the limit of {}", rows.max(cols), Self::MAX_SIDE);
        }
        if (rows == 0) != (cols == 0) {
            invalid!("a {rows}x{cols} board has no squares; the empty board is size 0");
        }
        Ok(Self { rows: rows as u32, cols: cols as u32 })
    }

    /// A board of `n` by `n` squares.
    pub fn square(n: usize) -> Result<Self> {
        Self::new(n, n)
    }

    /// How many rows.
    pub fn rows(self) -> usize {
        self.rows as usize
    }

    /// How many columns.
    pub fn cols(self) -> usize {
        self.cols as usize
    }

    /// The side of a square board, for jobs that serve no other.
    pub fn side(self) -> Result<usize> {
        if !self.is_square() {
            invalid!("only a square board is served here, not {self}; give one number");
        }
        Ok(self.rows())
    }

    /// Whether the square is on the board.
    pub fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// Whether it has as many rows as columns.
    pub fn is_square(self) -> bool {
        self.rows == self.cols
    }

    pub(crate) fn shorter_side(self) -> u32 {
        self.rows.min(self.cols)
    }

    /// Its rows or its columns, whichever are more.
    pub fn longer_side(self) -> u32 {
        self.rows.max(self.cols)
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    /// The square with this number in reading order.
    pub(crate) fn square_at(self, number: u64) -> Square {
        let cols = u64::from(self.cols);
        Square::new((number / cols) as u32, (number % cols) as u32)
    }

    /// Every square, in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square { row, col }))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(parse_side(rows, text)?, parse_side(cols, text)?)
    }
}

/// One side of a size. An error quotes the whole.
fn parse_side(side: &str, whole: &str) -> Result<usize> {
    let digits = side.trim().trim_start_matches('-');
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        invalid!(
            "{} is not a size; give a whole number such as 8, or rows by columns such as 6x9",
            quoted(whole)
        );
    }
    if side.contains('-') {
        invalid!("a size cannot be negative, but it is {}; give 0 or more", quoted(whole));
    }
    let Ok(side) = digits.parse() else {
        too_large!("a side of {} is past the limit of {}", quoted(digits), Size::MAX_SIDE);
    };
    Ok(side)
}
