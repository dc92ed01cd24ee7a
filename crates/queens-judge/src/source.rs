//! A learner's file, and its lines as a report quotes them.

use queens::words::excerpt;
use queens::{Error, Result, invalid, message};

use crate::language::Language;
use crate::returned::Entry;

const LONGEST_LINE: usize = 200;
/// The innermost line of a stack is shown, and this many of its callers.
const MOST_CALLERS: usize = 2;
const MOST_COMPILER_ERRORS: usize = 3;

pub struct SourceFile {
    /// As the user named it.
    pub(crate) name: String,
    pub(crate) language: Language,
    pub(crate) text: String,
    /// Whether something that came with copying it was taken out.
    was_cleaned: bool,
}

impl SourceFile {
    pub const MAX_BYTES: usize = 1_000_000;

    pub fn new(name: &str, language: Language, saved: &str) -> Result<Self> {
        let name = one_line(name);
        if saved.len() > Self::MAX_BYTES {
            invalid!("{name} is over 1 MB, the limit for a solution; is it the right file?");
        }
        let saved = saved.replace("\r\n", "\n").replace('\r', "\n");
        // A page or a chat adds fences, and spaces that no compiler takes.
        let lines =
            saved.split('\n').map(|line| if line.trim().starts_with("```") { "" } else { line });
        let text = Vec::from_iter(lines).join("\n").replace('\u{a0}', " ");
        Ok(Self { name, language, was_cleaned: text != saved, text })
    }

    pub(crate) fn note(&self) -> Option<&'static str> {
        self.was_cleaned.then_some(
            "It has ``` fences or non-breaking spaces, which were left out. Remove them before you \
             run it elsewhere.",
        )
    }

    /// Those of LeetCode's functions that it names.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        [Entry::Lister, Entry::Counter]
            .into_iter()
            .filter(|it| self.text.contains(it.name()))
            .collect()
    }

    /// Whether a counter's search has the lister's name, as in `solveNQueens(row + 1)`.
    pub(crate) fn lister_is_a_helper(&self) -> bool {
        let takes_more_than_n = |after_name: &str| {
            let arguments = after_name.split([')', '\n']).next().unwrap_or_default();
            arguments.starts_with('(') && arguments.replace("self,", "").contains([',', '+'])
        };
        let mut uses = self.text.split(Entry::Lister.name()).skip(1);
        self.text.contains(Entry::Counter.name()) && uses.any(takes_more_than_n)
    }

    pub(crate) fn lacks_a_function(&self) -> Error {
        let name = &self.name;
        let lack = format!("{name} has no solveNQueens or totalNQueens");
        Error::Invalid(match (self.entries().first(), self.near_miss()) {
            (Some(entry), _) => message!(
                "{name} has a {} that cannot be called; it must take n alone, and stand by itself \
                 or be public in the class Solution",
                entry.name()
            ),
            (None, Some(other)) => {
                message!(
                    "{lack}; rename `{}` to one of them, in the same letter case",
                    one_line(other)
                )
            }
            (None, None) => {
                message!(
                    "{lack}; give it one, or test a whole program with `queens test -- COMMAND`"
                )
            }
        })
    }

    /// A name in the text that may have been meant for one of LeetCode's.
    fn near_miss(&self) -> Option<&str> {
        let mut names = self.text.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
        names.find(|name| {
            let name = name.to_lowercase();
            name.contains("queen") && (name.starts_with("solve") || name.starts_with("total"))
        })
    }

    fn line(&self, number: usize) -> Option<String> {
        self.text.lines().nth(number.checked_sub(1)?).map(one_line)
    }

    /// Where a program was, from the lines of its stack, the innermost first.
    pub(crate) fn stack_trace(&self, stack: &[usize]) -> Vec<String> {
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
    pub(crate) fn does_not_compile(&self, mut complaints: Vec<(usize, String)>) -> Error {
        complaints.dedup_by_key(|&mut (line, _)| line);
        let mut text = format!("{} does not compile", self.name);
        for (number, message) in complaints.iter().take(MOST_COMPILER_ERRORS) {
            let message = one_line(message);
            text += &match self.line(*number) {
                Some(line) => format!("\n  line {number}: {message}\n      {line}"),
                None if *number > 0 => format!("\n  at the end of the file: {message}"),
                None => format!("\n  {message}"),
            };
        }
        if let Some(more @ 1..) = complaints.len().checked_sub(MOST_COMPILER_ERRORS) {
            text += &format!("\n  and {more} more, which may follow from these");
        }
        Error::Invalid(text.into())
    }
}

/// One line of a user's text, cut short, that cannot command the terminal.
pub fn one_line(line: &str) -> String {
    let line = anstream::adapter::strip_str(line.trim()).to_string();
    excerpt(&line.replace(char::is_control, " "), LONGEST_LINE)
}
