//! What a reader has found so far, and what it has to say about that.

use std::collections::VecDeque;
use std::fmt;

use super::line::{Place, TextLine, syntax};
use super::reader::{Form, Reader};
use crate::board::Symmetry;
use crate::setting::{self, Wording};
use crate::{Board, Piece, Result, Size, Square};

/// Past this many notes, one last says that there are more.
const MOST_NOTES: usize = 10;

/// Something that a reader skipped though it looks like a board, or read in one of two ways. It
/// prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: u64,
    message: String,
}

impl Note {
    /// The sentence, with any [`Setting`](crate::Setting) that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        format!("line {}: {}", self.line, setting::reword(&self.message, wording))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(setting::in_rust))
    }
}

/// A row and a column as they were written, before it is known where they count from.
pub type WrittenPair = ([u32; 2], Place);

#[derive(Default)]
pub struct Found {
    pub told: Reader,
    pub ready: VecDeque<Board>,
    pub count: u64,
    pub last_size: Option<Size>,
    /// The base that the last board showed. It serves a later one that shows none.
    pub base: Option<u32>,
    pub assumed_base: bool,
    pub notes: Vec<Note>,
    pub saw_prose: bool,
    /// The text says that there are no boards: `[]`, or "no solution".
    pub saw_empty_list: bool,
    pub saw_diagonals: bool,
    /// The first board, if it was one number, which may be a count instead.
    pub lone_number: Option<TextLine>,
}

impl Found {
    pub fn push(&mut self, board: Board) {
        self.count += 1;
        self.last_size = Some(board.size());
        self.ready.push_back(board);
    }

    /// The size that permutations and pairs are expected to have, as they are written.
    pub fn written_size(&self) -> Option<Size> {
        let turned = |Size { rows, cols }| Size { rows: cols, cols: rows };
        if self.told.by_column { self.told.size.map(turned) } else { self.told.size }
    }

    /// Adds a board that was written as a permutation or as pairs.
    pub fn push_written(&mut self, board: Board) {
        self.push(if self.told.by_column { Symmetry::transposed(&board) } else { board });
    }

    pub fn note(&mut self, at: Place, message: impl FnOnce() -> String) {
        let message = match self.notes.len() {
            ..MOST_NOTES => message(),
            MOST_NOTES => "there is more of this kind from here on".to_owned(),
            _ => return,
        };
        self.notes.push(Note { line: at.line, message });
    }

    /// Whether the user has named this form, or none.
    pub fn may_be(&self, form: Form) -> bool {
        self.told.form.is_none_or(|told| told == form)
    }

    /// Where a board's numbers count from. A 0 shows that, and so does the length of its side.
    pub fn base(&mut self, has_zero: bool, has_side: bool, at: Place) -> Result<u32> {
        let shown = if has_zero { Some(0) } else { has_side.then_some(1) };
        self.base = self.told.base.or(shown).or(self.base);
        if self.base.is_none() && !self.told.any_base {
            syntax!(
                at,
                "these numbers could count from 0 or from 1; say which with ‹base 0› or ‹base 1›"
            );
        }
        self.assumed_base |= self.base.is_none();
        Ok(self.base.unwrap_or(0))
    }
}

pub fn squares_of(pairs: &[WrittenPair], base: u32, size: Size) -> Result<Vec<Square>> {
    let square = |&([row, col], at): &WrittenPair| {
        let square = Square::new(row.wrapping_sub(base), col.wrapping_sub(base));
        if !size.contains(square) {
            syntax!(
                at,
                "row {row}, column {col} is off the {size} board, counting from {base}; mend it \
                 or the size"
            );
        }
        Ok(square)
    };
    pairs.iter().map(square).collect()
}

pub fn queens_on(
    squares: impl IntoIterator<Item = Square>,
) -> impl Iterator<Item = (Square, Piece)> {
    squares.into_iter().map(|square| (square, Piece::Queen))
}
