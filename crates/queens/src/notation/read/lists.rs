//! Bracketed lists, as JSON, Python, NumPy and MiniZinc print them.

use std::io::Read;

use super::text::{Place, Text, TextLine, syntax};
use crate::error::quoted;
use crate::{Result, Size};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// Calls that only wrap a list.
const WRAPPERS: [&str; 4] = ["array(", "np.array(", "array1d(", "tensor("];
const MAX_DEPTH: usize = 8;

pub enum Value {
    Atom(Atom),
    List(List),
}

pub struct Atom {
    pub text: String,
    pub at: Place,
    quoted: bool,
}

pub struct List {
    pub items: Vec<Value>,
    pub at: Place,
    pub round: bool,
}

impl Atom {
    pub fn as_line(&self) -> TextLine {
        TextLine::new(self.text.clone(), self.at)
    }
}

impl List {
    /// The items, if none is a list.
    pub fn atoms(&self) -> Option<Vec<&Atom>> {
        self.items
            .iter()
            .map(|item| if let Value::Atom(atom) = item { Some(atom) } else { None })
            .collect()
    }

    pub fn pair(&self) -> Option<[u32; 2]> {
        let [Value::Atom(first), Value::Atom(second)] = &self.items[..] else { return None };
        Some([first.text.parse().ok()?, second.text.parse().ok()?]).filter(|_| !first.quoted)
    }
}

pub fn begins(text: &str) -> bool {
    text.starts_with(OPENERS) || WRAPPERS.iter().any(|call| text.starts_with(call))
}

/// Whether a bracket in a sentence opens a board, rather than an aside such as `(8 queens)` or
/// `[1]`.
pub fn holds_notation(text: &str) -> bool {
    let inside = text[1..].split(CLOSERS).next().unwrap_or("").trim();
    let is_numbers = inside.contains([',', ' ']) && !inside.contains(char::is_alphabetic);
    inside.is_empty() && !text.starts_with('(')
        || inside.starts_with(['[', '(', '"', '\''])
        || is_numbers
}

/// Blanks out the brackets of a line that is one list of three or more numbers, which can be very
/// long.
pub fn unwrap_numbers(line: &mut TextLine) -> bool {
    let text = line.text.trim().trim_end_matches(';');
    let inside = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or("");
    let is_numbers = inside.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b' ' | b'-'));
    let unwraps =
        is_numbers && inside.split([',', ' ']).filter(|entry| !entry.is_empty()).nth(2).is_some();
    if unwraps {
        *line = line.part(inside);
    }
    unwraps
}

/// The items as one row of cells.
pub fn joined(atoms: &[&Atom]) -> TextLine {
    let mut line = TextLine::new(String::new(), atoms[0].at);
    for atom in atoms {
        line.items.push((line.text.len(), atom.at));
        line.text.push_str(if atom.text.trim().is_empty() { "." } else { &atom.text });
        line.text.push(' ');
    }
    line
}

/// Whether each string is a whole row, rather than one cell.
pub fn are_rows(atoms: &[&Atom], size: Option<Size>) -> bool {
    let is_number =
        |atom: &&Atom| atom.text.parse::<i32>().is_ok_and(|number| number.to_string() == atom.text);
    let is_row = |atom: &&Atom| atom.text.chars().nth(1).is_some() && !is_number(atom);
    atoms.iter().all(|atom| atom.quoted)
        && (atoms.iter().any(is_row) || size.is_some_and(|size| size.cols == 1))
}

pub fn as_rows(atoms: &[&Atom]) -> Vec<TextLine> {
    // Between quotes, spaces can be counted as squares.
    let spaces_are_squares =
        atoms.iter().all(|atom| atom.text.chars().all(|mark| " Qq♛♕#".contains(mark)));
    let row = |atom: &&Atom| {
        TextLine::new(atom.text.replace(' ', if spaces_are_squares { "." } else { " " }), atom.at)
    };
    atoms.iter().map(row).collect()
}

/// Reads lists across lines, and hands back whatever follows one as a line of its own.
pub struct Lexer<'a> {
    text: Text<'a>,
    current: String,
    offset: usize,
    at: Place,
    /// The wrapping call that is still open.
    call: Option<Place>,
}

impl<'a> Lexer<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let text = Text::new(input);
        Self { at: text.next, text, current: String::new(), offset: 0, call: None }
    }

    pub fn line(&mut self) -> Result<Option<TextLine>> {
        self.skip(|mark| mark.is_whitespace() || ",;.*".contains(mark));
        let rest = self.take(self.rest().len());
        if rest.text.is_empty() { self.text.line() } else { Ok(Some(rest)) }
    }

    pub fn start(&mut self, line: TextLine) {
        (self.current, self.offset, self.at) = (line.text, 0, line.start);
    }

    pub fn rest(&self) -> &str {
        &self.current[self.offset..]
    }

    pub fn take(&mut self, bytes: usize) -> TextLine {
        let taken = TextLine::new(self.rest()[..bytes].to_owned(), self.at);
        self.advance(bytes);
        taken
    }

    fn advance(&mut self, bytes: usize) {
        self.at = self.at.after(&self.rest()[..bytes]);
        self.offset += bytes;
    }

    pub fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        self.advance(self.rest().find(|mark| !skipped(mark)).unwrap_or(self.rest().len()));
    }

    /// The next character that is not a space or a comma, on this line or a later one.
    fn peek(&mut self) -> Result<Option<char>> {
        loop {
            self.skip(|mark| mark.is_whitespace() || mark == ',');
            if let Some(mark) = self.rest().chars().next() {
                return Ok(Some(mark));
            }
            let Some(line) = self.text.line()? else { return Ok(None) };
            self.start(line);
        }
    }

    /// Reads an opening bracket, and any call that wraps it.
    pub fn open(&mut self) -> Result<(char, Place)> {
        self.peek()?;
        if let Some(call) = WRAPPERS.iter().find(|call| self.rest().starts_with(**call)) {
            self.call = Some(self.take(call.len()).start);
            // MiniZinc's range of indices.
            self.skip(|mark| mark.is_ascii_digit() || mark == '.');
        }
        match self.peek()? {
            Some(mark) if OPENERS.contains(&mark) => Ok((mark, self.take(1).start)),
            _ => syntax!(self.at, "a list should start here, with `[`"),
        }
    }

    /// Skips what is left of a wrapping call, such as `dtype=int8)`.
    pub fn close_calls(&mut self) -> Result<()> {
        let Some(call) = self.call.take() else { return Ok(()) };
        self.peek()?;
        let Some(end) = self.rest().find(')') else {
            syntax!(call, "this call is never closed; add a `)`")
        };
        self.advance(end + 1);
        Ok(())
    }

    pub fn list_follows(&mut self) -> Result<bool> {
        Ok(self.peek()?.is_some_and(|mark| OPENERS.contains(&mark)))
    }

    /// Whether another list follows on this line, or on the next after a comma.
    pub fn another_list(&mut self) -> Result<bool> {
        self.skip(|mark| mark.is_whitespace() || mark == ';');
        if self.rest().starts_with(',') || self.rest().is_empty() && self.text.is_mid_line() {
            return self.list_follows();
        }
        Ok(self.rest().starts_with(OPENERS))
    }

    pub fn rest_of_list(&mut self, open: (char, Place), depth: usize) -> Result<List> {
        if depth > MAX_DEPTH {
            syntax!(
                open.1,
                "lists are nested more than {MAX_DEPTH} deep; a list of boards needs at most 3"
            );
        }
        let items =
            std::iter::from_fn(|| self.item(open, depth).transpose()).collect::<Result<_>>()?;
        Ok(List { items, at: open.1, round: open.0 == '(' })
    }

    /// The next item of an open list, or none at its end.
    pub fn item(&mut self, (opener, opened): (char, Place), depth: usize) -> Result<Option<Value>> {
        let Some(mark) = self.peek()? else {
            syntax!(opened, "this `{opener}` is never closed; the input may have been cut short");
        };
        if let Some(kind) = CLOSERS.iter().position(|&closer| closer == mark) {
            if OPENERS[kind] != opener {
                syntax!(
                    self.at,
                    "`{mark}` does not close the `{opener}` of line {}; make them match",
                    opened.line
                );
            }
            self.advance(1);
            return Ok(None);
        }
        if begins(self.rest()) {
            let outer_call = self.call.take();
            let open = self.open()?;
            let call = self.call.take();
            let list = self.rest_of_list(open, depth + 1)?;
            self.call = call;
            self.close_calls()?;
            self.call = outer_call;
            return Ok(Some(Value::List(list)));
        }
        self.atom(mark).map(|atom| Some(Value::Atom(atom)))
    }

    fn atom(&mut self, first: char) -> Result<Atom> {
        // NumPy 2 prints a number in a list as `np.int64(3)`.
        let typed = self.rest().starts_with("np.").then(|| self.rest().find('(')).flatten();
        let in_quotes = first == '"' || first == '\'';
        let (lead, closer) = match typed {
            Some(bracket) => (bracket + 1, Some(')')),
            None => (usize::from(in_quotes), in_quotes.then_some(first)),
        };
        let rest = &self.rest()[lead..];
        let is_end = |mark: char| mark.is_whitespace() || mark == ',' || CLOSERS.contains(&mark);
        let Some(len) =
            closer.map_or(rest.find(is_end).or(Some(rest.len())), |closer| rest.find(closer))
        else {
            syntax!(
                self.at,
                "{} is not closed on its line; the input may have been cut short",
                quoted(self.rest())
            );
        };
        self.advance(lead);
        let TextLine { text, start, .. } = self.take(len);
        self.advance(closer.map_or(0, char::len_utf8));
        if self.rest().starts_with(':') || !in_quotes && text.ends_with(':') {
            syntax!(
                start,
                "this is an object with keys, not a board; give only the list that holds the boards"
            );
        }
        Ok(Atom { text, at: start, quoted: in_quotes })
    }
}
