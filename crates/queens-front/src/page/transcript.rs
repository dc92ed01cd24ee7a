//! A pasted program's run, as the page reports it.
//!
//! The page runs the program, and the engine keeps no state. So each request brings every line that
//! the harness has written so far, and the engine judges them from the start. If they run out
//! first, it asks for more.
//!
//! Beside the harness's own [messages](Message), the page writes:
//!
//! | Line | Meaning |
//! |---|---|
//! | `hang`, `flood`, `overlong` | The page stopped it, for its time, its printing or its answer |
//! | `died MESSAGE` | The browser stopped it |
//! | `printed-queen`, `read-input` | It has done so. These answer no call |

use std::cell::Cell;
use std::str::Lines;

use queens::exam::Failure;
use queens::{Error, Result};

use crate::judge::{
    Call, Candidate, Entry, Message, Mishap, SourceFile, harmless, megabytes_allowed,
};

/// For each size, as `queens test` allows.
pub const SECONDS_ALLOWED: u64 = 5;
/// All 40,320 orders of eight columns fit in an answer of this length.
pub const MEGABYTES_RETURNED: u64 = 4;
/// In one answer. Very short items would take far more memory than their text suggests.
const MOST_ITEMS: usize = 400_000;

pub struct Transcript<'a> {
    lines: Lines<'a>,
    entry: Entry,
    /// Set once the lines have run out. The judging is then cancelled.
    awaited: &'a Cell<Option<Entry>>,
    has_printed_a_queen: bool,
    has_read_input: bool,
}

impl<'a> Transcript<'a> {
    /// Reads as far as the compiler's verdict.
    pub fn start(
        text: &'a str,
        entry: Entry,
        source: &SourceFile,
        awaited: &'a Cell<Option<Entry>>,
    ) -> Result<Self> {
        let mut transcript = Self {
            lines: text.lines(),
            entry,
            awaited,
            has_printed_a_queen: false,
            has_read_input: false,
        };
        let first = transcript.next_line()?;
        match Message::parse(first) {
            Some(Message::Compiled) => Ok(transcript),
            Some(Message::Invalid(line, text)) => Err(source.does_not_compile(&[(line, text)])),
            _ => Err(Error::Invalid(format!("it could not be started: {}", harmless(first)))),
        }
    }

    fn next_line(&mut self) -> Result<&'a str> {
        for line in self.lines.by_ref() {
            match line {
                "printed-queen" => self.has_printed_a_queen = true,
                "read-input" => self.has_read_input = true,
                _ => return Ok(line),
            }
        }
        self.awaited.set(Some(self.entry));
        Err(Error::Cancelled)
    }
}

impl Candidate for Transcript<'_> {
    fn call(&mut self, n: usize) -> Result<Call> {
        let line = self.next_line()?;
        if line.matches(',').count() > MOST_ITEMS {
            return Ok(failed(Failure::Flood, format!("It returned over {MOST_ITEMS} items.")));
        }
        if let Some(message) = Message::parse(line) {
            return Ok(message.into());
        }
        let printed = megabytes_allowed(n);
        Ok(match line {
            "hang" => failed(Failure::Hang, format!("It was stopped after {SECONDS_ALLOWED} s.")),
            "flood" => {
                failed(Failure::Flood, format!("It was stopped after printing {printed} MB."))
            }
            "overlong" => {
                failed(Failure::Flood, format!("It returned over {MEGABYTES_RETURNED} MB."))
            }
            _ => failed(Failure::Crash, harmless(line.trim_start_matches("died "))),
        })
    }

    fn has_read_input(&mut self) -> bool {
        self.has_read_input
    }

    fn has_printed_a_queen(&mut self) -> Result<bool> {
        Ok(self.has_printed_a_queen)
    }
}

fn failed(how: Failure, headline: String) -> Call {
    Call::Failed(Mishap { how, headline, stack: Vec::new() })
}
