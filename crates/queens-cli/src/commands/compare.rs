//! `queens compare`.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use queens::textbook::Strategy;
use queens::{Error, Problem, Result, Work};

use crate::answer::Answer;
use crate::names::one_of;
use crate::options::{ProblemOptions, WorkOptions};
use crate::output;
use crate::session::{Session, roughly};
use crate::wording::as_option;

/// A strategy that would test more squares than this is skipped, unless it is named.
const MOST_TESTS: f64 = 5e8;
const LONGEST_COUNT: Duration = Duration::from_secs(60);

const TERMS: &str = "\
placed: queens put on the board, each counted every time; these are the nodes of the search tree
tested: squares offered as a place for the next queen; bitmasks offer only free ones";

#[derive(Args)]
#[command(after_help = format!("{TERMS}

Examples:
  queens compare 8
  queens compare 14 --strategy scan,bitmask"))]
pub struct CompareCommand {
    /// Run only these strategies, however long they take
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = one_of::<Strategy>())]
    strategy: Vec<Strategy>,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl CompareCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let problem = self.problem.problem()?;
        let work = self.work.work(session).threads(1);
        // Whatever no strategy can serve is refused before the table starts.
        let first = self.strategy.first().unwrap_or(&Strategy::Scan);
        first.trace(&problem, &work, |_| ControlFlow::Break(()))?;

        row("strategy", ["solutions", "placed", "tested", "time"])?;
        let is_named = !self.strategy.is_empty();
        for &strategy in if is_named { &self.strategy[..] } else { Strategy::ALL } {
            match reason_to_skip(strategy, &problem).filter(|_| !is_named) {
                Some(reason) => skipped(strategy, reason)?,
                None => strategy_row(strategy, &problem, &work, session)?,
            }
        }
        counter_row(&problem, &work, session)?;
        output::line(format!("\n{TERMS}\ntime: on one thread"))?;
        Ok(Answer::Yes)
    }
}

fn reason_to_skip(strategy: Strategy, problem: &Problem) -> Option<String> {
    match strategy.estimate(problem) {
        Ok(tests) => {
            (tests > MOST_TESTS).then(|| format!("it would test about {tests:.0e} squares"))
        }
        Err(error) => Some(error.worded(as_option)),
    }
}

fn strategy_row(
    strategy: Strategy,
    problem: &Problem,
    work: &Work,
    session: &Session,
) -> Result<()> {
    let (stats, time) = session.with_progress(|| timed(|| strategy.stats(problem, work)))?;
    let [solutions, placed, tested] =
        [stats.solutions, stats.applied, stats.tested].map(with_commas);
    row(strategy, [&solutions, &placed, &tested, &time])
}

fn counter_row(problem: &Problem, work: &Work, session: &Session) -> Result<()> {
    const NAME: &str = "fast counter";
    if let Some(time) = problem.time_to_count(work).filter(|&time| time > LONGEST_COUNT) {
        return skipped(NAME, format!("it would take about {} on one thread", roughly(time)));
    }
    let (count, time) = match session.with_progress(|| timed(|| problem.count(work))) {
        Err(error @ Error::TooLarge(_)) => return skipped(NAME, error.worded(as_option)),
        result => result?,
    };
    let digits = count.to_string();
    row(NAME, [&digits.parse().map_or(digits, with_commas), "-", "-", &time])
}

fn timed<T>(job: impl FnOnce() -> Result<T>) -> Result<(T, String)> {
    let start = Instant::now();
    let result = job()?;
    Ok((result, format!("{:.1?}", start.elapsed())))
}

fn with_commas(number: u64) -> String {
    HumanCount(number).to_string()
}

fn row(name: impl Display, [solutions, placed, tested, time]: [&str; 4]) -> Result<()> {
    output::line(format!("{name:<13}{solutions:>15} {placed:>15} {tested:>15} {time:>11}"))
}

fn skipped(name: impl Display, reason: String) -> Result<()> {
    output::line(format!("{name:<13}skipped: {reason}"))
}
