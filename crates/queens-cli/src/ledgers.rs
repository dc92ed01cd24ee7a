//! What the commands that look after a long count share.

use std::path::PathBuf;

use clap::Args;
use queens::Result;
use queens::run::Run;

#[derive(Args)]
pub struct Folders {
    /// The folders that `count --run` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
}

impl Folders {
    pub fn open(&self) -> Result<Run> {
        Run::open(&self.folders)
    }
}

pub fn why_no_total(run: &Run) -> String {
    let status = run.status();
    format!(
        "no total yet: {} of {} units are missing; `queens count {} --run DIR` counts them",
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
