//! A square board of any size with some queens on it, none attacking another.

use crate::bits::BitSet;
use crate::work::Pulse;
use crate::{Board, Piece, Result, Size, Square};

/// The column of a row that has no queen.
pub const OPEN: u32 = u32::MAX;

#[derive(Clone)]
pub struct Position {
    pub columns: Vec<u32>,
    sums: BitSet,
    differences: BitSet,
    /// Sorted.
    blocked: Vec<Square>,
}

/// The rows and the columns that have no queen. They are all that is left of the problem.
#[derive(Clone)]
pub struct Open {
    pub rows: Vec<u32>,
    pub cols: Vec<u32>,
}

impl Open {
    /// Central squares attack most, so a search that prefers them has a smaller tree.
    pub fn centre_first(mut self, n: u32) -> Self {
        for lines in [&mut self.rows, &mut self.cols] {
            lines.sort_by_key(|&line| (2 * line + 1).abs_diff(n));
        }
        self
    }
}

impl Position {
    /// The board's pieces must be queens that do not attack each other. A rectangle becomes part of a square.
    pub fn new(board: &Board) -> Self {
        let n = board.size().rows().max(board.size().cols());
        let (sums, differences) = (BitSet::new(2 * n), BitSet::new(2 * n));
        let mut position = Self { columns: vec![OPEN; n], sums, differences, blocked: board.blocked().to_vec() };
        board.pieces().for_each(|(square, _)| position.place(square.row, square.col));
        position
    }

    pub fn n(&self) -> u32 {
        self.columns.len() as u32
    }

    pub fn size(&self) -> Size {
        Size { rows: self.n(), cols: self.n() }
    }

    /// Whether a square is neither blocked nor on a queen's diagonal.
    #[inline]
    pub fn is_free(&self, row: u32, col: u32) -> bool {
        !(self.sums.contains((row + col) as usize) | self.differences.contains((row + self.n() - col) as usize))
            && self.blocked.binary_search(&Square { row, col }).is_err()
    }

    #[inline]
    fn toggle_diagonals(&mut self, row: u32, col: u32) {
        self.sums.toggle((row + col) as usize);
        self.differences.toggle((row + self.n() - col) as usize);
    }

    #[inline]
    pub fn place(&mut self, row: u32, col: u32) {
        self.columns[row as usize] = col;
        self.toggle_diagonals(row, col);
    }

    /// Takes up a row's queen, and returns her column.
    #[inline]
    pub fn lift(&mut self, row: u32) -> u32 {
        let col = std::mem::replace(&mut self.columns[row as usize], OPEN);
        self.toggle_diagonals(row, col);
        col
    }

    /// The same position with one more square blocked.
    pub fn without(&self, square: Square) -> Self {
        let mut position = self.clone();
        position.blocked.insert(self.blocked.partition_point(|&blocked| blocked < square), square);
        position
    }

    pub fn open(&self) -> Open {
        let mut taken = BitSet::new(self.columns.len());
        self.columns.iter().filter(|&&col| col != OPEN).for_each(|&col| taken.toggle(col as usize));
        Open {
            rows: (0..self.n()).filter(|&row| self.columns[row as usize] == OPEN).collect(),
            cols: (0..self.n()).filter(|&col| !taken.contains(col as usize)).collect(),
        }
    }

    /// The columns of the whole board, given for each open row an index into the open columns.
    pub fn filled(&self, open: &Open, choices: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut columns = self.columns.clone();
        open.rows.iter().zip(choices).for_each(|(&row, choice)| columns[row as usize] = open.cols[choice]);
        columns
    }

    /// Whether a solution of the empty board keeps these queens and avoids these blocked squares.
    pub fn admits(&self, solution: &[u32]) -> bool {
        self.columns.iter().zip(solution).all(|(&given, &col)| given == OPEN || given == col)
            && self.blocked.iter().all(|square| solution[square.row as usize] != square.col)
    }

    /// Names an open row or column that has no free square.
    pub fn dead_line(&self, open: &Open, pulse: &mut Pulse) -> Result<Option<String>> {
        // Free squares tend to lie together, so a long stride finds one sooner. Being prime, it visits them all.
        const STRIDE: usize = 2_654_435_761;
        let len = open.rows.len();
        let mut has_free = |is_free: &dyn Fn(usize) -> bool, start: usize| -> Result<bool> {
            for step in start..start + len {
                pulse.step()?;
                if is_free((step as u64 * STRIDE as u64 % len as u64) as usize) {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        for (index, (&row, &col)) in open.rows.iter().zip(&open.cols).enumerate() {
            if !has_free(&|at| self.is_free(row, open.cols[at]), index)? {
                return Ok(Some(format!("row {row} (rank {}) has no free square", self.n() - row)));
            }
            if !has_free(&|at| self.is_free(open.rows[at], col), index)? {
                return Ok(Some(format!("column {col} (file {}) has no free square", crate::board::column_name(col))));
            }
        }
        Ok(None)
    }
}

/// The queens of the rows that are not open.
pub fn board_of(size: Size, columns: Vec<u32>) -> Board {
    let queens = columns.into_iter().zip(0..).filter(|&(col, _)| col != OPEN);
    Board::from_sorted(size, queens.map(|(col, row)| (Square { row, col }, Piece::Queen)).collect())
}
