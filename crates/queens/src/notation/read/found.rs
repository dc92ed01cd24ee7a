//! What a reader has found so far, and what it has to say about that.

use std::collections::VecDeque;

use super::line::{Place, TextLine, syntax};
use super::reader::{Form, Reader};
use crate::board::Symmetry;
use crate::{Board, Message, Piece, Result, Size, Square, Wording};

/// Past this many notes, one last says that there are more.
const MOST_NOTES: usize = 10;
/// It keeps memory flat. Of so many different totals, some are sure to be wrong.
const MOST_TOTALS: usize = 100;

/// Something that a reader read in one of two ways. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Note(Message);

impl Note {
    /// The sentence, with any [`Setting`](crate::Setting) that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        self.0.worded(wording)
    }
}

/// A row and a column as they were written, before it is known where they count from.
pub type WrittenPair = ([u32; 2], Place);

#[derive(Default)]
pub struct Found {
    pub told: Reader,
    /// None stands for a line that says that there is no solution.
    pub ready: VecDeque<Option<Board>>,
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
    /// Each total that the text states, with its line.
    pub totals: Vec<(i128, u64)>,
    /// The first board, if it was one number, which may be a count instead.
    pub lone_number: Option<TextLine>,
}

impl Found {
    pub fn push(&mut self, mut board: Board) {
        // An answer with no queens at all is never the likelier reading, so `*` or `#` is one.
        if self.told.is_answer && board.pieces().len() == 0 {
            let queens = queens_on(board.blocked().iter().copied()).collect();
            board = Board::from_sorted(board.size(), queens);
        }
        self.count += 1;
        self.last_size = Some(board.size());
        self.ready.push_back(Some(board));
    }

    /// Notes a total, unless it only says how many boards have come so far.
    pub fn state_total(&mut self, total: i128, at: Place) {
        let is_running_total = self.count > 0 && total == self.count.into();
        let is_new = self.totals.iter().all(|&(known, _)| known != total);
        if !is_running_total && is_new && self.totals.len() < MOST_TOTALS {
            self.totals.push((total, at.line));
        }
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

    pub fn note(&mut self, at: Place, message: Message) {
        let message = match self.notes.len() {
            ..MOST_NOTES => message,
            MOST_NOTES => "there is more of this kind from here on".into(),
            _ => return,
        };
        self.notes.push(Note(message.at(format!("line {}", at.line))));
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
            let doubt = "these numbers could count from 0 or from 1";
            syntax!(at, "{doubt}; say which with"; Base = 0, Base = 1);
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
