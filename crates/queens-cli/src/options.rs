//! Options that several commands share.

use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::{Format, Problem, Result, Work};

use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemOptions {
    /// The side of the board
    #[arg(allow_negative_numbers = true)]
    size: String,

    /// One solution from each class under turns and mirrors
    #[arg(long)]
    up_to_symmetry: bool,
}

impl ProblemOptions {
    pub fn problem(&self) -> Result<Problem> {
        Ok(Problem::new(self.size.parse()?).up_to_symmetry(self.up_to_symmetry))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Work")]
pub struct WorkOptions {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = clap::value_parser!(u16).range(1..=Work::MAX_THREADS as i64))]
    threads: Option<u16>,

    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl WorkOptions {
    pub fn work(&self, session: &Session) -> Work {
        let work = session.work.clone().threads(self.threads.unwrap_or(0).into());
        match self.time_limit {
            Some(limit) => work.time_limit(limit),
            None => work,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, 0 or more, such as 2.5")
}

#[derive(Args)]
pub struct FormatOption {
    /// How to print boards [default: grid, or perm past 100 columns]
    #[arg(short, long, value_parser = one_of::<Format>(&["grid", "perm", "json", "jsonl", "squares", "fen", "svg"]))]
    pub format: Option<Format>,
}

/// Parses one of the library's names, and lists them in the help and in shell completions.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = queens::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
