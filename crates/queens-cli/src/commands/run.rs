use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::{Args, Subcommand};
use queens::run::{Audited, Run};
use queens::{Kernel, Result};

use super::Answer;
use super::slurm::{Slurm, ranges};
use crate::options::{WorkOptions, kernel, with_kernel};
use crate::output;
use crate::session::{Session, roughly};

#[derive(Subcommand)]
pub enum RunCommand {
    /// Show what is done, what is missing and the time left
    Status {
        #[command(flatten)]
        folders: Folders,

        /// Also name those of K shards that have work missing
        #[arg(long, value_name = "K")]
        shards: Option<usize>,
    },
    /// Print the total, if every part is there and no two records disagree
    Total(Folders),
    /// Count a random sample of the records again
    Audit(Audit),
    /// Submit the missing work as a Slurm job array
    Slurm(Slurm),
}

#[derive(Args)]
pub struct Folders {
    /// The folders that `count --run` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    folders: Folders,

    /// How many units to count again [default: some seconds' worth, and at least 2]
    #[arg(long, value_name = "K")]
    samples: Option<usize>,

    /// Which random sample to take
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Also check that the total and the symmetric solutions make a whole number of classes
    #[arg(long)]
    divisibility: bool,

    /// The back end that counts again
    #[arg(long, default_value = "reference", value_parser = kernel())]
    kernel: Kernel,

    #[command(flatten)]
    work: WorkOptions,
}

impl RunCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        match self {
            Self::Status { folders, shards } => status(&Run::open(&folders.folders)?, shards),
            Self::Total(Folders { folders }) => {
                let run = Run::open(&folders)?;
                run.total()?.map_or_else(
                    || Ok(session.not_yet(missing(&run))),
                    |total| output::line(total).map(|()| Answer::Yes),
                )
            }
            Self::Audit(audit) => audit.run(session),
            Self::Slurm(slurm) => slurm.run(session),
        }
    }
}

pub fn missing(run: &Run) -> String {
    let status = run.status();
    let (n, left) = (status.n, status.units - status.recorded);
    format!("no total yet: {left} of {} units are missing; `queens count {n} --run DIR` counts them", status.units)
}

fn status(run: &Run, shards: Option<usize>) -> Result<Answer> {
    let (status, unfinished) = (run.status(), shards.map(|count| run.unfinished(count)).transpose()?);
    output::line(format!("problem:   {} queens", status.n))?;
    let percent = (1000.0 * status.share_done).floor() / 10.0;
    output::line(format!("done:      {} of {} units, {percent:.1}% of the work", status.recorded, status.units))?;
    output::line(format!("missing:   {} units", status.units - status.recorded))?;
    if let Some(shards) = unfinished.filter(|shards| !shards.is_empty()) {
        output::line(format!("in shards: {} of {}", ranges(shards.iter().map(|it| it.index())), shards[0].count()))?;
    }
    match run.total()? {
        Some(total) => output::line(format!("total:     {total}"))?,
        None => output::line(format!("time left: about {} on one core", roughly(status.time_left)))?,
    }
    Ok(Answer::Yes)
}

impl Audit {
    fn run(self, session: &Session) -> Result<Answer> {
        let run = Run::open(&self.folders.folders)?;
        if run.status().recorded == 0 {
            return Ok(session.not_yet("nothing is recorded yet, so there is nothing to audit"));
        }
        let work = with_kernel(self.work.work(session), self.kernel, run.status().n, session)?;
        let (audited, mut wrong) = (AtomicUsize::new(0), std::sync::Mutex::new(Vec::new()));
        let report = |unit: Audited| {
            audited.fetch_add(1, Relaxed);
            wrong.lock().expect("reporting does not panic").extend((unit.recorded != unit.recounted).then_some(unit));
            Ok(())
        };
        let outcome = session.with_progress(|| run.audit(self.samples, self.seed, &work, report));
        // A mismatch is worth reporting even if the time then ran out.
        let wrong = wrong.get_mut().expect("reporting does not panic");
        wrong.sort_by(|a, b| a.unit.cmp(&b.unit));
        for Audited { unit, recorded, recounted, .. } in wrong.iter() {
            output::line(format!("mismatch in unit {unit}: recorded {recorded}, recounted {recounted}"))?;
        }
        let (audited, recorded, kernel) = (audited.into_inner(), run.status().recorded, self.kernel);
        output::line(format!(
            "recounted {audited} of {recorded} recorded units with the {kernel} kernel: {} wrong",
            wrong.len()
        ))?;
        if !wrong.is_empty() {
            return Ok(Answer::No);
        }
        outcome?;
        if !self.divisibility {
            return Ok(Answer::Yes);
        }
        match session.with_progress(|| run.is_divisible(&work))? {
            None => Ok(session.not_yet(missing(&run))),
            Some(true) => output::line("the divisibility check holds").map(|()| Answer::Yes),
            Some(false) => output::line("the divisibility check fails: the total is wrong").map(|()| Answer::No),
        }
    }
}
