//! Counts that last for days: a ledger of finished work, to resume, share out and audit.
//!
//! `docs/long-counts.md` is the guide, and `docs/ledger.md` defines the format.
//!
//! ```
//! use queens::run::{Run, Shard};
//! use queens::{Problem, Work};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut run = Run::start(&folder, &Problem::queens(14)?)?;
//! run.count(Shard::new(0, 2)?, &Work::new())?;
//! assert_eq!(run.total()?, None);
//!
//! // Later, or elsewhere.
//! let mut run = Run::open(&[&folder])?;
//! run.count(Shard::WHOLE, &Work::new())?;
//! assert_eq!(run.total()?.unwrap(), 365_596);
//! # Ok::<(), queens::Error>(())
//! ```

mod audit;
mod files;
mod ledger;
mod record;
mod shard;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use audit::Audited;
pub use shard::Shard;

use crate::count::cost;
use crate::count::plan::{Unit, WEIGHT_OF_ONE};
use crate::count::schedule::count_units;
use crate::engine::classes;
use crate::error::invalid;
use crate::{Count, Problem, Result, Work};
use files::Appender;
use ledger::Ledger;

/// The count of n queens on an empty board, as far as some folders record it.
pub struct Run {
    ledger: Ledger,
    /// New work is recorded in the first folder.
    appender: Appender,
    problem: Problem,
}

/// How far a run has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The side of the board.
    pub n: usize,
    /// The units of work in the whole count.
    pub units: usize,
    /// How many of them are recorded.
    pub recorded: usize,
    /// Their estimated share of the work, from 0 to 1.
    pub share_done: f64,
    /// About how long the rest would take one core like that in `docs/performance.md`.
    pub time_left: Duration,
}

impl Run {
    /// Opens the run in a folder, or sets one up there. Nothing is counted yet.
    pub fn start(folder: impl AsRef<Path>, problem: &Problem) -> Result<Self> {
        let (folder, n) = (folder.as_ref(), problem.plain_side("a run (--run)")?);
        std::fs::create_dir_all(folder).map_err(files::failed("create", folder))?;
        let (mut ledger, mut appender) = (None, Appender::new(folder, n));
        files::read(folder, Some(n), &mut ledger)?;
        if ledger.is_none() {
            appender.append("")?;
        }
        Ok(Self { ledger: ledger.unwrap_or_else(|| Ledger::new(n)), appender, problem: problem.clone() })
    }

    /// Reads a run that exists, from one folder or several.
    pub fn open(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let (folders, mut ledger): (Vec<PathBuf>, _) = (folders.iter().map(|it| it.as_ref().into()).collect(), None);
        for folder in &folders {
            if !files::read(folder, None, &mut ledger)? {
                invalid!("{} holds no ledger; start one with `queens count N --run DIR`", folder.display());
            }
        }
        let Some(ledger) = ledger else { invalid!("no folder was given; name at least one") };
        Ok(Self { appender: Appender::new(&folders[0], ledger.n()), problem: Problem::queens(ledger.n())?, ledger })
    }

    /// Counts what is missing from a shard, and records each piece as it is finished.
    pub fn count(&mut self, shard: Shard, work: &Work) -> Result<()> {
        let Self { ledger, appender, .. } = self;
        let (mut wanted, mut finished) = (vec![false; ledger.len()], Vec::new());
        shard.units(&ledger.plan).for_each(|unit| wanted[ledger.place(unit)] = ledger.get(unit).is_none());
        let outcome = count_units(
            &ledger.plan,
            |unit| wanted[ledger.place(unit)],
            work,
            |units, totals| {
                appender.append(&record::lines(ledger.n(), units, totals))?;
                finished.extend(units.iter().copied().zip(totals.iter().copied()));
                Ok(())
            },
        );
        finished.into_iter().for_each(|(unit, thirds)| ledger.set(unit, thirds));
        outcome.and(appender.sync())
    }

    /// Q(n), if every unit is recorded.
    pub fn total(&self) -> Result<Option<Count>> {
        Ok(self.sum()?.map(Count::from))
    }

    /// The answer to the problem that the run was started with: the total, or the classes if that is up to symmetry.
    pub fn answer(&self, work: &Work) -> Result<Option<Count>> {
        let answer = |total| classes(total, &self.ledger.plan.field, &self.problem.identified(), work).map(Count::from);
        self.sum()?.map(answer).transpose()
    }

    fn sum(&self) -> Result<Option<u128>> {
        let Some(thirds) = self.ledger.sum() else { return Ok(None) };
        if !thirds.is_multiple_of(WEIGHT_OF_ONE.into()) {
            invalid!(
                "the records add up to {thirds} thirds, which is not whole, so one is wrong; find it with `queens run audit`"
            );
        }
        Ok(Some(thirds / u128::from(WEIGHT_OF_ONE)))
    }

    /// What is done, and what is left.
    pub fn status(&self) -> Status {
        let (mut recorded, mut all, mut left) = (0, 0.0, 0.0);
        for split in &self.ledger.plan.splits {
            for &even_rows in &split.even_rows {
                let (each, row_sets) = (cost::seconds_per_row_set(split, even_rows), split.scope(even_rows).odd_rows);
                for (part, start) in (0..row_sets).step_by(split.span).enumerate() {
                    let seconds = each * split.span.min(row_sets - start) as f64;
                    all += seconds;
                    match self.ledger.get(Unit { even_rows, part: part as u32 }) {
                        Some(_) => recorded += 1,
                        None => left += seconds,
                    }
                }
            }
        }
        let (n, units) = (self.ledger.n(), self.ledger.len());
        Status { n, units, recorded, share_done: 1.0 - left / all, time_left: Duration::from_secs_f64(left) }
    }

    /// Those of `count` shards that have work missing.
    pub fn unfinished(&self, count: usize) -> Result<Vec<Shard>> {
        let mut is_unfinished = vec![false; Shard::new(0, count)?.count()];
        for (index, units) in shard::deal(&self.ledger.plan, count) {
            is_unfinished[index] |= units.into_iter().any(|unit| self.ledger.get(unit).is_none());
        }
        (0..count).filter(|&index| is_unfinished[index]).map(|index| Shard::new(index, count)).collect()
    }

    /// The missing work as short lines of text, for machines that share no disk. Each goes to [`Run::perform`], and its
    /// result to [`Run::record`]. They are made as they are asked for, from what was missing at this call.
    pub fn tasks(&self) -> impl Iterator<Item = String> + Send + use<> {
        let (n, missing) = (self.ledger.n(), |unit: &Unit| self.ledger.get(*unit).is_none());
        let batches = shard::deal(&self.ledger.plan, 1).map(|(_, units)| units.into_iter().filter(missing).collect());
        let batches: Vec<Vec<_>> = batches.filter(|units: &Vec<_>| !units.is_empty()).collect();
        batches.into_iter().map(move |units| record::task(n, &units))
    }

    /// Counts one of [`Run::tasks`], and returns lines for the ledger. It touches no file.
    pub fn perform(task: &str, work: &Work) -> Result<String> {
        let Some((n, units)) = record::parse_task(task) else {
            invalid!("this is not a task of a run; use Run::tasks")
        };
        let mut lines = String::new();
        count_units(
            &ledger::plan(n),
            |unit| units.contains(&unit),
            work,
            |units, totals| {
                lines += &record::lines(n, units, totals);
                Ok(())
            },
        )?;
        Ok(lines)
    }

    /// Checks lines from [`Run::perform`], and adds them to the ledger.
    pub fn record(&mut self, lines: &str) -> Result<()> {
        for line in lines.lines() {
            self.ledger
                .add(line)
                .map_err(|why| crate::Error::Invalid(format!("a worker's result is refused: {why}")))?;
            self.appender.append(&format!("{line}\n"))?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("n", &self.ledger.n()).finish_non_exhaustive()
    }
}
