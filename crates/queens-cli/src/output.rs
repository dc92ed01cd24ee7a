//! Results on stdout.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

use queens::{Board, Error, Format, Result, Writer};

use crate::chequered;
use crate::meanwhile::meanwhile;

/// A board is held back no longer than this, while the next is slow to come.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Prints a line. Unlike `println!`, it reports a closed pipe or a full disk rather than panicking.
pub fn line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// The shortest form of a board, for a line of a report.
pub fn one_line(board: &Board) -> Result<String> {
    board.format(if board.columns().is_some() { Format::Perm } else { Format::Squares })
}

/// Prints one board. As JSON it is the inner list alone.
pub fn board(board: Board, format: Option<Format>) -> Result<()> {
    let format = if format == Some(Format::Json) { Some(Format::Jsonl) } else { format };
    boards([Ok(board)].into_iter(), format)
}

/// Prints boards until they end or one fails. What came before a failure is still printed whole.
pub fn boards(boards: impl Iterator<Item = Result<Board>>, format: Option<Format>) -> Result<()> {
    answers(boards.map(|board| board.map(Some)), format)
}

/// The same, where None says that a puzzle has no solution.
pub fn answers(
    mut boards: impl Iterator<Item = Result<Option<Board>>>,
    format: Option<Format>,
) -> Result<()> {
    let first = boards.next().transpose()?;
    let format =
        format.or(first.iter().flatten().next().map(Format::default_for)).unwrap_or(Format::Grid);
    let mut boards = first.map(Ok).into_iter().chain(boards);
    if format == Format::Grid && io::stdout().is_terminal() {
        return chequered::print(boards);
    }
    let writer = Mutex::new(Writer::new(io::stdout(), format));
    let lock = || writer.lock().expect("writing does not panic");
    let write_all = || {
        boards.try_for_each(|board| match board? {
            Some(board) => lock().write(&board),
            None => lock().write_none(),
        })
    };
    let outcome = meanwhile(FLUSH_EVERY, || lock().flush(), write_all);
    let mut writer = writer.into_inner().expect("writing does not panic");
    match outcome {
        // A list that was stopped is still closed, so that it can be read.
        Ok(()) | Err(Error::TimedOut | Error::Cancelled) => writer.finish().and(outcome),
        Err(_) => writer.flush().and(outcome),
    }
}
