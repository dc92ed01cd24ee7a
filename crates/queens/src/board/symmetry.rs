//! The turns and mirrors of a board.

use super::{Board, Piece, Size, Square};

/// A turn or mirror of the board: an optional swap of rows with columns, then an optional flip of
/// each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    swap: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { swap: false, flip_rows: false, flip_cols: false };
    pub const LEFT_TO_RIGHT: Self = Self { flip_cols: true, ..Self::IDENTITY };
    pub const TOP_TO_BOTTOM: Self = Self { flip_rows: true, ..Self::IDENTITY };
    /// How many a square has.
    pub const OF_A_SQUARE: usize = 8;

    /// Those that keep a board's shape, the identity first: eight for a square, else four.
    pub fn of_shape(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.is_square() { Self::OF_A_SQUARE } else { 4 };
        (0..count).map(|bits| Self {
            swap: bits & 4 != 0,
            flip_rows: bits & 2 != 0,
            flip_cols: bits & 1 != 0,
        })
    }

    /// Those that map a board, with its pieces and blocked squares, to itself. The identity comes
    /// first.
    pub fn keeping(board: &Board) -> Vec<Self> {
        let size = board.size();
        Self::of_shape(size).filter(|symmetry| symmetry.keeps(board)).collect()
    }

    pub fn keeps(self, board: &Board) -> bool {
        let moved = |square| self.apply(square, board.size());
        board.pieces().all(|(square, piece)| board.piece_at(moved(square)) == Some(piece))
            && board.blocked().iter().all(|&square| board.is_blocked(moved(square)))
    }

    /// Each of the three steps is a mirror, and two mirrors make a turn.
    pub fn is_mirror(self) -> bool {
        self.swap ^ self.flip_rows ^ self.flip_cols
    }

    pub fn apply(self, Square { row, col }: Square, size: Size) -> Square {
        let (row, col) = if self.swap { (col, row) } else { (row, col) };
        Square {
            row: if self.flip_rows { size.rows - 1 - row } else { row },
            col: if self.flip_cols { size.cols - 1 - col } else { col },
        }
    }

    /// The squares that `start` visits when this is applied again and again.
    pub fn orbit(self, start: Square, size: Size) -> Vec<Square> {
        let next = |&square: &Square| Some(self.apply(square, size)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).collect()
    }

    /// A board's pieces with rows and columns swapped, even if that changes its shape.
    pub fn transposed(board: &Board) -> Board {
        let Size { rows, cols } = board.size();
        let swap = Self { swap: true, ..Self::IDENTITY };
        let mut pieces: Vec<_> = swap.moved_pieces(board).collect();
        pieces.sort_unstable();
        Board::from_sorted(Size { rows: cols, cols: rows }, pieces)
    }

    /// Where a board's pieces go. Its blocked squares are left out.
    pub fn image(self, board: &Board) -> Board {
        let mut pieces: Vec<_> = self.moved_pieces(board).collect();
        pieces.sort_unstable();
        Board::from_sorted(board.size(), pieces)
    }

    /// Whether a board's image sorts before the board itself.
    pub fn lessens(self, board: &Board) -> bool {
        // The first piece nearly always settles it, and finding that needs no sorting.
        let by_first_piece = self.moved_pieces(board).min().cmp(&board.pieces().next());
        let by_all_pieces = || self.image(board).pieces().cmp(board.pieces());
        by_first_piece.then_with(by_all_pieces).is_lt()
    }

    fn moved_pieces(self, board: &Board) -> impl Iterator<Item = (Square, Piece)> {
        board.pieces().map(move |(square, piece)| (self.apply(square, board.size()), piece))
    }
}

impl Board {
    /// The least of its images under a group whose first member is the identity. That one stands
    /// for its class.
    pub(crate) fn least_under(self, group: &[Symmetry]) -> Self {
        let lessening = group[1..].iter().filter(|symmetry| symmetry.lessens(&self));
        lessening.map(|symmetry| symmetry.image(&self)).min().unwrap_or(self)
    }

    /// Its pieces under one of a square's eight turns and mirrors. Number 0 changes nothing, and
    /// those from 4 on swap rows with columns.
    #[doc(hidden)]
    pub fn image(&self, number: usize) -> Board {
        Symmetry::of_shape(self.size()).nth(number).unwrap_or(Symmetry::IDENTITY).image(self)
    }

    /// Every different board that turning and mirroring its pieces gives, in order. Blocked squares
    /// are left out.
    ///
    /// ```
    /// let board = queens::Board::from_columns(vec![2, 0, 3, 1])?;
    /// assert_eq!(board.symmetry_class().len(), 2);
    /// assert_eq!(board.symmetry_class()[0].columns(), Some(&[1, 3, 0, 2][..]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn symmetry_class(&self) -> Vec<Board> {
        let image = |symmetry: Symmetry| symmetry.image(self);
        let mut class: Vec<_> = Symmetry::of_shape(self.size()).map(image).collect();
        class.sort();
        class.dedup();
        class
    }
}
