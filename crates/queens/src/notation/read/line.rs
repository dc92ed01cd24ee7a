//! A line of text that remembers where each of its characters stood, so that errors can say.

use crate::Error;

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

    /// Gives an error about a whole board this place, where the board starts.
    pub fn locate(self, error: Error) -> Error {
        if let Error::Invalid(message) = error { self.error(message) } else { error }
    }

    pub fn cut_short(self, sign: &str) -> Error {
        self.error(format!("{sign}, so the input was cut short; give all of it"))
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
    /// If the text was put together from parts: the offset and the place of each.
    parts: Vec<(usize, Place)>,
}

impl TextLine {
    pub fn new(text: impl Into<String>, start: Place) -> Self {
        Self { text: text.into(), start, parts: Vec::new() }
    }

    /// Where a slice of this line's own text begins.
    pub fn place_of(&self, slice: &str) -> Place {
        let offset = offset_in(&self.text, slice);
        let parts_before = self.parts.partition_point(|&(start, _)| start <= offset);
        let (from, place) = self.parts[..parts_before].last().copied().unwrap_or((0, self.start));
        place.after(&self.text[from..offset])
    }

    pub fn append(&mut self, text: &str, at: Place) {
        self.parts.push((self.text.len(), at));
        self.text.push_str(text);
    }

    pub fn truncate(&mut self, len: usize) {
        self.text.truncate(len);
        self.parts.truncate(self.parts.partition_point(|&(start, _)| start < len));
    }

    pub fn first_mark(&self) -> Place {
        self.place_of(self.text.trim_start())
    }

    pub fn end(&self) -> Place {
        self.place_of(&self.text[self.text.trim_end().len()..])
    }

    /// A slice of this line's text, as a line of its own.
    pub fn part(&self, slice: &str) -> Self {
        Self::new(slice, self.place_of(slice))
    }
}

/// How many bytes into a text a slice of it begins.
pub fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// What comes before a slice of a text, and what comes after it.
pub fn around<'a>(text: &'a str, slice: &str) -> (&'a str, &'a str) {
    let start = offset_in(text, slice);
    (&text[..start], &text[start + slice.len()..])
}

/// What stands before a row on its line.
#[derive(Default)]
pub struct Label {
    /// Without its numbers, so that `Row 1:` and `Row 2:` are alike. Empty if there is none.
    pub words: String,
    /// The row may be only a title's empty cells, or dots in a sentence.
    pub is_faint: bool,
}
