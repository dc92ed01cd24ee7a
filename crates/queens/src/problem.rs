//! What is asked: a board to fill, and the rules for filling it.

use crate::board::{Geometry, Symmetry};
use crate::error::invalid;
use crate::notation::typed_squares;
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
        Self::from_board(Board::from_sorted(size, Vec::new()))
    }

    /// A board to complete. Its pieces are given, and its blocked squares stay empty.
    pub fn from_board(board: Board) -> Self {
        let size = board.size();
        let pieces = Pieces::new(size.rows().min(size.cols()), Piece::Queen);
        Self { board, pieces, geometry: Geometry::new(size, false), up_to_symmetry: false }
    }

    /// Sets the pieces on a finished board, given ones included.
    #[must_use]
    pub fn pieces(self, pieces: Pieces) -> Self {
        Self { pieces, ..self }
    }

    /// Gives pieces: `b4,d5`, or `4:1,3:3` as row:column from 0. `Nb4` names a knight. With no letter a piece is a
    /// queen, unless [`pieces`](Self::pieces) has already chosen a single other kind.
    pub fn place(self, squares: &str) -> Result<Self> {
        let usual = self.pieces.only_kind().unwrap_or(Piece::Queen);
        let typed = typed_squares(squares, self.size())?.into_iter().map(|(at, piece)| (at, piece.unwrap_or(usual)));
        let mut pieces: Vec<_> = self.board.pieces().chain(typed).collect();
        pieces.sort_unstable();
        pieces.dedup();
        Ok(Self { board: Board::new(self.size(), pieces, self.board.blocked().to_vec())?, ..self })
    }

    /// Blocks squares, written as for [`place`](Self::place). They take no piece and stop no attack.
    pub fn block(self, squares: &str) -> Result<Self> {
        let typed = typed_squares(squares, self.size())?;
        if let Some((square, Some(piece))) = typed.iter().find(|(_, piece)| piece.is_some()) {
            let (piece, square) = (piece.name(), square.name(self.size()));
            invalid!(
                "this names a {piece} on {square}, or a column off the board; block a bare square such as {square}"
            );
        }
        let blocked = typed.into_iter().map(|(square, _)| square).chain(self.board.blocked().iter().copied());
        Ok(Self { board: Board::new(self.size(), self.board.pieces(), blocked)?, ..self })
    }

    /// Makes lines and leaps wrap round the edges.
    #[must_use]
    pub fn torus(self, torus: bool) -> Self {
        Self { geometry: Geometry::new(self.size(), torus), ..self }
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

    /// Whether this is n queens on an n × n board that does not wrap, whatever is given or blocked.
    pub(crate) fn is_n_queens(&self) -> bool {
        self.size().is_square()
            && self.pieces == Pieces::new(self.size().rows(), Piece::Queen)
            && !self.geometry.is_torus()
    }

    /// The pieces that are still to be placed.
    pub(crate) fn missing(&self) -> Pieces {
        let given = Pieces::tally(self.board.pieces().map(|(_, piece)| piece));
        self.pieces
            .kinds()
            .fold(self.pieces, |left, (piece, all)| left.with(all.saturating_sub(given.of(piece)), piece))
    }

    /// The given pieces with these.
    pub(crate) fn completed(&self, added: impl Iterator<Item = (Square, Piece)>) -> Board {
        let mut pieces: Vec<_> = self.board.pieces().chain(added).collect();
        pieces.sort_unstable();
        Board::from_sorted(self.size(), pieces)
    }

    /// The symmetries under which two solutions count as one. The identity comes first.
    pub(crate) fn identified(&self) -> Vec<Symmetry> {
        if self.up_to_symmetry { Symmetry::keeping(&self.board) } else { vec![Symmetry::IDENTITY] }
    }

    /// The member of a solution's class that stands for it.
    pub(crate) fn least_of_class(&self, group: &[Symmetry], solution: Board) -> Board {
        let images = group.iter().filter(|it| **it != Symmetry::IDENTITY && it.lessens(&solution));
        images.map(|symmetry| Board::from_sorted(self.size(), symmetry.image(&solution))).min().unwrap_or(solution)
    }
}
