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

mod appender;
mod audit;
mod certificate;
mod effort;
mod files;
mod kept;
mod ledger;
mod loader;
mod provenance;
mod record;
mod recording;
mod seal;
mod shard;

use std::path::Path;
use std::time::Duration;

pub use audit::Audited;
pub use certificate::{Certificate, Contributor, EarlierCheck};
#[doc(hidden)]
pub use kept::KeptRun;
pub use shard::Shard;

use crate::count::plan::{Ranking, WEIGHT_OF_ONE};
use crate::count::turns;
use crate::{Count, Problem, Result, Setting, Work, invalid, route};
use appender::Appender;
use effort::Effort;
use ledger::Ledger;
use loader::Loader;
use provenance::Provenance;
use record::Header;

/// The count of n queens on an empty board, as far as some folders record it.
#[derive(derive_more::Debug)]
#[debug("Run")]
pub struct Run {
    problem: Problem,
    ledger: Ledger,
    provenance: Provenance,
    warnings: Vec<String>,
    /// The files that the records were read from.
    relied_on: Vec<files::Bookmark>,
    /// New work is recorded in the first folder.
    appender: Appender,
}

/// How far a run has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The side of the board.
    pub n: usize,
    /// Which plan cuts the count into units: 1 or 2.
    pub plan: u32,
    /// The units of work in the whole count.
    pub units: usize,
    /// How many of them are recorded.
    pub recorded: usize,
    /// Their estimated share of the work, from 0 to 1.
    pub share_done: f64,
    /// About how long the rest would take one core.
    pub time_left: Duration,
    /// Whether that is at the pace of the work so far. If not, it is on a core like those in
    /// `docs/performance.md`.
    pub has_own_pace: bool,
}

impl Run {
    /// Opens the run in a folder, or sets one up there on the newest plan. Nothing is counted yet.
    pub fn start(folder: impl AsRef<Path>, problem: &Problem) -> Result<Self> {
        Self::set_up(folder.as_ref(), problem, None)
    }

    /// The same on a given [plan](Status::plan), for a new folder that is to join an older run.
    pub fn start_on_plan(folder: impl AsRef<Path>, problem: &Problem, plan: u32) -> Result<Self> {
        let Some(ranking) = Ranking::ALL.into_iter().find(|it| it.number() == plan) else {
            invalid!("there is no plan {plan}; choose 1 or 2");
        };
        Self::set_up(folder.as_ref(), problem, Some(ranking))
    }

    fn set_up(folder: &Path, problem: &Problem, ranking: Option<Ranking>) -> Result<Self> {
        let n = route::classic_side(problem, Some(Setting::Run))?;
        files::create_folder(folder)?;
        let mut loader = Loader::new(n, ranking);
        let is_new = !loader.read_folder(folder)?;
        let ranking = ranking.unwrap_or(Ranking::Bracelets);
        let new_ledger = || Ledger::new(Header { n, ranking });
        let ledger = loader.ledger.take().map_or_else(new_ledger, Ok)?;
        let mut run = Self::new(problem.clone(), ledger, loader, folder);
        if is_new {
            // A header alone makes the folder a run that others can open.
            run.appender.file_of(None)?;
            run.appender.sync()?;
        }
        Ok(run)
    }

    /// Reads a run that exists, from one folder or several.
    pub fn open(folders: &[impl AsRef<Path>]) -> Result<Self> {
        let mut loader = Loader::default();
        for folder in folders.iter().map(AsRef::as_ref) {
            if !loader.read_folder(folder)? {
                let why = loader.warnings.last().map_or(String::new(), |it| format!(" ({it})"));
                invalid!("{} holds no ledger{why}; start a count with", folder.display(); Run);
            }
        }
        let Some(ledger) = loader.ledger.take() else {
            invalid!("no folder was given; name at least one");
        };
        Ok(Self::new(Problem::queens(ledger.header.n)?, ledger, loader, folders[0].as_ref()))
    }

    fn new(problem: Problem, ledger: Ledger, loader: Loader, folder: &Path) -> Self {
        let Loader { provenance, warnings, relied_on, .. } = loader;
        let appender = Appender::new(folder, ledger.header);
        Self { problem, ledger, provenance, warnings, relied_on, appender }
    }

    /// What was amiss in the files, though it did not stop the reading. Pass it on to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Q(n), if every unit is recorded.
    pub fn total(&self) -> Result<Option<Count>> {
        Ok(self.sum()?.map(Count::from))
    }

    /// The answer to the problem that the run was started with: the total, or the classes if that
    /// is up to symmetry.
    pub fn answer(&self, work: &Work) -> Result<Option<Count>> {
        let Some(total) = self.sum()? else { return Ok(None) };
        let group = self.problem.identified_symmetries();
        let classes = turns::classes(total, &self.ledger.plan.field, &group, work)?;
        Ok(Some(classes.into()))
    }

    fn sum(&self) -> Result<Option<u128>> {
        let Some(thirds) = self.ledger.sum() else { return Ok(None) };
        if !thirds.is_multiple_of(WEIGHT_OF_ONE.into()) {
            invalid!(
                "the records add up to {thirds} thirds, which is not whole, so one is wrong; \
                 find it with"; Audit
            );
        }
        Ok(Some(thirds / u128::from(WEIGHT_OF_ONE)))
    }

    /// How many units are recorded. On a large board this is far quicker than the whole status.
    pub fn recorded(&self) -> usize {
        self.ledger.recorded()
    }

    /// What is done, and what is left.
    pub fn status(&self) -> Status {
        self.status_of(Shard::WHOLE)
    }

    /// The same for one shard's units.
    pub fn status_of(&self, shard: Shard) -> Status {
        let ledger = &self.ledger;
        let units = ledger.units_of(shard);
        let effort = Effort::of(ledger, &units);
        let pace = effort::pace(ledger, &self.provenance);
        let seconds_left = effort.left * pace.unwrap_or(1.0);
        Status {
            n: ledger.header.n,
            plan: ledger.header.ranking.number(),
            units: units.len(),
            recorded: units.iter().filter(|&&unit| !ledger.lacks(unit)).count(),
            share_done: effort.share_done(),
            time_left: Duration::try_from_secs_f64(seconds_left).unwrap_or(Duration::MAX),
            has_own_pace: pace.is_some(),
        }
    }

    /// Those of `count` shards that have work missing.
    pub fn unfinished(&self, count: usize) -> Result<Vec<Shard>> {
        // Refuses a count that no shard may have.
        Shard::new(0, count)?;
        let mut is_unfinished = vec![false; count];
        for (index, units) in shard::deal(&self.ledger.plan, count) {
            is_unfinished[index] |= units.into_iter().any(|unit| self.ledger.lacks(unit));
        }
        let indices = (0..count).filter(|&index| is_unfinished[index]);
        indices.map(|index| Shard::new(index, count)).collect()
    }
}
