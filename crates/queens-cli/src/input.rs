//! Boards from files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use queens::{Boards, Error, Form, Reader, Result, Size};

use crate::names::one_of;
use crate::session::Session;
use crate::wording::as_option;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and then Enter" } else { "Ctrl-D" };

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The form of the input, where it could be several
    #[arg(long, value_name = "FORM", value_parser = one_of::<Form>())]
    from: Option<Form>,

    /// Whether columns and (row, column) pairs count from 0 or from 1, where they do not show it
    #[arg(long, value_name = "0|1", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=1))]
    base: Option<u32>,

    /// A permutation gives each column's row, and a pair names its column first
    #[arg(long)]
    by_column: bool,
}

impl Reading {
    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.base.is_some() || self.by_column
    }

    pub fn reader(&self, size: Option<Size>) -> Reader {
        let mut reader = plain_reader(size);
        if let Some(form) = self.from {
            reader = reader.form(form);
        }
        if let Some(base) = self.base {
            reader = reader.base(base);
        }
        if self.by_column { reader.by_column() } else { reader }
    }
}

/// A reader that is told at most the size.
pub fn plain_reader(size: Option<Size>) -> Reader {
    size.map_or(Reader::new(), |size| Reader::new().size(size))
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file of boards.
#[derive(Args)]
pub struct Input {
    /// The boards, in any common form; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,

    /// The size of the boards, such as 8 or 6x9, where their form does not give it
    #[arg(long, allow_negative_numbers = true)]
    size: Option<String>,
}

impl Input {
    pub fn size(&self) -> Result<Option<Size>> {
        self.size.as_deref().map(str::parse).transpose()
    }

    pub fn open(&self, session: &Session) -> Result<Box<dyn Read>> {
        if is_standard_input(&self.file) && io::stdin().is_terminal() {
            session.note(format!("reading boards from the keyboard; end with {END_OF_INPUT}"));
        }
        open(&self.file)
    }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(Error::from).map_err(in_file(path))?;
    Ok(Box::new(file))
}

/// Bytes as text, by their byte-order mark or else as UTF-8.
pub fn text_of(bytes: impl Read) -> io::Result<String> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let mut text = String::new();
    decoder.bom_override(true).encoding(Some(UTF_8)).build(bytes).read_to_string(&mut text)?;
    Ok(text)
}

/// Names the file that an error is about.
pub fn in_file(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::TimedOut | Error::Cancelled => error,
        _ if is_standard_input(path) => error,
        _ => Error::Invalid(about(path, error.worded(as_option)).into()),
    }
}

/// Passes on what a reader had to choose. That qualifies the result, so even a quiet
/// command says it.
pub fn print_notes(boards: &Boards, path: &Path) {
    for note in boards.notes() {
        let _ = writeln!(io::stderr(), "note: {}", about(path, note.worded(as_option)));
    }
}

/// A message, after the name of the file that it concerns.
fn about(path: &Path, message: String) -> String {
    if is_standard_input(path) {
        return message;
    }
    format!("{}: {message}", path.display().to_string().escape_debug())
}
