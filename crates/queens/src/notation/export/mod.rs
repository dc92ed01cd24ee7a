//! Writes a problem for other people's solvers, so that they can confirm a verdict.
//!
//! It shares nothing with this crate's own solvers, but for which line a square is on.

mod cnf;
mod minizinc;

use std::io::{BufWriter, Write};

use strum::{Display, VariantArray, VariantNames};

use crate::error::parsed_by_name;
use crate::{Piece, Problem, Result, Work, invalid, too_large};

/// This many make about 340 MB of clauses.
const MAX_SQUARES: u64 = 1000 * 1000;

/// A language that solvers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum SolverFormat {
    /// DIMACS, for SAT solvers. Variable `r × columns + c + 1` is a queen on row r, column c, and
    /// any others follow.
    Cnf,
    /// A MiniZinc model, which prints its solutions as grids.
    Minizinc,
}

parsed_by_name!(SolverFormat, "a solver's format");

impl Problem {
    /// Writes the problem so that each of its solutions is exactly one of the solver's. A
    /// [`Reader`](crate::Reader) reads the solver's output back.
    ///
    /// It serves any number of queens on any board of up to 1,000,000 squares, and no other pieces.
    ///
    /// ```
    /// use queens::{Problem, SolverFormat, Work};
    ///
    /// let mut text = Vec::new();
    /// Problem::queens(4)?.export(SolverFormat::Cnf, &mut text, &Work::new())?;
    /// assert!(String::from_utf8_lossy(&text).contains("p cnf 16 84"));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn export(&self, format: SolverFormat, out: impl Write, work: &Work) -> Result<()> {
        let mut kinds = self.pieces.kinds().chain(self.board.tally().kinds());
        if let Some((piece, _)) = kinds.find(|&(piece, _)| piece != Piece::Queen) {
            invalid!("only queens can be exported, not {}s; leave them out", piece.name());
        }
        if self.up_to_symmetry {
            invalid!("a solver knows nothing of classes; leave out"; UpToSymmetry);
        }
        let area = self.size().area();
        if area > MAX_SQUARES {
            too_large!("exporting is limited to {MAX_SQUARES} squares, and the board has {area}");
        }
        let mut out = BufWriter::new(out);
        match format {
            SolverFormat::Cnf => cnf::write(self, &mut out, work)?,
            SolverFormat::Minizinc => minizinc::write(self, &mut out)?,
        }
        Ok(out.flush()?)
    }
}
