//! A file for each command.

mod check;
mod compare;
mod convert;
mod count;
mod estimate;
#[cfg(feature = "gpu")]
pub mod gpu;
mod list;
mod puzzle;
mod run;
mod serve;
mod slurm;
mod solve;
pub mod trace;

use std::io::Write;

use clap::{CommandFactory, Subcommand};
use queens::Result;

use crate::session::Session;

/// How a command that ran to its end came out.
pub enum Answer {
    Yes,
    /// A proven no: there is no solution, or a board is wrong.
    No,
    /// Parts of a long count are missing.
    NotYet,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print every solution, in lexicographic order
    List(list::List),
    /// Print how many solutions there are
    Count(count::Count),
    /// Print one solution, or why there is none
    Solve(solve::Solve),
    /// Say whether boards are solutions and, if not, why
    Check(check::Check),
    /// Print boards in another format
    Convert(convert::Convert),
    /// Print a partial board with exactly one completion
    Puzzle(puzzle::Puzzle),
    /// Print each step of a classic search
    Trace(trace::Trace),
    /// Tabulate the classic strategies beside the fast counter
    Compare(compare::Compare),
    /// Open a page to watch the search, play and browse
    Serve(serve::Serve),
    /// Look after a long count that `count --run` keeps
    #[command(subcommand)]
    Run(run::RunCommand),
    /// Estimate the number of solutions, with an error bar, far past what can be counted
    Estimate(estimate::Estimate),
    /// Check and time the graphics card, in under five minutes
    #[cfg(feature = "gpu")]
    Gpu,
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  queens completions bash > ~/.local/share/bash-completion/completions/queens")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self, session: Session) -> Result<Answer> {
        match self {
            Self::List(command) => command.run(&session),
            Self::Count(command) => command.run(&session),
            Self::Solve(command) => command.run(&session),
            Self::Check(command) => command.run(&session),
            Self::Convert(command) => command.run(&session),
            Self::Puzzle(command) => command.run(&session),
            Self::Trace(command) => command.run(&session),
            Self::Compare(command) => command.run(&session),
            Self::Serve(command) => command.run(&session),
            Self::Run(command) => command.run(&session),
            Self::Estimate(command) => command.run(&session),
            #[cfg(feature = "gpu")]
            Self::Gpu => gpu::report(&session),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::Cli::command(), "queens", &mut script);
                std::io::stdout().write_all(&script)?;
                Ok(Answer::Yes)
            }
        }
    }
}
