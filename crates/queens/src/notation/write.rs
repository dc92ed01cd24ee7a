//! Prints boards in every text format.

use std::fmt;
use std::io::Write;

use super::{Format, picture};
use crate::board::OPEN;
use crate::{Board, Piece, Result, Square, too_large};

/// Text goes out in pieces of about this size, however large a board is.
const CHUNK: usize = 1 << 15;
/// These follow a partial permutation whose numbers would also fit the other base.
pub(super) const ZERO_BASED: &str = "# 0-based";
pub(super) const ONE_BASED: &str = "# 1-based";

/// Streams boards in one format. Call [`finish`](Self::finish) at the end: it writes what is still
/// held back.
///
/// ```
/// use queens::{Format, Problem, Work, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Fen);
/// for solution in Problem::queens(4)?.solutions(&Work::new())? {
///     writer.write(&solution?)?;
/// }
/// assert_eq!(writer.finish()?, b"1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    format: Format,
    text: Vec<u8>,
    started: bool,
    /// A contact sheet cannot be laid out until all its boards are known.
    sheet: Vec<Board>,
}

impl<W: Write> Writer<W> {
    /// A writer with its own buffer in front of `out`.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, text: Vec::new(), started: false, sheet: Vec::new() }
    }

    /// Adds a board, or says why the format cannot hold it.
    pub fn write(&mut self, board: &Board) -> Result<()> {
        self.format.holds(board)?;
        let started = std::mem::replace(&mut self.started, true);
        match self.format {
            Format::Grid => {
                self.push_if(started, b'\n');
                self.grid(board, b"\n")?;
            }
            Format::Json => {
                self.text.push(if started { b',' } else { b'[' });
                return self.quoted_rows(board);
            }
            Format::Jsonl => self.quoted_rows(board)?,
            Format::Perm => self.perm(board, 0, !started)?,
            Format::Perm1 => self.perm(board, 1, !started)?,
            Format::Squares => self.squares(board)?,
            Format::Fen => self.fen(board)?,
            Format::Svg if self.sheet.len() == picture::MAX_BOARDS => {
                too_large!(
                    "a picture is limited to {} boards; use a text format, or",
                    picture::MAX_BOARDS;
                    Limit
                )
            }
            Format::Svg => {
                self.sheet.push(board.clone());
                return Ok(());
            }
        }
        self.text.push(b'\n');
        self.spill()
    }

    /// Says, in a board's place, that there is no solution. A picture leaves that out.
    pub fn write_none(&mut self) -> Result<()> {
        let started = std::mem::replace(&mut self.started, true);
        self.text.extend_from_slice(match self.format {
            Format::Svg => b"",
            Format::Json if started => b",null",
            Format::Json => b"[null",
            Format::Jsonl => b"null\n",
            Format::Grid if started => b"\nno solution\n",
            _ => b"no solution\n",
        });
        self.spill()
    }

    /// Sends on the text so far.
    pub fn flush(&mut self) -> Result<()> {
        let sent = self.out.write_all(&self.text);
        self.text.clear();
        sent?;
        Ok(self.out.flush()?)
    }

    /// Ends the output, and gives back what it was written to.
    pub fn finish(mut self) -> Result<W> {
        match self.format {
            Format::Json => self.text.extend(if self.started { &b"]\n"[..] } else { b"[]\n" }),
            Format::Svg => picture::draw_boards(&self.sheet, &mut self.text)?,
            _ => {}
        }
        self.flush()?;
        Ok(self.out)
    }

    #[inline]
    fn spill(&mut self) -> Result<()> {
        if self.text.len() >= CHUNK { self.flush() } else { Ok(()) }
    }

    #[inline]
    fn push_if(&mut self, is_wanted: bool, mark: u8) {
        if is_wanted {
            self.text.push(mark);
        }
    }

    /// Listing prints little but small numbers, so they have a quick way of their own.
    #[inline]
    fn number(&mut self, number: u32) {
        match number {
            0..10 => self.text.push(b'0' + number as u8),
            10..100 => self
                .text
                .extend_from_slice(&[b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]),
            _ => self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    fn grid(&mut self, board: &Board, between_rows: &[u8]) -> Result<()> {
        let mut pieces = board.pieces().peekable();
        let mut blocked = board.blocked().iter().peekable();
        for row in 0..board.size().rows {
            if row > 0 {
                self.text.extend_from_slice(between_rows);
            }
            let start = self.text.len();
            self.text.resize(start + board.size().cols(), b'.');
            while let Some((square, piece)) = pieces.next_if(|(square, _)| square.row == row) {
                self.text[start + square.col as usize] = piece.letter() as u8;
            }
            while let Some(square) = blocked.next_if(|square| square.row == row) {
                self.text[start + square.col as usize] = b'#';
            }
            self.spill()?;
        }
        Ok(())
    }

    fn quoted_rows(&mut self, board: &Board) -> Result<()> {
        let has_rows = board.size().rows > 0;
        self.text.push(b'[');
        self.push_if(has_rows, b'"');
        self.grid(board, b"\",\"")?;
        self.push_if(has_rows, b'"');
        self.text.push(b']');
        Ok(())
    }

    fn perm(&mut self, board: &Board, base: u32, is_first: bool) -> Result<()> {
        let columns = board.column_of_each_row();
        for (row, &col) in columns.iter().enumerate() {
            self.push_if(row > 0, b' ');
            match col {
                OPEN => self.text.extend_from_slice(b"-1"),
                col => self.number(col + base),
            }
            self.spill()?;
        }
        // Few lines of a rectangle show their base, so there the first speaks for all.
        let needs_own_base = is_first || board.size().is_square();
        let (telling_column, remark) = match base {
            0 => (0, ZERO_BASED),
            _ => (board.size().cols.wrapping_sub(1), ONE_BASED),
        };
        if needs_own_base && board.pieces().len() > 0 && !columns.contains(&telling_column) {
            write!(self.text, " {remark}")?;
        }
        Ok(())
    }

    fn squares(&mut self, board: &Board) -> Result<()> {
        let only_queens = board.pieces().all(|(_, piece)| piece == Piece::Queen);
        for (index, (square, piece)) in board.pieces().enumerate() {
            self.push_if(index > 0, b' ');
            self.push_if(!only_queens, piece.letter() as u8);
            self.text.extend_from_slice(square.name(board.size()).as_bytes());
            self.spill()?;
        }
        Ok(())
    }

    fn fen(&mut self, board: &Board) -> Result<()> {
        let mut pieces = board.pieces().peekable();
        for row in 0..board.size().rows {
            self.push_if(row > 0, b'/');
            let mut col = 0;
            loop {
                let next = pieces.next_if(|(square, _)| square.row == row);
                let gap = next.map_or(board.size().cols, |(square, _)| square.col) - col;
                if gap > 0 {
                    self.number(gap);
                }
                let Some((_, piece)) = next else { break };
                self.text.push(piece.letter() as u8);
                col += gap + 1;
            }
            self.spill()?;
        }
        Ok(())
    }
}

impl Board {
    /// A line for each row, as `cell` draws each square from its mark: a letter, `#` or `.`.
    pub fn draw(&self, cell: impl Fn(Square, char) -> String) -> Result<Vec<String>> {
        let draw_row = |(marks, row): (&str, u32)| {
            marks.chars().zip(0..).map(|(mark, col)| cell(Square { row, col }, mark)).collect()
        };
        Ok(self.format(Format::Grid)?.lines().zip(0..).map(draw_row).collect())
    }

    /// This one board in a format, with no line break at the end.
    pub fn format(&self, format: Format) -> Result<String> {
        let mut writer = Writer::new(Vec::new(), format);
        writer.write(self)?;
        Ok(String::from_utf8_lossy(writer.finish()?.trim_ascii_end()).into_owned())
    }
}

/// A grid, or past 100 columns the format that [`Format::default_for`] picks.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.format(Format::default_for(self)) {
            Ok(text) => f.write_str(&text),
            Err(_) => write!(f, "a {} board with {} pieces", self.size(), self.pieces().len()),
        }
    }
}
