//! What the commands that look after a long count share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use queens::run::{Run, Shard};
use queens::words::{counted, percent};
use queens::{Error, Problem, Result, Work};

use crate::session::{Session, warn};

#[derive(Args)]
pub struct Folders {
    /// The folders that `count --run` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
}

impl Folders {
    pub fn open(&self) -> Result<Run> {
        Run::open(&self.folders).inspect(print_warnings)
    }
}

pub fn start(folder: &Path, problem: &Problem, plan: Option<u32>) -> Result<Run> {
    let run = match plan {
        Some(plan) => Run::start_on_plan(folder, problem, plan),
        None => Run::start(folder, problem),
    };
    run.inspect(print_warnings)
}

/// Says what was kept, if a count's outcome is that it was stopped.
pub fn say_if_stopped(
    outcome: Result<()>,
    run: &Run,
    folder: &Path,
    shard: Shard,
    session: &Session,
) -> Result<()> {
    if matches!(outcome, Err(Error::Cancelled | Error::TimedOut)) {
        let whole =
            if shard == Shard::WHOLE { "the work".into() } else { format!("shard {shard}") };
        session.note(format!(
            "kept in {}: {}, with {} of {whole}; run the same command to resume",
            folder.display(),
            counted(run.recorded(), "unit"),
            percent(session.work.progress())
        ));
    }
    outcome
}

/// For a shard, with the threads of `work`, and at the run's own pace if it has shown one.
pub fn time_left(
    problem: &Problem,
    run: Option<&Run>,
    shard: Shard,
    work: &Work,
) -> Result<Duration> {
    let status = run.map(|run| run.status_of(shard));
    let share_left = match status.filter(|status| status.n == problem.size().rows()) {
        Some(status) if status.has_own_pace => return Ok(status.time_left / work.cores() as u32),
        Some(status) => 1.0 - status.share_done,
        None => 1.0,
    };
    Ok(problem.forecast(work)?.time.mul_f64(share_left / shard.count() as f64))
}

/// Damage may go on until somebody hears of it.
pub fn print_warnings(run: &Run) {
    run.warnings().iter().for_each(warn);
}

pub fn why_no_total(run: &Run) -> String {
    let status = run.status();
    let plan = if status.plan == 1 { " --plan 1" } else { "" };
    format!(
        "no total yet: {} of {} units are missing; `queens count {} --run DIR{plan}` counts them",
        status.units - status.recorded,
        status.units,
        status.n
    )
}

/// Rising numbers as `0-3,7`.
pub fn ranges(numbers: impl Iterator<Item = usize>) -> String {
    let numbers: Vec<_> = numbers.collect();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    ranges.join(",")
}
