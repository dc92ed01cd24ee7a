//! What is asked: a board to fill, and the rules for filling it.

use std::collections::BTreeSet;

use crate::board::{Geometry, Symmetry};
use crate::{Board, Piece, Pieces, Result, Size, Square};

/// A board to fill with pieces that do not attack each other.
///
/// ```
/// use queens::{Problem, Work};
///
/// let work = Work::new();
/// assert_eq!(Problem::queens(8)?.up_to_symmetry(true).count(&work)?, 12);
/// assert_eq!(Problem::queens(8)?.place("b4,d5")?.count(&work)?, 2);
/// assert_eq!(Problem::queens(3)?.pieces("RKK".parse()?).count(&work)?, 4);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) board: Board,
    pub(crate) pieces: Pieces,
    pub(crate) geometry: Geometry,
    pub(crate) up_to_symmetry: bool,
}

impl Problem {
    /// `n` queens on an empty n × n board.
    pub fn queens(n: usize) -> Result<Self> {
        Ok(Self::new(Size::square(n)?))
    }

    /// An empty board, to take as many queens as its shorter side has squares.
    pub fn new(size: Size) -> Self {
        Self::from_board(Board::empty(size))
    }

    /// A board to complete. Its pieces are given, and its blocked squares stay empty.
    pub fn from_board(board: Board) -> Self {
        let size = board.size();
        let pieces = Pieces::new(size.shorter_side() as usize, Piece::Queen);
        Self { board, pieces, geometry: Geometry::new(size, false), up_to_symmetry: false }
    }

    /// Sets the pieces on a finished board, given ones included.
    #[must_use]
    pub fn pieces(self, pieces: Pieces) -> Self {
        Self { pieces, ..self }
    }

    /// Gives pieces, which every solution keeps. [`place`](Self::place) reads them from text.
    ///
    /// ```
    /// use queens::{Piece, Problem, Square, Work};
    ///
    /// let given = [Square::new(4, 1), Square::new(3, 3)].map(|square| (square, Piece::Queen));
    /// assert_eq!(Problem::queens(8)?.place_pieces(given)?.count(&Work::new())?, 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn place_pieces(self, pieces: impl IntoIterator<Item = (Square, Piece)>) -> Result<Self> {
        let mut pieces: Vec<_> = self.board.pieces().chain(pieces).collect();
        // To give the same piece twice does no harm.
        pieces.sort_unstable();
        pieces.dedup();
        let board = Board::new(self.size(), pieces, self.board.blocked().to_vec())?;
        Ok(Self { board, ..self })
    }

    /// Blocks squares. They take no piece and stop no attack. [`block`](Self::block) reads them
    /// from text.
    ///
    /// ```
    /// use queens::{Problem, Square, Work};
    ///
    /// let diagonal = (0..8).map(|line| Square::new(line, line));
    /// assert_eq!(Problem::queens(8)?.block_squares(diagonal)?.count(&Work::new())?, 28);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn block_squares(self, squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        let blocked = squares.into_iter().chain(self.board.blocked().iter().copied());
        let board = Board::new(self.size(), self.board.pieces(), blocked)?;
        Ok(Self { board, ..self })
    }

    /// Makes lines and leaps wrap round the edges.
    #[must_use]
    pub fn torus(self, torus: bool) -> Self {
        Self { geometry: Geometry::new(self.size(), torus), ..self }
    }

    /// Takes one solution, the least, from each class under the turns and mirrors that map the
    /// problem to itself.
    #[must_use]
    pub fn up_to_symmetry(self, up_to_symmetry: bool) -> Self {
        Self { up_to_symmetry, ..self }
    }

    /// How many different solutions this one stands for. That is 1, unless the problem is [up to
    /// symmetry](Self::up_to_symmetry).
    pub fn class_size(&self, solution: &Board) -> usize {
        if solution.size() != self.size() {
            return 1;
        }
        let group = self.identified_symmetries();
        let images: BTreeSet<_> = group.iter().map(|symmetry| symmetry.image(solution)).collect();
        images.len()
    }

    /// The given pieces and blocked squares.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether it is [up to symmetry](Self::up_to_symmetry).
    pub fn is_up_to_symmetry(&self) -> bool {
        self.up_to_symmetry
    }

    /// The rows and columns of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether this is n queens on an n × n board that does not wrap, whatever is given or blocked.
    pub(crate) fn is_n_queens(&self) -> bool {
        self.size().is_square()
            && self.pieces == Pieces::new(self.size().rows(), Piece::Queen)
            && !self.geometry.is_torus()
    }

    /// Whether this is n queens with nothing given or blocked: the classic problem.
    pub fn is_classic(&self) -> bool {
        self.is_n_queens() && self.board.is_bare()
    }

    /// The pieces that are still to be placed.
    pub(crate) fn missing(&self) -> Pieces {
        let given = self.board.tally();
        let mut missing = Pieces::default();
        for (piece, needed) in self.pieces.kinds() {
            missing = missing.with(needed.saturating_sub(given.of(piece)), piece);
        }
        missing
    }

    /// The given pieces with these.
    pub(crate) fn completed(&self, added: impl IntoIterator<Item = (Square, Piece)>) -> Board {
        let mut pieces: Vec<_> = self.board.pieces().chain(added).collect();
        pieces.sort_unstable();
        Board::from_sorted(self.size(), pieces)
    }

    /// The symmetries under which two solutions count as one. The identity comes first.
    pub(crate) fn identified_symmetries(&self) -> Vec<Symmetry> {
        if self.up_to_symmetry { Symmetry::keeping(&self.board) } else { vec![Symmetry::IDENTITY] }
    }
}
