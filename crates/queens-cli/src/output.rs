//! Results on stdout.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use queens::{Board, Error, Format, Piece, Result, Square, Writer};

/// Prints a line. Unlike `println!`, it reports a closed pipe or a full disk rather than panicking.
pub fn line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints one board. As JSON it is the inner list alone.
pub fn board(board: Board, format: Option<Format>) -> Result<()> {
    boards([Ok(board)].into_iter(), format.map(|format| if format == Format::Json { Format::Jsonl } else { format }))
}

/// Prints boards until they end or one fails. What came before a failure is still printed whole.
pub fn boards(mut boards: impl Iterator<Item = Result<Board>>, format: Option<Format>) -> Result<()> {
    let first = boards.next().transpose()?;
    let format = format.or(first.as_ref().map(Format::default_for)).unwrap_or(Format::Grid);
    let mut boards = first.map(Ok).into_iter().chain(boards);
    if format == Format::Grid && io::stdout().is_terminal() {
        return boards.enumerate().try_for_each(|(index, board)| chequered(&board?, index > 0));
    }
    let writer = Mutex::new(Writer::new(io::stdout(), format));
    let outcome = flushing(&writer, || boards.try_for_each(|board| lock(&writer).write(&board?)));
    let mut writer = writer.into_inner().expect("writing does not panic");
    match outcome {
        Ok(()) | Err(Error::TimedOut | Error::Cancelled) => writer.finish().and(outcome),
        Err(_) => writer.flush().and(outcome),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().expect("writing does not panic")
}

/// Runs a job, and meanwhile sends on its output, so that a board is not held back while the next is slow to come.
fn flushing<T>(writer: &Mutex<Writer<Stdout>>, job: impl FnOnce() -> Result<T>) -> Result<T> {
    let (done, finished) = channel::<()>();
    std::thread::scope(|scope| {
        let flusher = scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                lock(writer).flush()?;
            }
            Ok(())
        });
        let result = job();
        drop(done);
        flusher.join().expect("flushing does not panic").and(result)
    })
}

/// A board for people to look at. Without colour, the dark squares are drawn with dots.
fn chequered(board: &Board, after_another: bool) -> Result<()> {
    Format::Grid.fits(board.size())?;
    let coloured = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut out = io::BufWriter::new(io::stdout().lock());
    write!(out, "{}", if after_another { "\n" } else { "" })?;
    for row in 0..board.size().rows() as u32 {
        for col in 0..board.size().cols() as u32 {
            let (square, dark) = (Square::new(row, col), (row + col) % 2 == 1);
            let empty = if coloured { ' ' } else { ['□', '·'][usize::from(dark)] };
            let mark = board.piece_at(square).map_or(if board.is_blocked(square) { '#' } else { empty }, symbol);
            match coloured {
                true => write!(out, "\x1b[38;5;16;48;5;{}m{mark} ", if dark { 180 } else { 230 })?,
                false => write!(out, "{mark} ")?,
            }
        }
        writeln!(out, "{}", if coloured { "\x1b[0m" } else { "" })?;
    }
    Ok(out.flush()?)
}

fn symbol(piece: Piece) -> char {
    "♛♜♝♚♞".chars().find(|&symbol| Piece::from_mark(symbol) == Some(piece)).unwrap_or(piece.letter())
}
