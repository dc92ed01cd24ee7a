//! A square board of any size with some queens on it, none attacking another.

use fixedbitset::FixedBitSet;

use crate::board::{OPEN, column_name};
use crate::machine::memory;
use crate::work::StepCounter;
use crate::{Board, Result, Size, Square};

#[derive(Clone)]
pub struct Position {
    /// Each row's column, or [`OPEN`].
    pub columns: Vec<u32>,
    /// The ╱ and the ╲ diagonals that hold a queen.
    sums: FixedBitSet,
    differences: FixedBitSet,
    /// Sorted.
    blocked: Vec<Square>,
}

/// The rows and the columns that have no queen. They are all that is left of the problem.
#[derive(Clone)]
pub struct OpenLines {
    pub rows: Vec<u32>,
    pub cols: Vec<u32>,
}

impl OpenLines {
    /// Central squares attack most, so a search that prefers them has a smaller tree.
    pub fn centre_first(mut self, size: Size) -> Self {
        self.rows.sort_by_key(|&row| (2 * row + 1).abs_diff(size.rows));
        self.cols.sort_by_key(|&col| (2 * col + 1).abs_diff(size.cols));
        self
    }
}

impl Position {
    /// Refuses a job that would hold so many lists with a number for every row. A position is a
    /// little over one, and its open lines are two.
    pub fn require_lists(size: Size, lists: f64) -> Result<()> {
        let bytes = lists * size_of::<u32>() as f64 * f64::from(size.longer_side());
        memory::require(bytes, "searching this board")
    }

    /// The board's pieces must be queens that do not attack each other. A rectangle becomes part of
    /// a square.
    pub fn new(board: &Board) -> Self {
        let n = board.size().longer_side() as usize;
        let mut position = Self {
            columns: vec![OPEN; n],
            sums: FixedBitSet::with_capacity(2 * n),
            differences: FixedBitSet::with_capacity(2 * n),
            blocked: board.blocked().to_vec(),
        };
        for queen in board.occupied() {
            position.place(queen.row, queen.col);
        }
        position
    }

    pub fn n(&self) -> u32 {
        self.columns.len() as u32
    }

    pub fn size(&self) -> Size {
        Size { rows: self.n(), cols: self.n() }
    }

    /// Adding n keeps the difference from going negative.
    #[inline]
    fn diagonals(&self, row: u32, col: u32) -> (usize, usize) {
        ((row + col) as usize, (row + self.n() - col) as usize)
    }

    /// Whether a square is neither blocked nor on a queen's diagonal.
    #[inline]
    pub fn is_free(&self, row: u32, col: u32) -> bool {
        let (sum, difference) = self.diagonals(row, col);
        // `|` rather than `||`, so that the two cache misses of a huge board overlap.
        let is_attacked = self.sums.contains(sum) | self.differences.contains(difference);
        !is_attacked && self.blocked.binary_search(&Square { row, col }).is_err()
    }

    #[inline]
    fn toggle_diagonals(&mut self, row: u32, col: u32) {
        let (sum, difference) = self.diagonals(row, col);
        self.sums.toggle(sum);
        self.differences.toggle(difference);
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

    pub fn is_open(&self, row: u32) -> bool {
        self.columns[row as usize] == OPEN
    }

    /// The same position with one more square blocked.
    pub fn without(&self, square: Square) -> Self {
        let mut position = self.clone();
        let place = self.blocked.partition_point(|&blocked| blocked < square);
        position.blocked.insert(place, square);
        position
    }

    pub fn open_lines(&self) -> OpenLines {
        let mut taken = FixedBitSet::with_capacity(self.columns.len());
        for &col in self.columns.iter().filter(|&&col| col != OPEN) {
            taken.insert(col as usize);
        }
        // Lists that grew by doubling could take twice the memory.
        let open = taken.count_zeroes(..);
        let mut lines =
            OpenLines { rows: Vec::with_capacity(open), cols: Vec::with_capacity(open) };
        lines.rows.extend((0..self.n()).filter(|&row| self.is_open(row)));
        lines.cols.extend(taken.zeroes().map(|col| col as u32));
        lines
    }

    /// The columns of the whole board, given for each open row an index into the open columns.
    pub fn filled(&self, open: &OpenLines, choices: impl Iterator<Item = usize>) -> Vec<u32> {
        let mut columns = self.columns.clone();
        for (&row, choice) in open.rows.iter().zip(choices) {
            columns[row as usize] = open.cols[choice];
        }
        columns
    }

    /// Whether a solution of the empty board keeps these queens and avoids these blocked squares.
    pub fn admits(&self, solution: &[u32]) -> bool {
        let is_kept = |(&given, &col): (&u32, &u32)| given == OPEN || given == col;
        let is_avoided = |square: &Square| solution[square.row as usize] != square.col;
        self.columns.iter().zip(solution).all(is_kept) && self.blocked.iter().all(is_avoided)
    }

    /// A queen takes at most three squares of any other row or column, and a block one.
    fn has_room_in_every_line(&self) -> bool {
        let queens = self.sums.count_ones(..);
        3 * queens + self.blocked.len() < self.columns.len()
    }

    /// Says which open row or column has no free square, if any.
    pub fn dead_line(&self, counter: &mut StepCounter) -> Result<Option<String>> {
        if self.has_room_in_every_line() {
            return Ok(None);
        }
        Self::require_lists(self.size(), 2.1)?;
        let OpenLines { rows, cols } = self.open_lines();
        for (index, (&row, &col)) in rows.iter().zip(&cols).enumerate() {
            if !any_of(&cols, index, counter, |col| self.is_free(row, col))? {
                let rank = self.n() - row;
                return Ok(Some(format!("row {row} (rank {rank}) has no free square")));
            }
            if !any_of(&rows, index, counter, |row| self.is_free(row, col))? {
                let file = column_name(col);
                return Ok(Some(format!("column {col} (file {file}) has no free square")));
            }
        }
        Ok(None)
    }
}

/// Whether any of the lines passes a test. They are tried in a scattered order.
fn any_of(
    lines: &[u32],
    start: usize,
    counter: &mut StepCounter,
    test: impl Fn(u32) -> bool,
) -> Result<bool> {
    // Free squares tend to lie together, so a long stride finds one sooner. Being prime, it visits
    // them all.
    const STRIDE: u64 = 2_654_435_761;
    for step in start..start + lines.len() {
        counter.step()?;
        let index = step as u64 * STRIDE % lines.len() as u64;
        if test(lines[index as usize]) {
            return Ok(true);
        }
    }
    Ok(false)
}
