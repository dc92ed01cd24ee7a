//! A host that answers the judge from a closure.
#![allow(dead_code, reason = "each test file uses a part")]

use std::ops::RangeInclusive;

use queens::{Board, Format, Result};
use queens_judge::{Diagnosis, Ending, Judge, Options, Outcome, Program, Report, Request, Step};

pub fn judge(
    program: Program,
    sizes: RangeInclusive<usize>,
    mut host: impl FnMut(Request) -> Outcome,
) -> Result<Report> {
    let mut judge = Judge::new(program, Options { sizes, ..Options::default() })?;
    loop {
        match judge.next_step()? {
            Step::Run(request) => judge.observe(host(request)),
            Step::Done(report) => return Ok(report),
        }
    }
}

/// For a function of n.
pub fn examine(
    sizes: RangeInclusive<usize>,
    mut function: impl FnMut(usize) -> Outcome,
) -> Result<Diagnosis> {
    let host = |request| match request {
        Request::Call { n, .. } => function(n),
        _ => panic!("a function is only ever called"),
    };
    Ok(judge(Program::Function, sizes, host)?.diagnosis)
}

pub fn count(count: i128) -> Outcome {
    Outcome::returned(&count.to_string())
}

pub fn boards(boards: Vec<Board>) -> Outcome {
    let rows = Vec::from_iter(boards.iter().map(|board| board.format(Format::Jsonl).unwrap()));
    Outcome::returned(&format!("[{}]", rows.join(",")))
}

pub fn printed(text: &str) -> Outcome {
    Outcome::returned(&serde_json::to_string(text).unwrap())
}

pub fn crash(error: &str) -> Outcome {
    Outcome { ending: Ending::Died(error.to_owned()), ..Outcome::default() }
}
