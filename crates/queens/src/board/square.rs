//! A place on a board.

/// A square. Row 0 is the top row and column 0 the left one. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub col: u32,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }
}
