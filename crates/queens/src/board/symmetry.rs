use super::{Board, Piece, Size, Square};

/// A turn or mirror of the board: an optional swap of rows with columns, then an optional flip of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    swap: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { swap: false, flip_rows: false, flip_cols: false };

    /// Those that keep a board's shape, the identity first: eight for a square, else four.
    pub fn of_shape(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.is_square() { 8 } else { 4 };
        (0..count).map(|bits| Self { swap: bits & 4 != 0, flip_rows: bits & 2 != 0, flip_cols: bits & 1 != 0 })
    }

    /// Those that map a board, with its pieces and blocked squares, to itself. The identity comes first.
    pub fn keeping(board: &Board) -> Vec<Self> {
        let size = board.size();
        let keeps = |symmetry: &Self| {
            board.pieces().all(|(square, piece)| board.piece_at(symmetry.apply(square, size)) == Some(piece))
                && board.blocked().iter().all(|&square| board.is_blocked(symmetry.apply(square, size)))
        };
        Self::of_shape(size).filter(keeps).collect()
    }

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
        std::iter::successors(Some(start), |&at| Some(self.apply(at, size)).filter(|&next| next != start)).collect()
    }

    /// Where a board's pieces go, in reading order.
    pub fn image(self, board: &Board) -> Vec<(Square, Piece)> {
        let mut pieces: Vec<_> =
            board.pieces().map(|(square, piece)| (self.apply(square, board.size()), piece)).collect();
        pieces.sort_unstable();
        pieces
    }

    /// Whether a board's image sorts before the board itself.
    pub fn lessens(self, board: &Board) -> bool {
        // The first piece nearly always settles it, and finding that needs no sorting.
        let first = board.pieces().map(|(square, piece)| (self.apply(square, board.size()), piece)).min();
        let order = first.cmp(&board.pieces().next()).then_with(|| self.image(board).into_iter().cmp(board.pieces()));
        order.is_lt()
    }
}

impl Board {
    /// Every different board that turning and mirroring its pieces gives, in order. Blocked squares are left out.
    ///
    /// ```
    /// let board = queens::Board::from_columns(vec![2, 0, 3, 1])?;
    /// assert_eq!(board.symmetry_class().len(), 2);
    /// assert_eq!(board.symmetry_class()[0].columns(), Some(&[1, 3, 0, 2][..]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn symmetry_class(&self) -> Vec<Board> {
        let image = |symmetry: Symmetry| Self::from_sorted(self.size(), symmetry.image(self));
        let mut class: Vec<_> = Symmetry::of_shape(self.size()).map(image).collect();
        class.sort();
        class.dedup();
        class
    }
}
