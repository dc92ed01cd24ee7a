//! Pieces that each take a row and a column, with one in every row: amazons, the torus, queens on a
//! rectangle. They can use the search that completes n queens.
//!
//! A tall board is searched lying on its side, so here a row is a line along the longer side.

use super::occupancy::Occupancy;
use crate::bits::wide_word;
use crate::board::{Line, Symmetry};
use crate::random::Random;
use crate::search::fewest_first::{FewestFirst, MAX_LINES, Stop};
use crate::search::position::OpenLines;
use crate::work::StepCounter;
use crate::{Board, Piece, Problem, Result, Size, Square, Work};

/// The nodes before the first restart. This decides which solution a seed gives, so it may not
/// change.
const FIRST_PATIENCE: u64 = 1 << 16;

pub struct ByRows {
    problem: Problem,
    piece: Piece,
    open: OpenLines,
}

impl ByRows {
    /// None if the problem is not of this kind.
    pub fn new(problem: &Problem) -> Option<Self> {
        let piece = problem.pieces.only_kind()?;
        let size = problem.size();
        let lying = Size { rows: size.shorter_side(), cols: size.longer_side() };
        let fills_rows = piece.slides_along(Line::Row) && problem.pieces.total() == lying.rows();
        if !fills_rows || lying.cols() > MAX_LINES {
            return None;
        }
        let mut open =
            OpenLines { rows: (0..lying.rows).collect(), cols: (0..lying.cols).collect() };
        for given in problem.board.occupied().map(|square| turned(square, size)) {
            open.rows.retain(|&row| row != given.row);
            open.cols.retain(|&col| col != given.col);
        }
        Some(Self { problem: problem.clone(), piece, open: open.centre_first(lying) })
    }

    /// How many more open columns there are than open rows.
    pub fn spare_columns(&self) -> usize {
        self.open.cols.len() - self.open.rows.len()
    }

    /// The square of the board at these indices into the open lines.
    fn square(&self, row: usize, col: usize) -> Square {
        turned(Square::new(self.open.rows[row], self.open.cols[col]), self.problem.size())
    }

    pub fn search(&self) -> FewestFirst {
        self.search_with_first_row(|_| true)
    }

    /// The search, with the first open row kept to some columns.
    fn search_with_first_row(&self, allows_column: impl Fn(u32) -> bool) -> FewestFirst {
        let OpenLines { rows, cols } = &self.open;
        let geometry = self.problem.geometry;
        let occupancy = Occupancy::new(&self.problem);
        let free_in = |row: usize| {
            let offered = (0..cols.len()).filter(|&col| row > 0 || allows_column(cols[col]));
            wide_word(offered.filter(|&col| occupancy.allows(self.square(row, col), self.piece)))
        };
        let on_line = Line::ALL.map(|family| self.squares_by_line(family));
        let attacked = |row: usize, col: usize, other_row: usize| {
            let from = self.square(row, col);
            let leaps = geometry.leaps(self.piece, from).map(|to| turned(to, geometry.size));
            let leaps = leaps.filter(|to| to.row == rows[other_row]);
            let mut attacked =
                wide_word(leaps.filter_map(|to| cols.iter().position(|&it| it == to.col)));
            for &family in self.piece.lines() {
                attacked |= on_line[family as usize][geometry.line(family, from)][other_row];
            }
            attacked
        };
        let free: Vec<_> = (0..rows.len()).map(free_in).collect();
        FewestFirst::new(&free, cols.len(), &attacked)
    }

    /// For each line of a family, and each open row, the open columns where the two meet.
    fn squares_by_line(&self, family: Line) -> Vec<Vec<u128>> {
        let geometry = self.problem.geometry;
        let mut by_line = vec![vec![0; self.open.rows.len()]; geometry.lines(family)];
        for (row, col) in (0..self.open.rows.len()).flat_map(|row| self.across(row)) {
            by_line[geometry.line(family, self.square(row, col))][row] |= 1 << col;
        }
        by_line
    }

    fn across(&self, row: usize) -> impl Iterator<Item = (usize, usize)> {
        (0..self.open.cols.len()).map(move |col| (row, col))
    }

    /// The solution that a search has just found.
    pub fn board(&self, search: &FewestFirst) -> Board {
        let squares = search.choices().enumerate().map(|(row, col)| self.square(row, col));
        self.problem.completed(squares.map(|square| (square, self.piece)))
    }

    /// Searches that together cover every solution, each with the number that one of its own
    /// stands for.
    pub fn weighted_searches(&self) -> Vec<(FewestFirst, u128)> {
        let Problem { board, geometry, .. } = &self.problem;
        let size = board.size();
        let last_col = size.longer_side() - 1;
        let mirror =
            if size.rows > size.cols { Symmetry::TOP_TO_BOTTOM } else { Symmetry::LEFT_TO_RIGHT };
        if geometry.is_torus() && board.is_bare() {
            // Shifting a solution sideways takes its first piece to each column once.
            vec![(self.search_with_first_row(|col| col == 0), size.longer_side().into())]
        } else if !self.open.rows.is_empty() && last_col > 0 && mirror.keeps(board) {
            let left_half = self.search_with_first_row(|col| 2 * col < last_col);
            let middle = self.search_with_first_row(|col| 2 * col == last_col);
            vec![(left_half, 2), (middle, 1)]
        } else {
            vec![(self.search(), 1)]
        }
    }

    /// An unlucky start can cost far more than a fresh one, so it restarts with the lines shuffled
    /// and more patience.
    pub fn solve(mut self, random: &mut Random, work: &Work) -> Result<Option<Board>> {
        let mut patience = FIRST_PATIENCE;
        let mut counter = StepCounter::new(work);
        loop {
            random.shuffle(&mut self.open.rows, &mut counter)?;
            random.shuffle(&mut self.open.cols, &mut counter)?;
            let mut search = self.search();
            let mut budget = patience;
            match search.next_within(&mut budget, work)? {
                Stop::Found => return Ok(Some(self.board(&search))),
                Stop::Exhausted => return Ok(None),
                Stop::OutOfBudget => patience += patience / 2,
            }
        }
    }
}

/// Lays a tall board on its side, or stands it up again.
fn turned(square: Square, size: Size) -> Square {
    if size.rows > size.cols { Square::new(square.col, square.row) } else { square }
}
