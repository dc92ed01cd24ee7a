//! `queens trace`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use clap::{Args, ValueEnum};
use queens::Result;
use queens::backtrack::Event;
use queens::textbook::{Step, Strategy};

use crate::answer::Answer;
use crate::json::{self, StepJson};
use crate::names::one_of;
use crate::options::{ProblemOptions, WorkOptions};
use crate::session::Session;

#[derive(Clone, Copy, ValueEnum)]
enum TraceFormat {
    Text,
    Jsonl,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  queens trace 4
  queens trace 8 --limit 1 --strategy bitmask --format jsonl")]
pub struct TraceCommand {
    /// The classic strategy to follow
    #[arg(long, value_name = "NAME", default_value = "scan", value_parser = one_of::<Strategy>())]
    strategy: Strategy,

    /// Stop after this many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Sentences indented by depth, or a JSON object on each line
    #[arg(short, long, default_value = "text")]
    format: TraceFormat,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl TraceCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let problem = self.problem.problem()?;
        let work = self.work.work(session);
        let mut out = BufWriter::new(io::stdout().lock());
        let mut written = Ok(());
        let traced = self.strategy.trace(&problem, &work, |step| {
            let has_enough = self.limit.is_some_and(|limit| step.stats.solutions >= limit);
            if has_enough && step.event != Event::Solution {
                return ControlFlow::Break(());
            }
            written = self.print(step, &mut out);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        out.flush()?;
        traced?;
        Ok(Answer::Yes)
    }

    fn print(&self, step: &Step, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            TraceFormat::Text => {
                // A queen that has just been placed still belongs to the row where she was tried.
                let depth = step.queens.len() - usize::from(matches!(step.event, Event::Apply(_)));
                writeln!(out, "{:indent$}{step}", "", indent = 2 * depth)
            }
            TraceFormat::Jsonl => writeln!(out, "{}", json::text(&StepJson::new(step))),
        }
    }
}
