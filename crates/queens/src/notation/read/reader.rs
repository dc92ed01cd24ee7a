//! What a reader can be told about its input.

use strum::{VariantArray, VariantNames};

use crate::Size;
use crate::error::parsed_by_name;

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

parsed_by_name!(Form, "a form");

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
/// assert!(Reader::new().base(1).boards_in("[1, 3, 3, 2]").only().is_ok());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub(super) form: Option<Form>,
    pub(super) base: Option<u32>,
    pub(super) size: Option<Size>,
    pub(super) diagonals: Option<usize>,
    pub(super) any_base: bool,
    pub(super) by_column: bool,
    pub(super) is_puzzle: bool,
    pub(super) is_answer: bool,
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

    /// The size of boards whose text does not give one. A board that shows another size keeps it,
    /// but for a spreadsheet's empty edge.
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
    /// changes no attack, so this suits a check with no puzzle.
    /// [`Boards::assumed_base`](crate::Boards::assumed_base) tells whether it happened.
    #[must_use]
    pub fn any_base(self) -> Self {
        Self { any_base: true, ..self }
    }

    /// Takes a permutation to give each column's row, and a pair to name its column first.
    #[must_use]
    pub fn by_column(self) -> Self {
        Self { by_column: true, ..self }
    }

    /// Expects a board to be completed. Several puzzles with no blank line between them are then
    /// refused, rather than read as one tall board that has no solution.
    #[must_use]
    pub fn puzzle(self) -> Self {
        Self { is_puzzle: true, ..self }
    }

    /// Expects finished boards. In a grid with no other piece, `*` or `#` is then a queen, rather
    /// than a blocked square.
    #[must_use]
    pub fn answer(self) -> Self {
        Self { is_answer: true, ..self }
    }
}
