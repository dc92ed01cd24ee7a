//! `queens puzzle`.

use std::time::Instant;

use clap::Args;
use queens::{Result, Size, invalid};

use crate::answer::Answer;
use crate::options::{FormatOption, WorkOptions};
use crate::output;
use crate::session::Session;

/// Every puzzle of a batch is remembered.
const MAX_BATCH: i64 = 1_000_000;

#[derive(Args)]
#[command(after_help = "\
No given queen can be spared: without any one of them there would be a second completion.

Examples:
  queens puzzle 12 --seed 7 | queens solve --board -
  queens puzzle 12 --count 30 > batch.txt     one for each student
  queens solve --board batch.txt              the answer key")]
pub struct PuzzleCommand {
    /// The side of the board, up to 2000
    #[arg(allow_negative_numbers = true)]
    n: String,

    /// Which puzzle
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,

    /// Print this many puzzles, all different
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_BATCH))]
    count: Option<u32>,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    work: WorkOptions,
}

impl PuzzleCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let n = self.n.parse::<Size>()?.side()?;
        let work = self.work.work(session);
        let start = Instant::now();
        let mut puzzles = queens::puzzles(n, self.seed, &work);
        let Some(first) = session.with_progress(|| puzzles.next().transpose())? else {
            return Ok(session.no(format!("no puzzle: {n} queens have no solution")));
        };
        let Some(count) = self.count else {
            return output::board(first, self.format.format).map(|()| Answer::Yes);
        };
        work.foresee(|| f64::from(count) * start.elapsed().as_secs_f64());
        let mut printed = 0;
        let batch = [Ok(first)].into_iter().chain(puzzles).take(count as usize);
        output::boards(batch.inspect(|_| printed += 1), self.format.format)?;
        if printed < count {
            invalid!(
                "only {printed} different puzzles turned up for n = {n}; ask for fewer, or use a \
                 larger board"
            );
        }
        Ok(Answer::Yes)
    }
}
