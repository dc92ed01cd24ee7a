use std::path::Path;

use clap::Args;
use queens::{Checklist, Error, Problem, Result};

use super::Answer;
use crate::input::{Input, Reading, in_file};
use crate::options::{Rules, WorkOptions};
use crate::session::Session;
use crate::verdicts::Verdicts;

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[1, 3, 0, 4, 2]' | queens check
  queens check answer.txt --board puzzle.txt
  my-solver 8 | queens check --all --format json")]
pub struct Check {
    #[command(flatten)]
    input: Input,

    /// Also check that the list is complete: name repeated and missing boards, whatever the order
    #[arg(long)]
    all: bool,

    /// With --all, the most missing boards to name
    #[arg(long, value_name = "K", default_value_t = 1000, requires = "all", allow_negative_numbers = true)]
    limit: usize,

    /// How to print the report
    #[arg(short, long, default_value = "text", value_parser = ["text", "json"])]
    format: String,

    #[arg(long, hide = true, conflicts_with = "format")]
    json: bool,

    #[command(flatten, next_help_heading = "Problem")]
    rules: Rules,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    work: WorkOptions,
}

impl Check {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let Self { input, rules, reading, .. } = &self;
        if input.file == Path::new("-") && rules.board.as_ref() == Some(&input.file) {
            return Err(Error::Invalid("the puzzle and the answers cannot both be standard input; name a file".into()));
        }
        let (work, size) = (self.work.work(session), input.size()?);
        // The two files need not be in one form, so the puzzle's is worked out first.
        let plain = size.map_or(queens::Reader::new(), |size| queens::Reader::new().size(size));
        let is_file = rules.board.as_ref().is_some_and(|path| path.is_file());
        let given = match rules.given(if is_file { plain } else { reading.reader(size) }, size) {
            Err(_) if is_file && reading.is_given() => rules.given(reading.reader(size), size),
            given => given,
        };
        let known = given?.map(Problem::from_board).or(size.map(Problem::new));
        let mut problem = known.map(|problem| rules.apply(problem)).transpose()?;
        let (is_fixed, reader) = (problem.is_some() || self.all, reading.reader(problem.as_ref().map(Problem::size)));
        let mut boards = if rules.names_squares() { reader } else { reader.any_base() }.boards(input.open(session)?);

        let (mut verdicts, mut list) = (Verdicts::new(self.json || self.format == "json", self.all), None);
        for board in boards.by_ref() {
            let board = work.check().and(board).map_err(in_file(&input.file))?;
            problem.take_if(|problem| !is_fixed && problem.size() != board.size());
            let problem = match &mut problem {
                Some(problem) => problem,
                none => {
                    if board.size().side().is_err() {
                        session.note(format!(
                            "a board is {0}, not square; if that is meant, --size {0} says so",
                            board.size()
                        ));
                    }
                    none.insert(rules.apply(Problem::new(board.size()))?)
                }
            };
            let report = match self.all {
                true => list.get_or_insert_with(|| Checklist::new(problem.clone())).add(&board),
                false => problem.check(&board),
            };
            verdicts.add(&board, &report)?;
        }
        if boards.assumed_base() {
            session.note("columns were counted from 0; --base 1 would rename the squares, but change no attack");
        }
        let omissions = match list.or(problem.map(Checklist::new)).filter(|_| self.all) {
            Some(list) => Some(session.with_progress(|| list.finish(self.limit, &work))?),
            None if self.all => return Err(Error::Invalid("an empty list shows no size; give it with --size".into())),
            None => None,
        };
        verdicts.finish(omissions)
    }
}
