//! Completion as satisfiability, for CaDiCaL: a variable for each free square.
//!
//! Its learnt clauses win where a board is too tight for repair and too large for plain search.

use std::collections::BTreeMap;

use cadical::{Callbacks, Solver};

use super::position::{Open, Position};
use crate::work::Pulse;
use crate::{Result, Work};

/// The most free squares that are encoded: about 1.5 GB.
pub const MAX_SQUARES: usize = 500_000;
/// Longer lines are cut into pieces, so that their clauses grow in proportion to their length.
const MAX_PAIRWISE: usize = 24;

struct Limits(Work);

impl Callbacks for Limits {
    fn terminate(&mut self) -> bool {
        self.0.check().is_err()
    }
}

pub struct Sat {
    solver: Solver<Limits>,
    /// For each variable from 1, the indices of its open row and column.
    squares: Vec<(usize, usize)>,
    variables: i32,
}

impl Sat {
    /// None if too many squares are free.
    pub fn new(position: &Position, open: &Open, work: &Work) -> Result<Option<Self>> {
        let (mut squares, mut lines, mut pulse) = (Vec::new(), BTreeMap::<_, Vec<i32>>::new(), Pulse::new(work));
        for (row_at, &row) in open.rows.iter().enumerate() {
            for (col_at, &col) in open.cols.iter().enumerate() {
                pulse.step()?;
                if position.is_free(row, col) {
                    squares.push((row_at, col_at));
                    for line in [row, col, row + col, row.wrapping_sub(col)].into_iter().enumerate() {
                        lines.entry(line).or_default().push(squares.len() as i32);
                    }
                }
            }
            if squares.len() > MAX_SQUARES {
                return Ok(None);
            }
        }
        let mut sat = Self { solver: Solver::new(), variables: squares.len() as i32, squares };
        sat.solver.set_callbacks(Some(Limits(work.clone())));
        for (family, open_lines) in [&open.rows, &open.cols].into_iter().enumerate() {
            for &line in open_lines {
                sat.solver.add_clause(lines.get(&(family, line)).into_iter().flatten().copied());
            }
        }
        for line in lines.into_values() {
            work.check()?;
            sat.at_most_one(line);
        }
        Ok(Some(sat))
    }

    fn at_most_one(&mut self, mut literals: Vec<i32>) {
        while literals.len() > MAX_PAIRWISE {
            // A new variable stands for "one of these four".
            let piece = |four: &[i32]| {
                self.variables += 1;
                self.at_most_one([four, &[-self.variables]].concat());
                self.variables
            };
            literals = literals.chunks(4).map(piece).collect();
        }
        for (index, &first) in literals.iter().enumerate() {
            literals[..index].iter().for_each(|&second| self.solver.add_clause([-first, -second]));
        }
    }

    /// Whether there is a solution, or None if that takes more conflicts. What was learnt is kept for the next call.
    pub fn solve(&mut self, conflicts: u64, work: &Work) -> Result<Option<bool>> {
        self.solver.set_limit("conflicts", conflicts.try_into().unwrap_or(i32::MAX)).expect("CaDiCaL has this limit");
        let verdict = self.solver.solve();
        if verdict.is_none() { work.check().map(|()| None) } else { Ok(verdict) }
    }

    /// For each open row, the index of its column in the solution just found.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        let chosen = self.squares.iter().zip(1..).filter(|&(_, variable)| self.solver.value(variable) == Some(true));
        chosen.map(|(&(_, col), _)| col)
    }
}
