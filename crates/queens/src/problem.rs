//! What is asked: a board to fill, and the rules for filling it.

use crate::board::Symmetry;
use crate::{Board, Result, Size};

/// A board to fill with pieces that do not attack each other.
///
/// ```
/// use queens::{Problem, Work};
///
/// let classes = Problem::queens(8)?.up_to_symmetry(true);
/// assert_eq!(classes.count(&Work::new())?, 12);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) board: Board,
    pub(crate) up_to_symmetry: bool,
}

impl Problem {
    /// `n` queens on an empty n × n board.
    pub fn queens(n: usize) -> Result<Self> {
        Ok(Self::new(Size::square(n)?))
    }

    /// An empty board, to take as many queens as its shorter side has squares.
    pub fn new(size: Size) -> Self {
        Self::from_board(Board::from_sorted(size, Vec::new()))
    }

    /// A board to complete. Its pieces are given, and its blocked squares stay empty.
    pub fn from_board(board: Board) -> Self {
        Self { board, up_to_symmetry: false }
    }

    /// Takes one solution, the least, from each class under the turns and mirrors that map the problem to itself.
    #[must_use]
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
    }

    /// The given pieces and blocked squares.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rows and columns of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The symmetries under which two solutions count as one. The identity comes first.
    pub(crate) fn identified(&self) -> Vec<Symmetry> {
        if self.up_to_symmetry { Symmetry::keeping(&self.board) } else { vec![Symmetry::IDENTITY] }
    }
}
