//! Pieces and blocked squares on a board.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Piece, Pieces, Size, Square};
use crate::{Result, invalid};

/// In a list of each row's column: this row has no queen.
pub(crate) const OPEN: u32 = u32::MAX;

/// Pieces and blocked squares on a board: a solution, a puzzle, or somebody's wrong answer.
///
/// It prints as a grid. Boards of one size sort by their pieces in reading order, which for queens
/// is the lexicographic order of their columns.
///
/// ```
/// let board = queens::Board::from_columns(vec![1, 3, 0, 2])?;
/// assert_eq!(board.to_string(), "\
/// .Q..
/// ...Q
/// Q...
/// ..Q.");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    layout: Layout,
    /// Sorted, with no repeats.
    blocked: Vec<Square>,
}

/// Each arrangement has exactly one layout, so that equal boards compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Layout {
    /// A queen in every row and nothing else, at four bytes a queen.
    Columns(Vec<u32>),
    /// Anything else, sorted.
    Scattered(Vec<(Square, Piece)>),
}

impl Board {
    /// A board with these pieces and blocked squares, given in any order. The pieces may attack
    /// each other.
    pub fn new(
        size: Size,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        blocked: impl IntoIterator<Item = Square>,
    ) -> Result<Self> {
        let mut pieces = Vec::from_iter(pieces);
        let mut blocked = Vec::from_iter(blocked);
        pieces.sort_unstable();
        blocked.sort_unstable();
        blocked.dedup();
        let mut squares = pieces.iter().map(|(square, _)| square).chain(&blocked);
        if let Some(Square { row, col }) = squares.find(|&&square| !size.contains(square)) {
            invalid!("row {row}, column {col} is off the {size} board; both count from 0");
        }
        if let Some(pair) = pieces.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            invalid!("{} is given two pieces; remove one", pair[0].0.name(size));
        }
        if let Some((square, _)) =
            pieces.iter().find(|(square, _)| blocked.binary_search(square).is_ok())
        {
            invalid!(
                "{} is both blocked and given a piece; remove one of the two",
                square.name(size)
            );
        }
        Ok(Self { blocked, ..Self::from_sorted(size, pieces) })
    }

    /// A square board with a queen in each row, in the given column, counted from 0.
    pub fn from_columns(columns: Vec<u32>) -> Result<Self> {
        let size = Size::square(columns.len())?;
        if let Some(col) = columns.iter().find(|&&col| col >= size.cols) {
            invalid!("column {col} is off the {size} board; columns count from 0");
        }
        Ok(Self::of_queens(size, columns))
    }

    /// There must be a column, on the board, for each row.
    pub(crate) fn of_queens(size: Size, columns: Vec<u32>) -> Self {
        debug_assert_eq!(columns.len(), size.rows());
        Self { size, layout: Layout::Columns(columns), blocked: Vec::new() }
    }

    /// As [`Board::of_queens`], but a row may be [`OPEN`].
    pub(crate) fn of_some_queens(size: Size, columns: Vec<u32>) -> Self {
        let squares = columns.into_iter().zip(0..).map(|(col, row)| Square { row, col });
        let queens = squares.filter(|square| square.col != OPEN);
        Self::from_sorted(size, queens.map(|square| (square, Piece::Queen)).collect())
    }

    pub(crate) fn empty(size: Size) -> Self {
        Self::from_sorted(size, Vec::new())
    }

    /// The pieces must be in order, on different squares of the board.
    pub(crate) fn from_sorted(size: Size, pieces: Vec<(Square, Piece)>) -> Self {
        let has_its_queen = |row: u32| {
            let (square, piece) = pieces[row as usize];
            square.row == row && piece == Piece::Queen
        };
        if pieces.len() == size.rows() && (0..size.rows).all(has_its_queen) {
            return Self::of_queens(size, pieces.iter().map(|(square, _)| square.col).collect());
        }
        Self { size, layout: Layout::Scattered(pieces), blocked: Vec::new() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The same board, or an error if a size is expected and it has another.
    pub fn of_size(self, expected: Option<Size>) -> Result<Self> {
        if let Some(size) = expected.filter(|&size| size != self.size) {
            invalid!("the board is {}, not {size}; leave the size out, or mend it", self.size);
        }
        Ok(self)
    }

    /// The pieces, in reading order.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (Square, Piece)> + Clone + '_ {
        let len = match &self.layout {
            Layout::Columns(columns) => columns.len(),
            Layout::Scattered(pieces) => pieces.len(),
        };
        (0..len).map(|index| match &self.layout {
            Layout::Columns(columns) => (Square::new(index as u32, columns[index]), Piece::Queen),
            Layout::Scattered(pieces) => pieces[index],
        })
    }

    /// The squares that hold pieces, in reading order.
    pub fn occupied(&self) -> impl ExactSizeIterator<Item = Square> + Clone + '_ {
        self.pieces().map(|(square, _)| square)
    }

    /// How many pieces of each kind it has.
    pub(crate) fn tally(&self) -> Pieces {
        match &self.layout {
            Layout::Columns(columns) => Pieces::new(columns.len(), Piece::Queen),
            Layout::Scattered(pieces) => Pieces::tally(pieces.iter().map(|&(_, piece)| piece)),
        }
    }

    /// The piece on a square, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        match &self.layout {
            Layout::Columns(columns) => {
                let col = *columns.get(square.row as usize)?;
                (col == square.col).then_some(Piece::Queen)
            }
            Layout::Scattered(pieces) => {
                let index = pieces.binary_search_by_key(&square, |&(at, _)| at).ok()?;
                Some(pieces[index].1)
            }
        }
    }

    /// The squares that may take no piece, in reading order. They stop no attack.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether this square may take no piece.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// Each row's column, if the pieces are exactly one queen in every row.
    pub fn columns(&self) -> Option<&[u32]> {
        match &self.layout {
            Layout::Columns(columns) => Some(columns),
            Layout::Scattered(_) => None,
        }
    }

    /// The inverse of [`Board::of_some_queens`]. No row may have two pieces.
    pub(crate) fn column_of_each_row(&self) -> Cow<'_, [u32]> {
        if let Some(columns) = self.columns() {
            return columns.into();
        }
        let mut columns = vec![OPEN; self.size.rows()];
        for Square { row, col } in self.occupied() {
            columns[row as usize] = col;
        }
        columns.into()
    }

    /// Whether it has neither pieces nor blocked squares.
    pub(crate) fn is_bare(&self) -> bool {
        self.pieces().len() == 0 && self.blocked.is_empty()
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size.cmp(&other.size))
            .then_with(|| self.pieces().cmp(other.pieces()))
            .then_with(|| self.blocked.cmp(&other.blocked))
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
