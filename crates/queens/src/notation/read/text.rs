//! Turns bytes into lines, whatever their encoding and line ends, and remembers where each
//! character stood.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use super::tidy::Tidier;
use crate::{Error, Result};

/// The longest line: a little more than the `perm` of the largest board.
const MAX_LINE: usize = 3_000_000_000;
/// Past this length a line is handed over in pieces, cut between two lists. JSON puts every board
/// on one line.
const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::Syntax { line: self.line, column: self.column, message: message.into() }
    }

    pub fn after(self, text: &str) -> Self {
        Self { column: self.column + text.chars().count(), ..self }
    }
}

/// Returns [`Error::Syntax`] at a place, with a formatted message.
macro_rules! syntax {
    ($place:expr, $($message:tt)*) => { return Err($place.error(format!($($message)*))) };
}
pub(super) use syntax;

#[derive(Clone, Debug)]
pub struct TextLine {
    pub text: String,
    pub start: Place,
    /// If the text was put together from the items of a list: the offset and the place of each.
    pub items: Vec<(usize, Place)>,
}

impl TextLine {
    pub fn new(text: String, start: Place) -> Self {
        Self { text, start, items: Vec::new() }
    }

    /// Where a slice of this line's own text begins.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = (part.as_ptr() as usize)
            .saturating_sub(self.text.as_ptr() as usize)
            .min(self.text.len());
        let (from, place) =
            self.items.iter().rfind(|item| item.0 <= offset).copied().unwrap_or((0, self.start));
        place.after(&self.text[from..offset])
    }

    /// Adds another line's text as a further item.
    pub fn append(&mut self, other: &Self) {
        self.items.push((self.text.len(), other.start));
        self.text.extend([&other.text, " "]);
    }

    pub fn first_mark(&self) -> Place {
        self.place_of(self.text.trim_start())
    }

    pub fn end(&self) -> Place {
        self.place_of(&self.text[self.text.trim_end().len()..])
    }

    /// A slice of this line's text, as a line of its own.
    pub fn part(&self, part: &str) -> Self {
        Self::new(part.to_owned(), self.place_of(part))
    }
}

pub struct Text<'a> {
    input: Box<dyn BufRead + 'a>,
    sniffed: bool,
    pub next: Place,
    /// Blank lines found while looking past carriage returns for a line feed.
    blanks_owed: usize,
    tidier: Tidier,
}

impl<'a> Text<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let input = Box::new(BufReader::with_capacity(PIECE, input));
        Self {
            input,
            sniffed: false,
            next: Place { line: 1, column: 1 },
            blanks_owed: 0,
            tidier: Tidier::default(),
        }
    }

    /// Whether the last line handed over was only a piece of one.
    pub fn is_mid_line(&self) -> bool {
        self.next.column > 1
    }

    pub fn line(&mut self) -> Result<Option<TextLine>> {
        if !std::mem::replace(&mut self.sniffed, true) {
            self.sniff()?;
        }
        let (start, mut bytes) = (self.next, Vec::new());
        self.next = Place { line: start.line + 1, column: 1 };
        if self.blanks_owed > 0 {
            self.blanks_owed -= 1;
            return Ok(Some(TextLine::new(String::new(), start)));
        }
        let ending = self.until_break(&mut bytes, start)?;
        let here = |len| start.after(&String::from_utf8_lossy(&bytes[..len]));
        match ending {
            None if bytes.is_empty() => return Ok(None),
            Some(0) => syntax!(
                here(bytes.len()),
                "this is not a text file; save the boards as plain text or CSV"
            ),
            Some(b',') => self.next = here(bytes.len()),
            Some(b'\r') => self.skip_returns()?,
            Some(_) => self.input.consume(1),
            None => {}
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Some(TextLine::new(self.tidier.tidied(text), start))),
            Err(error) => {
                let before =
                    String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
                syntax!(
                    start.after(&before),
                    "the text is not valid UTF-8 or UTF-16; save it as UTF-8"
                )
            }
        }
    }

    /// Reads up to the byte that ends the line or the piece, and returns that byte, unread.
    fn until_break(&mut self, bytes: &mut Vec<u8>, start: Place) -> Result<Option<u8>> {
        loop {
            let buffer = filled(&mut self.input)?;
            let mut end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            if end.is_none() && bytes.len() >= PIECE {
                end = buffer.windows(2).position(|pair| pair == b"],").map(|at| at + 1);
            }
            let (taken, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            bytes.extend_from_slice(&buffer[..taken]);
            self.input.consume(taken);
            if ending.is_some() || taken == 0 {
                return Ok(ending);
            }
            if bytes.len() > MAX_LINE {
                syntax!(
                    start,
                    "this line is past the limit of {MAX_LINE} bytes; give each board a line of \
                     its own"
                );
            }
        }
    }

    /// Any number of returns before a line feed are one break. Without the line feed, each is a
    /// break.
    fn skip_returns(&mut self) -> Result<()> {
        let mut returns = 0;
        while filled(&mut self.input)?.first() == Some(&b'\r') {
            self.input.consume(1);
            returns += 1;
        }
        match filled(&mut self.input)?.first() {
            Some(b'\n') => self.input.consume(1),
            _ => self.blanks_owed = returns - 1,
        }
        Ok(())
    }

    /// Recognises UTF-16 by its byte-order mark, or by the zero half of its first character.
    fn sniff(&mut self) -> Result<()> {
        let mut head = Vec::new();
        self.input.by_ref().take(2).read_to_end(&mut head)?;
        let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
            [0xff, 0xfe] | [1..128, 0] => Some(u16::from_le_bytes),
            [0xfe, 0xff] | [0, 1..128] => Some(u16::from_be_bytes),
            _ => None,
        };
        let whole =
            Cursor::new(head).chain(std::mem::replace(&mut self.input, Box::new(io::empty())));
        self.input = match unit {
            Some(unit) => Box::new(BufReader::new(Utf16 { input: whole, unit })),
            None => Box::new(whole),
        };
        Ok(())
    }
}

fn filled(input: &mut impl BufRead) -> io::Result<&[u8]> {
    loop {
        match input.fill_buf().map(<[u8]>::len) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            Ok(0) => return Ok(&[]),
            Ok(_) => return input.fill_buf(),
        }
    }
}

/// Gives UTF-16 as UTF-8. What cannot be decoded becomes a byte that is not UTF-8 either.
struct Utf16<R> {
    input: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written + 4 <= out.len() && !filled(&mut self.input)?.is_empty() {
            let units = std::iter::from_fn(|| {
                let mut pair = [0; 2];
                self.input.read_exact(&mut pair).ok().map(|()| (self.unit)(pair))
            });
            match char::decode_utf16(units).next() {
                Some(Ok(mark)) => written += mark.encode_utf8(&mut out[written..]).len(),
                _ => {
                    out[written] = 0xff;
                    written += 1;
                }
            }
        }
        Ok(written)
    }
}
