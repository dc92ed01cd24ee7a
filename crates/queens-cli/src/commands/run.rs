//! `queens run`, with its two short subcommands.

use clap::Subcommand;
use queens::run::Run;
use queens::words::percent;
use queens::{Problem, Result};

use super::audit::AuditCommand;
use super::slurm::SlurmCommand;
use crate::answer::Answer;
use crate::assurance::ways_to_check;
use crate::forecast::roughly;
use crate::json::{self, CountJson, StatusJson, certificate_json};
use crate::ledgers::{Folders, ranges, why_no_total};
use crate::options::ReportFormat;
use crate::output;
use crate::session::Session;

#[derive(Subcommand)]
pub enum RunCommand {
    /// Show what is done, what is missing and the time left
    Status {
        #[command(flatten)]
        folders: Folders,

        /// Also name those of K shards that have work missing
        #[arg(long, value_name = "K")]
        shards: Option<usize>,

        /// How to print the status
        #[arg(short, long, default_value = "text")]
        format: ReportFormat,
    },
    /// Print the total, if every part is there and no two records disagree
    Total {
        #[command(flatten)]
        folders: Folders,

        /// Also print its parts, a digest of the records, who counted how much, the checks made,
        /// and how to make your own
        #[arg(long)]
        certificate: bool,

        /// How to print the total
        #[arg(short, long, default_value = "text")]
        format: ReportFormat,
    },
    /// Count a random sample of the records again
    Audit(AuditCommand),
    /// Submit the missing work as a Slurm job array
    Slurm(SlurmCommand),
}

impl RunCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        match self {
            Self::Status { folders, shards, format } => status(&folders.open()?, shards, format),
            Self::Total { folders, certificate, format } => {
                let run = folders.open()?;
                let text =
                    if certificate { certified(&run, format)? } else { total(&run, format)? };
                let Some(text) = text else { return Ok(session.not_yet(why_no_total(&run))) };
                output::line(text).map(|()| Answer::Yes)
            }
            Self::Audit(command) => command.run(session),
            Self::Slurm(command) => command.run(session),
        }
    }
}

fn total(run: &Run, format: ReportFormat) -> Result<Option<String>> {
    let Some(total) = run.total()? else { return Ok(None) };
    Ok(Some(match format {
        ReportFormat::Text => total.to_string(),
        ReportFormat::Json => {
            json::text(&CountJson::new(&Problem::queens(run.status().n)?, Some(total)))
        }
    }))
}

fn certified(run: &Run, format: ReportFormat) -> Result<Option<String>> {
    let Some(certificate) = run.certificate()? else { return Ok(None) };
    let ways = ways_to_check(&certificate);
    if format == ReportFormat::Json {
        return Ok(Some(json::text(&certificate_json(&certificate, &ways))));
    }
    let heading = "How to check it yourself, with the run's files in the folder DIR";
    let ways = ways.map(|(command, shows)| format!("\n  {command}\n    {shows}")).concat();
    Ok(Some(format!("{certificate}\n\n{heading}{ways}")))
}

fn status(run: &Run, shards: Option<usize>, format: ReportFormat) -> Result<Answer> {
    let unfinished = shards.map(|count| run.unfinished(count)).transpose()?;
    if format == ReportFormat::Json {
        let status = StatusJson::new(&run.status(), run.total()?, unfinished.as_deref());
        return output::line(json::text(&status)).map(|()| Answer::Yes);
    }
    let unfinished = unfinished.unwrap_or_default();
    let status = run.status();
    let percent = percent(status.share_done);
    let done = format!("{} of {} units", status.recorded, status.units);
    output::line(format!("problem:   {} queens", status.n))?;
    output::line(format!("plan:      {}", status.plan))?;
    output::line(format!("done:      {done}, {percent} of the work"))?;
    output::line(format!("missing:   {} units", status.units - status.recorded))?;
    if let Some(first) = unfinished.first() {
        let indices = ranges(unfinished.iter().map(|shard| shard.index()));
        output::line(format!("in shards: {indices} of {}", first.count()))?;
    }
    match run.total()? {
        Some(total) => output::line(format!("total:     {total}"))?,
        None => {
            let time = roughly(status.time_left);
            let pace = if status.has_own_pace { ", at this run's pace" } else { "" };
            output::line(format!("time left: about {time} on one core{pace}"))?
        }
    }
    Ok(Answer::Yes)
}
