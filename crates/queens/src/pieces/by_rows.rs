//! Pieces that each take a row and a column, with one in every row: amazons, the torus, queens on a rectangle.

use super::packing::Occupancy;
use crate::board::{Line, Symmetry};
use crate::random::Random;
use crate::search::fewest::{Fewest, MAX_LINES, Step};
use crate::{Board, Piece, Problem, Result, Square, Work};

#[derive(Clone)]
pub struct ByRows {
    problem: Problem,
    piece: Piece,
    /// The open lines along the shorter side, and along the longer.
    rows: Vec<u32>,
    cols: Vec<u32>,
}

impl ByRows {
    pub fn new(problem: &Problem) -> Option<Self> {
        let (size, piece) = (problem.size(), problem.pieces.only_kind()?);
        let (short, long) = (size.rows.min(size.cols), size.rows.max(size.cols));
        if !piece.lines().contains(&Line::Row) || problem.pieces.total() != short as usize || long as usize > MAX_LINES
        {
            return None;
        }
        let mut this = Self { problem: problem.clone(), piece, rows: (0..short).collect(), cols: (0..long).collect() };
        for (given, _) in problem.board.pieces() {
            let given = this.square(given.row, given.col);
            this.rows.retain(|&row| row != given.row);
            this.cols.retain(|&col| col != given.col);
        }
        this.rows.sort_by_key(|&row| (2 * row + 1).abs_diff(short));
        this.cols.sort_by_key(|&col| (2 * col + 1).abs_diff(long));
        Some(this)
    }

    /// A tall board is searched lying on its side.
    fn square(&self, row: u32, col: u32) -> Square {
        let size = self.problem.size();
        if size.rows > size.cols { Square::new(col, row) } else { Square::new(row, col) }
    }

    /// The search, with the first open row kept to some columns.
    pub fn search(&self, first_row: impl Fn(u32) -> bool) -> Fewest {
        let Self { problem, piece, rows, cols } = self;
        let mask = |row: usize, is_in: &dyn Fn(Square, u32) -> bool| -> u128 {
            cols.iter()
                .zip(0..)
                .filter(|&(&col, _)| is_in(self.square(rows[row], col), col))
                .map(|(_, at)| 1 << at)
                .sum()
        };
        let occupancy = Occupancy::new(problem);
        let free_in =
            |row| mask(row, &|at, col| occupancy.allows(&problem.board, at, *piece) && (row > 0 || first_row(col)));
        // For each family and line, its squares in each row.
        let on_line = Line::ALL.map(|family| {
            let rows_of = |line| {
                (0..rows.len()).map(|row| mask(row, &|at, _| problem.geometry.line(family, at) == line)).collect()
            };
            (0..problem.geometry.lines(family)).map(rows_of).collect::<Vec<Vec<u128>>>()
        });
        let attacked = |row: usize, col: usize, other: usize| {
            let from = self.square(rows[row], cols[col]);
            let slides = piece.lines().iter().map(|&it| on_line[it as usize][problem.geometry.line(it, from)][other]);
            let leaps = problem.geometry.leaps(*piece, from).map(|to| self.square(to.row, to.col));
            let leaps =
                leaps.filter(|to| to.row == rows[other]).filter_map(|to| cols.iter().position(|&it| it == to.col));
            slides.chain(leaps.map(|at| 1 << at)).fold(0, |all, some| all | some)
        };
        Fewest::new(&(0..rows.len()).map(free_in).collect::<Vec<_>>(), cols.len(), &attacked)
    }

    pub fn board(&self, search: &Fewest) -> Board {
        let added =
            self.rows.iter().zip(search.choices()).map(|(&row, at)| (self.square(row, self.cols[at]), self.piece));
        self.problem.completed(added)
    }

    /// With many columns to spare the last rows have many choices, which the bitboard search counts at a stroke.
    pub fn suits_counting(&self) -> bool {
        self.cols.len() <= self.rows.len() + 2
    }

    /// Searches that together cover every solution, each with the number that one of its own stands for.
    pub fn shares(&self) -> Vec<(Fewest, u128)> {
        let (size, last) = (self.problem.size(), self.problem.size().rows.max(self.problem.size().cols) - 1);
        let mirrors = |it: &Symmetry| it.is_mirror() && it.apply(self.square(0, 0), size) == self.square(0, last);
        if self.problem.geometry.is_torus() && self.problem.board.is_bare() {
            vec![(self.search(|col| col == 0), u128::from(last) + 1)]
        } else if !self.rows.is_empty() && last > 0 && Symmetry::keeping(&self.problem.board).iter().any(mirrors) {
            vec![(self.search(|col| 2 * col < last), 2), (self.search(|col| 2 * col == last), 1)]
        } else {
            vec![(self.search(|_| true), 1)]
        }
    }

    /// An unlucky start can cost far more than a fresh one, so it restarts with the lines shuffled and more patience.
    pub fn solve(mut self, random: &mut Random, work: &Work) -> Result<Option<Board>> {
        let mut patience = 1 << 16;
        loop {
            random.shuffle(&mut self.rows);
            random.shuffle(&mut self.cols);
            let mut search = self.search(|_| true);
            match search.next(&mut { patience }, work)? {
                Step::Found => return Ok(Some(self.board(&search))),
                Step::Exhausted => return Ok(None),
                Step::OutOfBudget => patience += patience / 2,
            }
        }
    }
}
