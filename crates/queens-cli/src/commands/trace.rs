use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use clap::Args;
use queens::Result;
use queens::backtrack::Event;
use queens::textbook::{Step, Strategy};
use serde_json::{Value, json};

use super::Answer;
use crate::options::{ProblemOptions, WorkOptions, strategy};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  queens trace 4
  queens trace 8 --limit 1 --strategy bitmask --format jsonl")]
pub struct Trace {
    /// The classic strategy to follow
    #[arg(long, value_name = "NAME", default_value = "scan", value_parser = strategy())]
    strategy: Strategy,

    /// Stop after this many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Sentences indented by depth, or a JSON object on each line
    #[arg(short, long, default_value = "text", value_parser = ["text", "jsonl"])]
    format: String,

    #[command(flatten)]
    problem: ProblemOptions,

    #[command(flatten)]
    work: WorkOptions,
}

impl Trace {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let (problem, work) = (self.problem.problem()?, self.work.work(session));
        let (mut out, mut written, is_text) = (BufWriter::new(io::stdout().lock()), Ok(()), self.format == "text");
        let stats = self.strategy.trace(&problem, &work, |step| {
            if self.limit.is_some_and(|limit| step.stats.solutions >= limit && step.event != Event::Solution) {
                return ControlFlow::Break(());
            }
            let depth = step.queens.len() - usize::from(matches!(step.event, Event::Apply(_)));
            written =
                if is_text { writeln!(out, "{:1$}{step}", "", 2 * depth) } else { writeln!(out, "{}", to_json(step)) };
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.and_then(|()| out.flush())?;
        stats.map(|_| Answer::Yes)
    }
}

/// Squares are `[row, column]`, from 0.
pub fn to_json(step: &Step) -> Value {
    let pair = |square: queens::Square| [square.row, square.col];
    let (event, square) = match step.event {
        Event::Try(square) => ("try", Some(square)),
        Event::Reject(square) => ("reject", Some(square)),
        Event::Apply(square) => ("place", Some(square)),
        Event::Undo(square) => ("undo", Some(square)),
        Event::Solution => ("solution", None),
    };
    let objection = |it: queens::textbook::Objection| json!({"square": pair(it.square), "queen": it.queen.map(pair), "reason": it.reason});
    json!({
        "event": event,
        "square": square.map(pair),
        "objection": step.objection().map(objection),
        "queens": step.queens.iter().copied().map(pair).collect::<Vec<_>>(),
        "solutions": step.stats.solutions.to_string(),
        "placed": step.stats.applied.to_string(),
        "tested": step.stats.tested.to_string(),
        "text": step.to_string(),
    })
}
