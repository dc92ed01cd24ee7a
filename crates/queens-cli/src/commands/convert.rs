use clap::Args;
use queens::{Board, Result};

use super::Answer;
use crate::input::{Input, Reading, in_file};
use crate::options::FormatOption;
use crate::output;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Reads grids, spreadsheets, JSON and Python lists, permutations, squares, FEN, CSPLib and ASP.

Examples:
  echo '[2, 4, 1, 3]' | queens convert
  queens convert boards.csv --format svg > boards.svg")]
pub struct Convert {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    format: FormatOption,

    /// Of a CSPLib excluded-diagonals file, use only the first D
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    diagonals: Option<usize>,

    #[command(flatten)]
    reading: Reading,
}

impl Convert {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let size = self.input.size()?;
        let reader = self.reading.reader(size);
        let boards = self.diagonals.map_or(reader, |it| reader.diagonals(it)).boards(self.input.open(session)?);
        let checked = |board: Result<Board>| session.work.check().and(board).and_then(|board| board.of_size(size));
        output::boards(boards.map(|board| checked(board).map_err(in_file(&self.input.file))), self.format.format)?;
        Ok(Answer::Yes)
    }
}
