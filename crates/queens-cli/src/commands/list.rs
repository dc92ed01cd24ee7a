//! `queens list`.

use std::io::IsTerminal;

use clap::Args;
use queens::textbook::Strategy;
use queens::{Board, Format, Problem, Result, invalid};

use crate::answer::Answer;
use crate::forecast::{TESTS_PER_SECOND, foresee_search};
use crate::names::one_of;
use crate::options::{FormatOption, ProblemOptions, WorkOptions};
use crate::output;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  queens list 8 --format json        the answer to LeetCode 51
  queens list 8 --up-to-symmetry     the 12 that differ by more than a turn or a mirror
  queens list 20 --limit 3
  queens list 1000 --limit 5 --any-order")]
pub struct ListCommand {
    /// Stop after this many
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<usize>,

    /// Any order will do. On large boards the first solutions then come at once
    #[arg(long)]
    any_order: bool,

    /// With --up-to-symmetry, say before each board how many solutions it stands for
    #[arg(long, requires = "up_to_symmetry")]
    class_sizes: bool,

    /// Search by a classic strategy, rather than the fastest way
    #[arg(long, value_name = "NAME", value_parser = one_of::<Strategy>())]
    strategy: Option<Strategy>,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl ListCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let work = self.work.work(session);
        let problem = self.problem.problem()?;
        self.format.fits(problem.size())?;
        let solutions = match self.strategy {
            Some(strategy) => strategy.solutions(&problem, &work)?,
            None if self.any_order => problem.solutions_in_any_order(&work)?,
            None => problem.solutions(&work)?,
        };
        if self.any_order && self.strategy.is_some() {
            session.note(
                "--any-order has no effect with --strategy, which keeps its own order; leave \
                 --strategy out to get boards at once",
            );
        }
        let is_in_order = !self.any_order || self.strategy.is_some();
        if is_in_order && problem.order_may_stall() {
            session.note(
                "lexicographic order can stall on a board this large; --any-order gives solutions \
                 at once",
            );
        }
        let work = session.forecasting(work, "; --limit K stops after K boards");
        match (self.strategy, self.limit) {
            (None, limit) => problem.foresee_listing(limit, &work),
            (Some(strategy), None) => foresee_search(strategy, &problem, TESTS_PER_SECOND, &work),
            (Some(_), Some(_)) => {}
        }
        let solutions = solutions.take(self.limit.unwrap_or(usize::MAX));
        let print = || match self.class_sizes {
            true => print_with_class_sizes(solutions, &problem, self.format.format),
            false => output::boards(solutions, self.format.format),
        };
        // A bar would be drawn over boards that go to the same terminal.
        if std::io::stdout().is_terminal() { print() } else { session.with_progress(print) }?;
        Ok(Answer::Yes)
    }
}

fn print_with_class_sizes(
    solutions: impl Iterator<Item = Result<Board>>,
    problem: &Problem,
    format: Option<Format>,
) -> Result<()> {
    if let Some(format @ (Format::Json | Format::Jsonl | Format::Svg)) = format {
        invalid!(
            "the {format} format has no place for --class-sizes; use grid, perm, squares or fen"
        );
    }
    for (index, solution) in solutions.enumerate() {
        let solution = solution?;
        let label = format!("class of {}:", problem.class_size(&solution));
        let format = format.unwrap_or(Format::default_for(&solution));
        if format == Format::Grid {
            output::line(if index == 0 { label } else { format!("\n{label}") })?;
            output::board(solution, Some(format))?;
        } else {
            output::line(format!("{label} {}", solution.format(format)?))?;
        }
    }
    Ok(())
}
