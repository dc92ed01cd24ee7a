//! Reads boards by their structure, whatever program printed them. `docs/boards.md` is the guide.
//!
//! One rule is above the others: whatever could be a board is read, or the input is refused.
//!
//! ```text
//! text → answer → scanner ┬ tree → leaf ─────────────────┬ pending ┬ block → rows ┬ grid
//!                         ├ spans → segments, likeness ──┘         │              └ perm
//!                         └ phrases, totals                        ├ entries, doubts
//!                                                                  └ squares, fen, model, instance
//! ```

mod answer;
mod axes;
mod block;
mod board_each;
mod doubts;
mod entries;
mod fen;
mod found;
mod grid;
mod instance;
mod leaf;
mod likeness;
mod line;
mod marks;
mod model;
mod pending;
mod perm;
mod phrases;
mod reader;
mod rows;
mod scanner;
mod segments;
mod sheet;
mod spans;
mod squares;
mod table;
mod text;
mod tokens;
pub mod totals;
mod tree;

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use found::Note;
pub use phrases::says_there_is_none;
pub use reader::{Form, Reader};
pub(crate) use squares::typed_squares;

use crate::machine::memory::MemoryGauge;
use crate::{Board, Error, Result, invalid, message};
use answer::AnswerText;
use scanner::Scanner;

const NO_BOARD: &str =
    "the input holds no board; write one such as `1 3 0 2`, or as a grid of `.` and `Q`";

impl Reader {
    /// Every board in the input, as it is read, in flat memory.
    pub fn boards<'a>(self, input: impl Read + 'a) -> Boards<'a> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.boards_of_utf8(decoder.utf8_passthru(true).strip_bom(true).build(input))
    }

    /// The same for text that is already decoded. A program that uses only this has no decoder
    /// linked in.
    pub fn boards_in(self, text: &str) -> Boards<'_> {
        self.boards_of_utf8(text.trim_start_matches('\u{feff}').as_bytes())
    }

    fn boards_of_utf8<'a>(self, input: impl Read + 'a) -> Boards<'a> {
        let mut scanner = Scanner::default();
        scanner.pending.found.told = self;
        let lines = AnswerText::new(input);
        Boards { lines, scanner, gauge: gauge_for_a_board(), end: None, held_only_prose: false }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().boards_in(text).only()
    }
}

/// The boards of an input. Nothing follows an error.
#[derive(derive_more::Debug)]
#[debug("Boards")]
pub struct Boards<'a> {
    lines: AnswerText<'a>,
    scanner: Scanner,
    gauge: MemoryGauge,
    /// How the input ended, once it has.
    end: Option<Result<()>>,
    held_only_prose: bool,
}

/// An endless grid or list would fill any memory.
fn gauge_for_a_board() -> MemoryGauge {
    MemoryGauge::for_lists("reading one board")
}

impl Boards<'_> {
    /// Whether [`Reader::any_base`] has had to choose.
    pub fn assumed_base(&self) -> bool {
        self.scanner.pending.found.assumed_base
    }

    /// What was read in one of two ways. Ask once the boards have ended, and pass the notes on to
    /// whoever relies on the result.
    pub fn notes(&self) -> &[Note] {
        &self.scanner.pending.found.notes
    }

    /// How many solutions the text says there are, apart from a running total of its boards. Ask
    /// once the boards have ended.
    ///
    /// ```
    /// let mut boards = queens::Reader::new().boards_in("1 3 0 2\nTotal solutions: 2");
    /// boards.only()?;
    /// assert_eq!(boards.totals(), [2]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn totals(&self) -> Vec<i128> {
        self.scanner.pending.found.totals.iter().map(|&(total, _)| total).collect()
    }

    /// Whether the input was refused only because it has no board in it.
    pub fn held_only_prose(&self) -> bool {
        self.held_only_prose
    }

    /// The next of several answers: a board, or None where the text says that there is no solution.
    pub fn next_answer(&mut self) -> Option<Result<Option<Board>>> {
        while self.scanner.pending.found.ready.is_empty() && self.end.is_none() {
            self.end = self.advance().map(|has_more| (!has_more).then_some(())).transpose();
        }
        match self.scanner.pending.found.ready.pop_front() {
            Some(answer) => {
                self.gauge = gauge_for_a_board();
                Some(Ok(answer))
            }
            None => self.end.replace(Ok(()))?.err().map(Err),
        }
    }

    /// The next board, which must be the last.
    pub fn only(&mut self) -> Result<Board> {
        let Some(board) = self.next().transpose()? else { invalid!("{NO_BOARD}") };
        if self.next().transpose()?.is_some() {
            invalid!("the input holds more than one board, but one is wanted; keep only that one");
        }
        Ok(board)
    }

    /// Reads on. False at the end of the input.
    fn advance(&mut self) -> Result<bool> {
        if self.scanner.pending.found.told.base.is_some_and(|base| base > 1) {
            invalid!("the base must be 0 or 1");
        }
        if let Some(line) = self.lines.line()? {
            self.gauge.add(line.text.len() + 1)?;
            self.scanner.line(line)?;
            return Ok(true);
        }
        self.scanner.finish()?;
        let found = &mut self.scanner.pending.found;
        if found.told.diagonals.is_some() && !found.saw_diagonals {
            found.ready.clear();
            invalid!("this is no CSPLib file with a `diags` list; leave out"; Diagonals);
        }
        if let Some(number) = found.lone_number.take().filter(|_| found.count == 1) {
            let reading = "was read as a board, with a digit for each row's column";
            let cure = "if it is a count, compare it with";
            found.note(number.start, message!("`{}` {reading}; {cure}", number.text; Count));
        }
        match found.told.size {
            _ if found.count > 0 => {}
            Some(size) if size.rows == 0 => found.push(Board::empty(size)),
            _ if found.saw_empty_list => {}
            // With a size, no text at all is an empty list.
            Some(_) if !found.saw_prose => {}
            _ => {
                self.held_only_prose = true;
                invalid!("{NO_BOARD}")
            }
        }
        Ok(false)
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_answer()).find_map(Result::transpose)
    }
}
