//! A problem as clauses, in DIMACS. A clause holds if any of its literals does, and a negative
//! literal says that its variable is false.

use std::io::Write;

use crate::board::Line;
use crate::work::StepCounter;
use crate::{Problem, Result, Square, Work};

/// A clause for each pair of squares is the easiest to check by eye. On longer lines there would be
/// too many.
const LONGEST_PAIRWISE: usize = 64;

pub fn write(problem: &Problem, out: &mut impl Write, work: &Work) -> Result<()> {
    // The header counts the clauses, so they are made twice rather than kept.
    let mut counter = StepCounter::new(work);
    let mut clauses = 0u64;
    let variables = encode(problem, &mut |_| {
        clauses += 1;
        counter.step()
    })?;
    let size = problem.size();
    writeln!(out, "c Queens: {}. Board: {size}.", problem.pieces.total())?;
    writeln!(out, "c Variable r * {} + c + 1 is a queen on row r, column c, from 0.", size.cols)?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    encode(problem, &mut |literals| {
        literals.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")?;
        counter.step()
    })?;
    Ok(())
}

/// Hands over every clause, and returns the number of variables.
fn encode(problem: &Problem, clause: &mut dyn FnMut(&[i64]) -> Result<()>) -> Result<i64> {
    let size = problem.size();
    let variable = |at: Square| i64::from(at.row * size.cols + at.col + 1);
    let mut encoder = Encoder { clause, variables: size.area() as i64 };
    for given in problem.board.occupied() {
        encoder.add(&[variable(given)])?;
    }
    for &blocked in problem.board.blocked() {
        encoder.add(&[-variable(blocked)])?;
    }
    let queens = problem.pieces.total();
    for family in Line::ALL {
        let mut lines = vec![Vec::new(); problem.geometry.lines(family)];
        for square in size.squares() {
            lines[problem.geometry.line(family, square)].push(variable(square));
        }
        let needs_every_line = matches!(family, Line::Row | Line::Column) && queens == lines.len();
        for line in &lines {
            if needs_every_line {
                encoder.add(line)?;
            }
            encoder.at_most_one(line)?;
        }
        if family == Line::Row && queens != size.rows() && queens != size.cols() {
            encoder.exactly(queens, &lines)?;
        }
    }
    Ok(encoder.variables)
}

/// Each new variable follows from the squares, so that a solver which counts models counts boards.
struct Encoder<'a> {
    clause: &'a mut dyn FnMut(&[i64]) -> Result<()>,
    variables: i64,
}

impl Encoder<'_> {
    fn add(&mut self, literals: &[i64]) -> Result<()> {
        (self.clause)(literals)
    }

    /// A new variable that is true just when some of these are.
    fn any_of(&mut self, literals: &[i64]) -> Result<i64> {
        self.variables += 1;
        let any = self.variables;
        for literal in literals {
            self.add(&[-literal, any])?;
        }
        self.add(&[&[-any], literals].concat())?;
        Ok(any)
    }

    fn at_most_one(&mut self, line: &[i64]) -> Result<()> {
        if line.len() <= LONGEST_PAIRWISE {
            for (index, square) in line.iter().enumerate() {
                line[..index].iter().try_for_each(|earlier| self.add(&[-earlier, -square]))?;
            }
            return Ok(());
        }
        let mut any_earlier = line[0];
        for &square in &line[1..] {
            self.add(&[-any_earlier, -square])?;
            any_earlier = self.any_of(&[any_earlier, square])?;
        }
        Ok(())
    }

    /// Exactly so many of the rows have a queen. This is Carsten Sinz's sequential counter (2005).
    fn exactly(&mut self, queens: usize, rows: &[Vec<i64>]) -> Result<()> {
        let never = self.any_of(&[])?;
        // At index k: whether at least k of the rows so far have a queen.
        let mut at_least = vec![-never];
        for row in rows {
            let has_queen = self.any_of(row)?;
            if at_least.len() < queens + 2 {
                at_least.push(never);
            }
            for k in (1..at_least.len()).rev() {
                let is_kth = -self.any_of(&[-has_queen, -at_least[k - 1]])?;
                at_least[k] = self.any_of(&[at_least[k], is_kth])?;
            }
        }
        let reaches = |k: usize| at_least.get(k).copied().unwrap_or(never);
        self.add(&[reaches(queens)])?;
        self.add(&[-reaches(queens + 1)])
    }
}
