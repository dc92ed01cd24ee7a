//! A learner's file, and its lines as a report quotes them.

use queens::{Error, Result};

use crate::refuse;

pub const MAX_SOURCE_BYTES: usize = 1_000_000;
const LONGEST_LINE: usize = 200;
/// The innermost line of a stack is shown, and this many of its callers.
const MOST_CALLERS: usize = 2;
const MOST_COMPILER_ERRORS: usize = 3;

pub struct SourceFile {
    /// As the user named it.
    pub name: String,
    pub text: String,
    /// Whether something that came with copying it was taken out.
    pub was_cleaned: bool,
}

impl SourceFile {
    pub fn new(name: &str, saved: &str) -> Result<Self> {
        let name = harmless(name);
        if saved.len() > MAX_SOURCE_BYTES {
            refuse!("{name} is over 1 MB, the limit for a solution; is it the right file?");
        }
        let saved = saved.replace("\r\n", "\n").replace('\r', "\n");
        // A page or a chat adds fences, and spaces that no compiler takes.
        let lines =
            saved.split('\n').map(|line| if line.trim().starts_with("```") { "" } else { line });
        let text = Vec::from_iter(lines).join("\n").replace('\u{a0}', " ");
        Ok(Self { name, was_cleaned: text != saved, text })
    }

    /// A name in the text that may have been meant for one of LeetCode's.
    pub fn near_miss(&self) -> Option<&str> {
        let mut names = self.text.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
        names.find(|name| {
            let name = name.to_lowercase();
            name.contains("queen") && (name.starts_with("solve") || name.starts_with("total"))
        })
    }

    fn line(&self, number: usize) -> Option<String> {
        self.text.lines().nth(number.checked_sub(1)?).map(harmless)
    }

    /// Where a program was, from the lines of its stack, the innermost first.
    pub fn whereabouts(&self, stack: &[usize]) -> Vec<String> {
        let mut seen = Vec::new();
        let mut lines = Vec::new();
        for &number in stack {
            let Some(line) = self.line(number).filter(|_| !seen.contains(&number)) else {
                continue;
            };
            let lead = if seen.is_empty() { "at" } else { "called from" };
            lines.push(format!("{lead} line {number}: {line}"));
            seen.push(number);
        }
        lines.truncate(1 + MOST_CALLERS);
        lines
    }

    /// The error for a file that does not compile, from each complaint's line and message.
    pub fn does_not_compile(&self, complaints: &[(usize, String)]) -> Error {
        let mut complaints = complaints.to_vec();
        complaints.dedup_by_key(|&mut (line, _)| line);
        let mut text = format!("{} does not compile", self.name);
        for (number, message) in complaints.iter().take(MOST_COMPILER_ERRORS) {
            let message = harmless(message);
            text += &match self.line(*number) {
                Some(line) => format!("\n  line {number}: {message}\n      {line}"),
                None if *number > 0 => format!("\n  at the end of the file: {message}"),
                None => format!("\n  {message}"),
            };
        }
        if let Some(more @ 1..) = complaints.len().checked_sub(MOST_COMPILER_ERRORS) {
            text += &format!("\n  and {more} more, which may follow from these");
        }
        Error::Invalid(text)
    }
}

/// One line of a user's text, cut short, that cannot command the terminal.
pub fn harmless(line: &str) -> String {
    let line = anstream::adapter::strip_str(line.trim()).to_string();
    let plain = line.chars().map(|mark| if mark.is_control() { ' ' } else { mark });
    let ellipsis = line.chars().nth(LONGEST_LINE).map(|_| '…');
    plain.take(LONGEST_LINE).chain(ellipsis).collect()
}
