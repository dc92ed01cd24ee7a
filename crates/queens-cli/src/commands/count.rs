//! `queens count`.

use std::path::{Path, PathBuf};

use clap::Args;
use queens::run::{KeptRun, Run, Shard};
use queens::textbook::Strategy;
use queens::{Count, Error, Kernel, Message, Problem, Result, Work, memory_in_words};

use crate::answer::Answer;
use crate::forecast::{TESTS_PER_SECOND, foresee_search, roughly};
use crate::json::{self, CountJson, ForecastJson};
use crate::ledgers::{say_if_stopped, start, time_left};
use crate::names::one_of;
use crate::options::{AdapterOption, ProblemOptions, ReportFormat, WorkOptions};
use crate::session::{Session, warn};
use crate::termination::saving_first;
use crate::{output, wording};

#[derive(Args)]
#[command(after_help = "\
A count of n queens that will pass a minute keeps its work in your cache folder until it ends.
Stop it in any way, and the same command resumes it.

Examples:
  queens count 18
  queens count 18 --up-to-symmetry
  queens count 25 --dry-run                the time and memory that it would take
  queens count 25 --run q25 --shard 0/4    a quarter of a long count, recorded in the folder q25
  queens count 24 --even-rows 0x433f0b     one slice, to check against another program")]
pub struct CountCommand {
    /// The back end that counts n queens
    #[arg(long, default_value = "auto", value_parser = one_of::<Kernel>())]
    kernel: Kernel,

    #[command(flatten)]
    adapter: AdapterOption,

    /// Count only solutions whose queens on even squares are in exactly these rows; bit r is row r
    #[arg(long, value_name = "0xMASK", value_parser = mask)]
    even_rows: Option<u64>,

    /// Record finished work in this folder. The same command resumes it
    #[arg(long, value_name = "DIR", conflicts_with_all = ["even_rows", "strategy"])]
    run: Option<PathBuf>,

    /// Keep no work in the cache folder, and resume none from it, as for a benchmark
    #[arg(long, conflicts_with = "run")]
    no_ledger: bool,

    /// Print the expected time and memory, and count nothing
    #[arg(long, conflicts_with_all = ["even_rows", "strategy"])]
    dry_run: bool,

    /// Count only share I of K, from 0, for the run
    #[arg(long, value_name = "I/K", requires = "run", allow_hyphen_values = true)]
    shard: Option<String>,

    /// Start the run on plan 1, to add to folders that are on it [default: the folder's, or 2]
    #[arg(long, value_name = "1|2", requires = "run")]
    plan: Option<u32>,

    /// Search by a classic strategy, rather than the fastest way
    #[arg(long, value_name = "NAME", value_parser = one_of::<Strategy>())]
    #[arg(conflicts_with_all = ["kernel", "even_rows"])]
    strategy: Option<Strategy>,

    /// How to print the answer
    #[arg(short, long, default_value = "text")]
    format: ReportFormat,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl CountCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let work = self.work.work(session);
        let problem = self.problem.problem()?;
        let work = self.adapter.with_kernel(work, self.kernel, problem.size().rows(), session)?;
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), str::parse)?;
        if self.dry_run {
            self.forecast(&problem, shard, &work)?;
        } else if let Some(folder) = &self.run {
            let run = start(folder, &problem, self.plan)?;
            let count = saving_first(&work, || recorded(run, folder, shard, &work, session))?;
            self.print(&problem, count)?;
        } else if self.may_keep()
            && KeptRun::is_due(&problem, &work)?
            && let Some(mut kept) = KeptRun::open(&problem, &warn_in_words)
        {
            let count = saving_first(&work, || count_kept(&mut kept, &problem, &work, session))?;
            self.print(&problem, count)?;
            kept.remove();
        } else {
            let count = self.at_once(&problem, &work, session);
            if matches!(count, Err(Error::Cancelled)) {
                session.note("nothing was kept, so the same command would start afresh");
            }
            self.print(&problem, Some(count?))?;
        }
        Ok(Answer::Yes)
    }

    fn print(&self, problem: &Problem, count: Option<Count>) -> Result<()> {
        match (self.format, count) {
            (ReportFormat::Json, count) => {
                output::line(json::text(&CountJson::new(problem, count)))
            }
            (ReportFormat::Text, Some(count)) => output::line(count),
            (ReportFormat::Text, None) => Ok(()),
        }
    }

    /// Whether it may keep a ledger unasked.
    fn may_keep(&self) -> bool {
        !self.no_ledger && self.even_rows.is_none() && self.strategy.is_none()
    }

    fn forecast(&self, problem: &Problem, shard: Shard, work: &Work) -> Result<()> {
        let forecast = problem.forecast(work)?;
        let kept = KeptRun::begun(problem).filter(|_| self.may_keep());
        let begun = self.run.clone().or(kept).and_then(|folder| Run::open(&[folder]).ok());
        let time = time_left(problem, begun.as_ref(), shard, work)?;
        match self.format {
            ReportFormat::Json => {
                output::line(json::text(&ForecastJson::new(time, forecast.bytes)))
            }
            ReportFormat::Text => {
                output::line(format!("time:    about {}", roughly(time)))?;
                output::line(format!("memory:  up to {}", memory_in_words(forecast.bytes as f64)))
            }
        }
    }

    fn at_once(&self, problem: &Problem, work: &Work, session: &Session) -> Result<Count> {
        if let Some(rows) = self.even_rows {
            session.with_progress(|| problem.count_slice(rows, work))
        } else if let Some(strategy) = self.strategy {
            let work = session.forecasting(work.clone(), "; it is far faster without --strategy");
            foresee_search(strategy, problem, TESTS_PER_SECOND, &work);
            session.with_progress(|| strategy.count(problem, &work))
        } else {
            let work = session.forecasting(work.clone(), "");
            session.with_progress(|| problem.count(&work))
        }
    }
}

/// None while other shards are missing.
fn recorded(
    mut run: Run,
    folder: &Path,
    shard: Shard,
    work: &Work,
    session: &Session,
) -> Result<Option<Count>> {
    let outcome = session.with_progress(|| run.count(shard, work));
    say_if_stopped(outcome, &run, folder, shard, session)?;
    let count = session.with_progress(|| run.answer(work))?;
    if count.is_none() {
        session.note(format!(
            "shard {shard} is done; `queens run total` prints the count once all are"
        ));
    }
    Ok(count)
}

fn count_kept(
    kept: &mut KeptRun,
    problem: &Problem,
    work: &Work,
    session: &Session,
) -> Result<Option<Count>> {
    session.note(kept.opening_note());
    let work = session.forecasting(work.clone(), "");
    // This is known at once, while to plan a large count takes seconds.
    let begun = Some(kept.run()).filter(|run| run.recorded() > 0);
    let time_left = || time_left(problem, begun, Shard::WHOLE, &work).unwrap_or_default();
    work.foresee(|| time_left().as_secs_f64());

    let outcome = session.with_progress(|| kept.count(&work, &warn_in_words));
    say_if_stopped(outcome, kept.run(), kept.folder(), Shard::WHOLE, session)?;
    session.with_progress(|| kept.run().answer(&work))
}

fn warn_in_words(message: Message) {
    warn(message.worded(wording::as_option));
}

fn mask(text: &str) -> Result<u64, &'static str> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let mask = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
    mask.ok_or("give a hexadecimal mask, such as 0xf12")
}
