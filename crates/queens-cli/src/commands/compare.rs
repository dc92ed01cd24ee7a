use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use queens::textbook::Strategy;
use queens::{Error, Result};

use super::Answer;
use crate::options::{ProblemOptions, WorkOptions, strategy};
use crate::output;
use crate::session::{Session, roughly};

/// A strategy that would test more squares than this is skipped, unless it is named.
const MOST_TESTS: f64 = 5e8;
const LONGEST_COUNT: Duration = Duration::from_secs(60);

const TERMS: &str = "\
placed: queens put on the board, each counted every time; these are the nodes of the search tree
tested: squares offered as a place for the next queen; bitmasks offer only free ones";

#[derive(Args)]
#[command(after_help = format!("{TERMS}\n\nExamples:\n  queens compare 8\n  queens compare 14 --strategy scan,bitmask"))]
pub struct Compare {
    /// Run only these strategies, however long they take
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = strategy())]
    strategy: Vec<Strategy>,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

fn row(name: impl std::fmt::Display, [solutions, placed, tested, time]: [&str; 4]) -> Result<()> {
    output::line(format!("{name:<13}{solutions:>15} {placed:>15} {tested:>15} {time:>11}"))
}

fn since(start: Instant) -> String {
    format!("{:.1?}", start.elapsed())
}

impl Compare {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let (problem, work, is_named) = (self.problem.problem()?, self.work.work(session), !self.strategy.is_empty());
        // Whatever no strategy can serve is refused before the table starts.
        self.strategy.first().unwrap_or(&Strategy::Scan).trace(
            &problem,
            &work,
            |_| std::ops::ControlFlow::Break(()),
        )?;
        row("strategy", ["solutions", "placed", "tested", "time"])?;
        for &strategy in if is_named { &self.strategy[..] } else { Strategy::ALL } {
            match strategy.estimate(&problem) {
                Err(Error::Invalid(reason)) if !is_named => output::line(format!("{strategy:<13}skipped: {reason}"))?,
                Ok(tests) if tests > MOST_TESTS && !is_named => {
                    output::line(format!("{strategy:<13}skipped: it would test about {tests:.0e} squares"))?;
                }
                _ => {
                    let start = Instant::now();
                    let (stats, time) = session.with_progress(|| (strategy.stats(&problem, &work), since(start)));
                    let [solutions, placed, tested] =
                        stats.map(|it| [it.solutions, it.applied, it.tested])?.map(|it| HumanCount(it).to_string());
                    row(strategy, [&solutions, &placed, &tested, &time])?;
                }
            }
        }
        let (name, one_thread) = ("fast counter", work.threads(1));
        if let Some(time) = problem.time_to_count(&one_thread).filter(|&time| time > LONGEST_COUNT) {
            output::line(format!("{name:<13}skipped: it would take about {} on one thread", roughly(time)))?;
        } else {
            let start = Instant::now();
            match session.with_progress(|| (problem.count(&one_thread), since(start))) {
                (Err(Error::TooLarge(reason)), _) => output::line(format!("{name:<13}skipped: {reason}"))?,
                (count, time) => {
                    let count = count?.to_string();
                    row(name, [&count.parse().map_or(count, |it| HumanCount(it).to_string()), "-", "-", &time])?;
                }
            }
        }
        output::line(format!("\n{TERMS}\ntime: on one thread")).map(|()| Answer::Yes)
    }
}
