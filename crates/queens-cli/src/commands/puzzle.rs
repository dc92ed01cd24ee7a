//! `queens puzzle`.

use clap::Args;
use queens::{Result, Size};

use crate::answer::Answer;
use crate::options::{FormatOption, WorkOptions};
use crate::output;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
No given queen can be spared: without any one of them there would be a second completion.

Example:
  queens puzzle 12 --seed 7 | queens solve --board -")]
pub struct PuzzleCommand {
    /// The side of the board, up to 2000
    #[arg(allow_negative_numbers = true)]
    n: String,

    /// Which puzzle
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    work: WorkOptions,
}

impl PuzzleCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let n = self.n.parse::<Size>()?.side()?;
        let work = self.work.work(session);
        match session.with_progress(|| queens::puzzle(n, self.seed, &work))? {
            Some(puzzle) => output::board(puzzle, self.format.format).map(|()| Answer::Yes),
            None => Ok(session.no(format!("no puzzle: {n} queens have no solution"))),
        }
    }
}
