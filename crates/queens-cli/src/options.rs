//! Options that several commands share.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::textbook::Strategy;
use queens::{Board, Error, Format, Kernel, Problem, Reader, Result, Size, Work};

use crate::input::{Reading, in_file, open};
use crate::session::Session;

#[derive(Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemOptions {
    /// The side of the board, or rows by columns such as 6x9. Optional if --board gives it
    #[arg(allow_negative_numbers = true, required_unless_present_any = ["board", "named_size"])]
    size: Option<String>,

    #[arg(long = "size", hide = true, conflicts_with = "size")]
    named_size: Option<String>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    reading: Reading,
}

impl ProblemOptions {
    pub fn problem(&self) -> Result<Problem> {
        let size = self.size.as_ref().or(self.named_size.as_ref()).map(|size| size.parse()).transpose()?;
        if self.rules.board.is_none() && self.reading.is_given() {
            return Err(Error::Invalid(
                "--from and --base say how to read --board; give one, or leave them out".into(),
            ));
        }
        let board = self.rules.given(self.reading.reader(size), size)?;
        self.rules.apply(board.map(Problem::from_board).or(size.map(Problem::new)).expect("clap requires one of them"))
    }
}

/// All of a problem but its size.
#[derive(Args)]
pub struct Rules {
    /// Given pieces and blocked squares, in any form that `convert` reads; - is standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,

    /// Given pieces: b4,d5, or row:column from 0 as in 4:1,3:3. Nb4 is a knight
    #[arg(long, value_name = "SQUARES")]
    place: Vec<String>,

    /// Squares that take no piece
    #[arg(long, value_name = "SQUARES")]
    block: Vec<String>,

    /// Of a CSPLib excluded-diagonals file, use only the first D
    #[arg(long, value_name = "D", requires = "board", allow_negative_numbers = true)]
    diagonals: Option<usize>,

    /// The pieces on a finished board: KKQQBBN, 8N or 2K,3Q; A is an amazon [default: a queen for each row or column, whichever are fewer]
    #[arg(long)]
    pieces: Option<String>,

    /// Lines wrap round the edges
    #[arg(long)]
    torus: bool,

    /// One solution from each class under turns and mirrors
    #[arg(long)]
    up_to_symmetry: bool,
}

impl Rules {
    /// The board that `--board` names.
    pub fn given(&self, reader: Reader, size: Option<Size>) -> Result<Option<Board>> {
        let Some(path) = &self.board else { return Ok(None) };
        let reader = self.diagonals.map_or(reader, |diagonals| reader.diagonals(diagonals));
        reader.board(open(path)?).and_then(|board| board.of_size(size)).map(Some).map_err(in_file(path))
    }

    /// Whether any square is treated unlike the others.
    pub fn names_squares(&self) -> bool {
        self.board.is_some() || !self.place.is_empty() || !self.block.is_empty()
    }

    pub fn apply(&self, mut problem: Problem) -> Result<Problem> {
        if let Some(pieces) = &self.pieces {
            problem = problem.pieces(pieces.parse()?);
        }
        problem = self.place.iter().try_fold(problem, |problem, squares| problem.place(squares))?;
        problem = self.block.iter().try_fold(problem, |problem, squares| problem.block(squares))?;
        Ok(problem.torus(self.torus).up_to_symmetry(self.up_to_symmetry))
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

/// The same work with a kernel, for a board of side `n`.
#[cfg_attr(not(feature = "gpu"), expect(unused_variables, reason = "only a card needs setting up"))]
pub fn with_kernel(work: Work, kernel: Kernel, n: usize, session: &Session) -> Result<Work> {
    #[cfg(feature = "gpu")]
    if kernel == Kernel::Gpu {
        return crate::commands::gpu::attach(work, n, session);
    }
    Ok(work.kernel(kernel))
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

impl FormatOption {
    /// Refuses before a long search what could not be printed after it.
    pub fn fits(&self, size: Size) -> Result<()> {
        self.format.map_or(Ok(()), |format| format.fits(size))
    }
}

pub fn kernel() -> impl TypedValueParser<Value = Kernel> {
    one_of(&["auto", "portable", "avx2", "avx512", "neon", "gpu", "reference"])
}

pub fn strategy() -> impl TypedValueParser<Value = Strategy> {
    PossibleValuesParser::new(Strategy::ALL.iter().map(|strategy| strategy.name())).try_map(|name| name.parse())
}

/// Parses one of the library's names, and lists them in the help and in shell completions.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = queens::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
