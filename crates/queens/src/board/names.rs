//! The names of columns and squares.

use super::{Size, Square};

const LETTERS: u32 = 26;

impl Square {
    /// The name that chess gives it on a board of this size, such as `b4`. Rank 1 is the bottom
    /// row.
    pub fn name(self, size: Size) -> String {
        let rank = i64::from(size.rows) - i64::from(self.row);
        format!("{}{rank}", column_name(self.col))
    }
}

/// How a sentence names squares, to suit the board that its reader sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `b4`, beside a board that is labelled as in chess.
    Chess,
    /// `b4 (row 4)`, where no board is shown.
    ChessAndRow,
    /// `(4, 1)`: the row and the column, from 0 at the top left.
    Code,
}

impl Naming {
    /// The name of a square on a board of this size.
    pub fn square(self, square: Square, size: Size) -> String {
        match self {
            Self::Chess => square.name(size),
            Self::ChessAndRow => format!("{} (row {})", square.name(size), square.row),
            // The space does not break, so that a name stays on one line.
            Self::Code => format!("({},\u{a0}{})", square.row, square.col),
        }
    }
}

/// `a` to `z`, then `aa`, `ab` and so on, as in a spreadsheet.
pub(crate) fn column_name(col: u32) -> String {
    let mut name = if col < LETTERS { String::new() } else { column_name(col / LETTERS - 1) };
    name.push(char::from(b'a' + (col % LETTERS) as u8));
    name
}

/// The inverse of [`column_name`], in either case.
pub(crate) fn parse_column(name: &str) -> Option<u32> {
    let mut number = 0u32;
    for letter in name.bytes() {
        if !letter.is_ascii_alphabetic() {
            return None;
        }
        let digit = u32::from(letter.to_ascii_lowercase() - b'a') + 1;
        number = number.checked_mul(LETTERS)?.checked_add(digit)?;
    }
    number.checked_sub(1)
}
