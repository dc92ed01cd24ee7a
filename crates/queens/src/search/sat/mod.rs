//! Completion as satisfiability: a variable for each free square.
//!
//! A SAT solver's learnt clauses win where a board is too tight for repair and too large for plain
//! search. Variables count from 1, and a negative literal says that its variable is false.

#[cfg(not(feature = "cadical"))]
mod batsat;
#[cfg(feature = "cadical")]
mod cadical;

use std::collections::BTreeMap;

#[cfg(not(feature = "cadical"))]
use self::batsat::BatSat as Solver;
#[cfg(feature = "cadical")]
use self::cadical::Cadical as Solver;
use super::position::{OpenLines, Position};
use crate::machine::memory;
use crate::work::StepCounter;
use crate::{Result, Work};

/// The most free squares that are encoded.
pub const MAX_SQUARES: usize = 500_000;
const BYTES_PER_SQUARE: f64 = 3000.0;
/// Longer lines are cut into groups, so that their clauses grow in proportion to their length.
const MAX_PAIRWISE: usize = 24;
const GROUP_LEN: usize = 4;

pub struct Clauses {
    solver: Solver,
    /// For each square's variable, the index of its column among the open ones.
    columns: Vec<usize>,
    last_variable: i32,
}

impl Clauses {
    /// None if too many squares are free.
    pub fn new(position: &Position, open: &OpenLines, work: &Work) -> Result<Option<Self>> {
        let mut columns = Vec::new();
        let mut on_line = BTreeMap::<_, Vec<i32>>::new();
        let mut counter = StepCounter::new(work);
        for &row in &open.rows {
            for (index, &col) in open.cols.iter().enumerate() {
                counter.step()?;
                if position.is_free(row, col) {
                    columns.push(index);
                    for line in lines_through(row, col) {
                        on_line.entry(line).or_default().push(columns.len() as i32);
                    }
                }
                if columns.len() > MAX_SQUARES {
                    return Ok(None);
                }
            }
        }

        memory::require(BYTES_PER_SQUARE * columns.len() as f64, "the SAT solver")?;
        let solver = Solver::new(work);
        let mut clauses = Self { solver, last_variable: columns.len() as i32, columns };
        for (family, lines) in [&open.rows, &open.cols].into_iter().enumerate() {
            for &line in lines {
                let at_least_one = on_line.get(&(family, line));
                clauses.solver.add_clause(at_least_one.map_or(&[], Vec::as_slice));
            }
        }
        for squares in on_line.into_values() {
            work.check()?;
            clauses.at_most_one(squares);
        }
        Ok(Some(clauses))
    }

    fn at_most_one(&mut self, mut literals: Vec<i32>) {
        while literals.len() > MAX_PAIRWISE {
            literals = literals.chunks(GROUP_LEN).map(|group| self.one_of(group)).collect();
        }
        for (index, &first) in literals.iter().enumerate() {
            for &second in &literals[..index] {
                self.solver.add_clause(&[-first, -second]);
            }
        }
    }

    /// Allows at most one of a group, and gives a new variable that is true if any of them is.
    fn one_of(&mut self, group: &[i32]) -> i32 {
        self.last_variable += 1;
        let any = self.last_variable;
        self.at_most_one([group, &[-any]].concat());
        any
    }

    /// Whether there is a solution, or None if that takes more conflicts. What was learnt is kept
    /// for the next call.
    pub fn solve(&mut self, conflicts: u64, work: &Work) -> Result<Option<bool>> {
        let verdict = self.solver.solve(conflicts);
        if verdict.is_none() {
            work.check()?;
        }
        Ok(verdict)
    }

    /// For each open row, the index of its column in the solution just found.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        let squares = self.columns.iter().zip(1..);
        squares.filter(|&(_, variable)| self.solver.is_true(variable)).map(|(&index, _)| index)
    }
}

/// Each line as its family and its number. This order is that of the clauses, which decides the
/// solution that a seed gives.
fn lines_through(row: u32, col: u32) -> impl Iterator<Item = (usize, u32)> {
    [row, col, row + col, row.wrapping_sub(col)].into_iter().enumerate()
}
