//! `queens export`.

use clap::Args;
use queens::{Result, SolverFormat};

use crate::answer::Answer;
use crate::names::one_of;
use crate::options::ProblemOptions;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
In cnf, variable r × columns + c + 1 is a queen on row r, column c. `check` reads a solver's output.

Examples:
  queens export 8 --place b4,d5 | cadical | queens check --size 8 --place b4,d5
  queens export --board puzzle.txt --format minizinc > puzzle.mzn")]
pub struct ExportCommand {
    /// DIMACS for a SAT solver, or a MiniZinc model
    #[arg(short, long, default_value = "cnf", value_parser = one_of::<SolverFormat>())]
    format: SolverFormat,

    #[command(flatten)]
    problem: ProblemOptions,
}

impl ExportCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let problem = self.problem.problem()?;
        problem.export(self.format, std::io::stdout().lock(), &session.work)?;
        Ok(Answer::Yes)
    }
}
