//! Reads boards in every form that people write them. `docs/boards.md` lists the forms.
//!
//! `text` makes lines, and `dispatch` sends each to the reader of its family. Rows of cells wait in
//! `rows` until it is clear whether they make one grid or a permutation each.

mod dispatch;
mod facts;
mod fen;
mod grid;
mod lists;
mod perm;
mod prose;
mod rows;
mod squares;
mod table;
mod text;
mod tidy;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use strum::{VariantArray, VariantNames};

use crate::error::{by_name, invalid};
use crate::{Board, Error, Result, Size};
use dispatch::Dispatcher;
pub(crate) use squares::typed_squares;
use text::{Place, syntax};

/// A family of forms, to settle text that could be read in more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// A cell for each square.
    Grid,
    /// A matrix in which −1 is a queen and other cells count their attackers.
    Attacks,
    /// Each row's column.
    Perm,
    /// The squares that hold pieces, by name or as (row, column).
    Squares,
    /// Forsyth–Edwards notation.
    Fen,
}

impl FromStr for Form {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a form")
    }
}

/// Reads boards from text. It works out the form, and refuses where that would be a guess.
///
/// ```
/// use queens::{Board, Reader};
///
/// let board: Board = "b4 d3 a2 c1".parse()?;
/// assert_eq!(board, "q = [2, 4, 1, 3];".parse()?);
/// assert_eq!(Reader::new().boards("1 3 0 2\n2 0 3 1".as_bytes()).count(), 2);
///
/// // Without a 0 or a 4, nothing shows where these columns are counted from.
/// assert!("[1, 3, 3, 2]".parse::<Board>().is_err());
/// assert!(Reader::new().base(1).board("[1, 3, 3, 2]".as_bytes()).is_ok());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    form: Option<Form>,
    base: Option<u32>,
    size: Option<Size>,
    diagonals: Option<usize>,
    any_base: bool,
}

impl Reader {
    /// A reader that is told nothing about its input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this form where the text could be several.
    #[must_use]
    pub fn form(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    /// Counts permutations and (row, column) pairs from this number, 0 or 1.
    #[must_use]
    pub fn base(self, base: u32) -> Self {
        Self { base: Some(base), ..self }
    }

    /// The size of boards whose text does not give one. A board that shows another size keeps it.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Of a CSPLib excluded-diagonals file, uses only this many diagonals, from the start.
    #[must_use]
    pub fn diagonals(self, diagonals: usize) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// Counts from 0 where both bases fit, rather than refusing. Shifting every queen by a square
    /// changes no attack, so this suits a check with no puzzle. [`Boards::assumed_base`] tells
    /// whether it happened.
    #[must_use]
    pub fn any_base(self) -> Self {
        Self { any_base: true, ..self }
    }

    /// Every board in the input, as it is read, in flat memory.
    pub fn boards<'a>(self, input: impl Read + 'a) -> Boards<'a> {
        let found = Found { told: self, ..Found::default() };
        Boards { dispatcher: Dispatcher::new(input), found, end: None }
    }

    /// The one board in the input.
    pub fn board(self, input: impl Read) -> Result<Board> {
        let mut boards = self.boards(input);
        let Some(board) = boards.next().transpose()? else { invalid!("{NO_BOARD}") };
        if boards.next().transpose()?.is_some() {
            invalid!("the input holds more than one board, but one is wanted; keep only that one");
        }
        Ok(board)
    }
}

const NO_BOARD: &str =
    "the input holds no board; write one such as `1 3 0 2`, or as a grid of `.` and `Q`";

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().board(text.as_bytes())
    }
}

/// The boards of an input. Nothing follows an error.
pub struct Boards<'a> {
    dispatcher: Dispatcher<'a>,
    found: Found,
    /// How the input ended, once it has.
    end: Option<Result<()>>,
}

impl Boards<'_> {
    /// Whether [`Reader::any_base`] has had to choose.
    pub fn assumed_base(&self) -> bool {
        self.found.assumed_base
    }

    /// Reads on. False at the end of the input.
    fn advance(&mut self) -> Result<bool> {
        let found = &mut self.found;
        if found.told.base.is_some_and(|base| base > 1) {
            invalid!("the base must be 0 or 1");
        }
        if self.dispatcher.step(found)? {
            return Ok(true);
        }
        if found.told.diagonals.is_some() && !found.saw_diagonals {
            found.ready.clear();
            invalid!(
                "‹diagonals› needs a CSPLib file with a `diags` list, and this has none; leave \
                 the option out"
            );
        }
        match found.told.size {
            Some(size) if size.rows == 0 && !found.saw_board => {
                found.push(Board::from_sorted(size, Vec::new()))
            }
            None if !found.saw_board && !found.saw_empty_list => invalid!("{NO_BOARD}"),
            Some(_) if !found.saw_board && found.saw_prose && !found.saw_empty_list => {
                invalid!("{NO_BOARD}")
            }
            _ => {}
        }
        Ok(false)
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.ready.is_empty() && self.end.is_none() {
            self.end = self.advance().map(|more| (!more).then_some(())).transpose();
        }
        match self.found.ready.pop_front() {
            Some(board) => Some(Ok(board)),
            None => self.end.replace(Ok(()))?.err().map(Err),
        }
    }
}

impl fmt::Debug for Boards<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").finish_non_exhaustive()
    }
}

/// What the reader was told, and what it has found so far.
#[derive(Default)]
struct Found {
    told: Reader,
    ready: VecDeque<Board>,
    /// The base that the last board showed. It serves a later one that shows none.
    base: Option<u32>,
    assumed_base: bool,
    saw_board: bool,
    saw_prose: bool,
    saw_empty_list: bool,
    saw_diagonals: bool,
}

impl Found {
    fn push(&mut self, board: Board) {
        self.saw_board = true;
        self.ready.push_back(board);
    }

    /// Whether the user has named this form, or none.
    fn may_be(&self, form: Form) -> bool {
        self.told.form.is_none_or(|told| told == form)
    }

    /// Where a board's numbers count from, given whether one is 0 and whether one is the length of
    /// its side.
    fn base(&mut self, has_zero: bool, has_side: bool, at: Place) -> Result<u32> {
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

/// Gives an error about a whole board the place where the board starts.
fn placed<T>(result: Result<T>, at: Place) -> Result<T> {
    result.map_err(
        |error| if let Error::Invalid(message) = error { at.error(message) } else { error },
    )
}
