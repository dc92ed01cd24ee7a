//! `queens solve`.

use clap::Args;
use queens::textbook::Strategy;
use queens::{Format, Outcome, Problem, Result};

use crate::answer::Answer;
use crate::names::one_of;
use crate::options::{FormatOption, ProblemOptions, WorkOptions};
use crate::output;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  queens solve 1000000 --seed 1
  queens solve 8 --place b4,d5 --block a1
  queens solve --board puzzle.txt --format svg > answer.svg
  queens puzzle 12 --count 30 | queens solve --board -     a board for each puzzle")]
pub struct SolveCommand {
    /// Give a random solution, the same for the same seed
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Search by a classic strategy, rather than the fastest way
    #[arg(long, value_name = "NAME", value_parser = one_of::<Strategy>(), conflicts_with = "seed")]
    strategy: Option<Strategy>,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl SolveCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let work = self.work.work(session);
        let problems = self.problem.batch()?;
        let format = self.format.format;
        problems.iter().try_for_each(|problem| self.format.fits(problem.size()))?;
        let solve = |problem: &Problem| match self.strategy {
            Some(strategy) => strategy.solve(problem, &work),
            None => problem.solve(self.seed, &work),
        };
        let [problem] = &problems[..] else { return print_key(&problems, solve, format, session) };
        match session.with_progress(|| solve(problem))? {
            Outcome::Found(board) => output::board(board, format).map(|()| Answer::Yes),
            Outcome::Impossible(reason) => {
                if matches!(format, Some(Format::Json | Format::Jsonl)) {
                    output::line("null")?;
                }
                Ok(session.no(format!("no solution: {reason}")))
            }
        }
    }
}

/// A puzzle with no solution keeps its place, so that the key stays in step with the batch.
fn print_key(
    puzzles: &[Problem],
    solve: impl Fn(&Problem) -> Result<Outcome>,
    format: Option<Format>,
    session: &Session,
) -> Result<Answer> {
    let mut answer = Answer::Yes;
    let key = puzzles.iter().zip(1..).map(|(puzzle, number)| {
        let outcome = solve(puzzle)?;
        if let Outcome::Impossible(reason) = &outcome {
            answer = session.no(format!("puzzle {number} has no solution: {reason}"));
        }
        Ok(outcome.board())
    });
    output::answers(key, format)?;
    Ok(answer)
}
