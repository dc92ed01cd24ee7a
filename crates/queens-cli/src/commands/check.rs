//! `queens check`.

use clap::Args;
use queens::{Boards, Problem, Result, Size, Work, invalid};
use queens_judge::{AnswerCheck, Verdict};

use crate::answer::Answer;
use crate::input::{Input, Reading, in_file, is_standard_input, plain_reader, print_notes};
use crate::options::{Rules, WorkOptions};
use crate::session::Session;
use crate::verdicts::{VerdictFormat, Verdicts};

/// Enough to see what is wrong. The rest are summed up.
const USUALLY_NAMED: usize = 5;

#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '[1, 3, 0, 4, 2]' | queens check
  queens check answer.txt --board puzzle.txt
  queens check answers.txt --board batch.txt     one answer for each puzzle, in order
  echo '[1, 3, 0, 4, 2]' | queens check --format svg > wrong.svg
  my-solver 8 | queens check --all --format json")]
pub struct CheckCommand {
    #[command(flatten)]
    input: Input,

    /// Also check that the list is complete, whatever its order, and look for the cause if not
    #[arg(long)]
    all: bool,

    /// With --all, the most boards to name of each kind [default: 5 wrong, 5 repeated and 1000
    /// missing]
    #[arg(long, value_name = "K", requires = "all", allow_negative_numbers = true)]
    limit: Option<usize>,

    /// How to print the report
    #[arg(short, long, default_value = "text")]
    format: VerdictFormat,

    #[command(flatten, next_help_heading = "Problem")]
    rules: Rules,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    work: WorkOptions,
}

impl CheckCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let work = self.work.work(session);
        let puzzles = self.puzzles(self.input.size()?)?;
        let size = puzzles.first().map(Problem::size).or(self.input.size()?);
        let is_one_size = puzzles.iter().all(|puzzle| Some(puzzle.size()) == size);
        let mut reader = self.reading.reader(size.filter(|_| is_one_size)).answer();
        if !self.rules.names_squares() {
            reader = reader.any_base();
        }
        let mut boards = reader.boards(self.input.open(session)?);
        let most_named = if self.all { self.limit.unwrap_or(USUALLY_NAMED) } else { usize::MAX };
        let mut verdicts = Verdicts::new(self.format, self.all, most_named);

        let verdict = if puzzles.len() > 1 {
            self.check_batch(&puzzles, &mut boards, &mut verdicts, &work)?
        } else {
            let problem_of = |size| match puzzles.first() {
                Some(puzzle) => Ok(puzzle.clone()),
                None => self.rules.apply(Problem::new(size)),
            };
            let mut check = AnswerCheck::new(size, &problem_of, self.all)?;
            for (board, number) in boards.by_ref().zip(1..) {
                work.check()?;
                let board = board.map_err(in_file(&self.input.file))?;
                verdicts.add(number, &board, &check.add(&board)?)?;
            }
            session.with_progress(|| check.finish(&boards.totals(), self.limit, &work))?
        };
        print_notes(&boards, &self.input.file);
        if boards.assumed_base() {
            session.note(
                "columns were counted from 0; --base 1 would rename the squares, but change no \
                 attack",
            );
        }
        verdicts.finish(&verdict, session)
    }

    fn check_batch(
        &self,
        puzzles: &[Problem],
        answers: &mut Boards,
        verdicts: &mut Verdicts,
        work: &Work,
    ) -> Result<Verdict> {
        if self.all {
            invalid!(
                "--all takes one puzzle, and --board has {}; leave one of them out",
                puzzles.len()
            );
        }
        let mut verdict = Verdict::default();
        for puzzle in puzzles {
            work.check()?;
            match answers.next_answer().transpose().map_err(in_file(&self.input.file))?.flatten() {
                Some(board) => {
                    let report = puzzle.check(&board);
                    verdict.count(&report);
                    verdicts.add(verdict.answers(), &board, &report)?;
                }
                None => verdict.decide_denial(puzzle, work)?,
            }
        }
        if answers.next_answer().transpose().map_err(in_file(&self.input.file))?.is_some() {
            invalid!(
                "there are more answers than the {} puzzles; give one for each",
                puzzles.len()
            );
        }
        verdict.judge_totals(&answers.totals(), puzzles, work)?;
        Ok(verdict)
    }

    /// Those of `--board`, if it is given.
    fn puzzles(&self, size: Option<Size>) -> Result<Vec<Problem>> {
        let Some(path) = &self.rules.board else { return Ok(Vec::new()) };
        if is_standard_input(path) && is_standard_input(&self.input.file) {
            invalid!("the puzzle and the answers cannot both be standard input; name a file");
        }
        // The two need not be in one form, so a puzzle that can be read again is first tried
        // without what was said about the answers.
        if path.is_file()
            && let Ok(puzzles) = self.rules.puzzles(plain_reader(size), size)
        {
            return Ok(puzzles);
        }
        self.rules.puzzles(self.reading.reader(size), size)
    }
}
