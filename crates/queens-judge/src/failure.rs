//! Puts a program's own errors into the report: short, harmless, and with its own line numbers.

use queens::{Error, message};

use crate::language::Language;
use crate::protocol::{Ending, Limits, Message, Outcome};
use crate::size_result::{Failure, Reply};
use crate::source::{SourceFile, one_line};

/// A program that runs out of time with this share of its output used is flooding.
const FLOODING_SHARE: usize = 20;
/// Of a longer error, the start and the end are shown, since languages put the gist at either.
const LINES_AT_EACH_END: usize = 4;
/// What stands before the gist of an error that ends a process outright.
const GIST_PREFIXES: [&str; 6] =
    ["runtime error: ", "what(): ", "Assertion ", "AddressSanitizer: ", "FATAL ERROR: ", "Error: "];

/// For a command or a function, whose lines are not known.
pub fn of_whole(outcome: &Outcome, limits: Limits) -> Reply {
    let (how, headline) = of_ending(&outcome.ending, limits);
    // Python's rows of carets point at nothing once lines are trimmed.
    let says_something = |line: &&str| line.chars().any(char::is_alphanumeric);
    let mut lines: Vec<_> = outcome.stderr.lines().filter(says_something).map(one_line).collect();
    lines.dedup();
    if lines.len() > 2 * LINES_AT_EACH_END + 1 {
        lines.splice(LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END, ["…".to_owned()]);
    }
    Reply::Failed(how, [vec![headline], lines].concat().join("\n"))
}

pub fn of_file(source: &SourceFile, outcome: &Outcome, limits: Limits) -> Reply {
    let (how, mut headline) = of_ending(&outcome.ending, limits);
    let mut stack = lines_named(&outcome.stderr, source);
    if how == Failure::Crash && outcome.ending != Ending::Replied {
        headline = gist(&outcome.stderr).unwrap_or(headline);
    }
    if let Some(Message::Error(lines, error)) = outcome.parsed_messages().next() {
        stack = lines;
        if outcome.ending == Ending::Replied && !error.is_empty() {
            headline = one_line(error);
        }
    }
    Reply::Failed(how, [vec![headline], source.stack_trace(&stack)].concat().join("\n"))
}

fn of_ending(ending: &Ending, limits: Limits) -> (Failure, String) {
    let stopped = format!("It was stopped after {} s", limits.seconds);
    match ending {
        Ending::Flooded(amount) => {
            let amount = one_line(amount);
            (Failure::Flood, format!("It was stopped after printing or returning {amount}."))
        }
        Ending::OutOfTime(printed) if *printed > limits.bytes / FLOODING_SHARE => {
            (Failure::Flood, format!("{stopped}, still printing."))
        }
        Ending::OutOfTime(_) => (Failure::Hang, format!("{stopped}.")),
        Ending::Replied | Ending::Exited(0) => {
            (Failure::Crash, "It exited, instead of returning an answer.".to_owned())
        }
        Ending::Exited(status) => (Failure::Crash, format!("It ended with exit status {status}.")),
        Ending::Died(cause) => (Failure::Crash, one_line(cause)),
    }
}

/// The one line that says why a runtime gave up.
fn gist(stderr: &str) -> Option<String> {
    GIST_PREFIXES.iter().find_map(|&prefix| {
        let line = stderr.lines().find(|line| line.contains(prefix))?;
        let from_prefix = &line[line.find(prefix)?..];
        let without_address = from_prefix.split(" on address ").next()?;
        let is_index = line.contains("size()' failed");
        let meaning = if is_index { "An index is past the end: " } else { "" };
        Some(one_line(&format!("{meaning}{without_address}")))
    })
}

/// The numbers that follow the file's name in a text, as in `solution.cpp:12`.
fn lines_named(text: &str, source: &SourceFile) -> Vec<usize> {
    let after_name = text.split(source.language.solution_file()).skip(1);
    let number = |rest: &str| {
        rest.strip_prefix(':')?.split(|mark: char| !mark.is_ascii_digit()).next()?.parse().ok()
    };
    after_name.filter_map(number).collect()
}

/// Why a harness did not get as far as the learner's code. None if it did.
pub fn to_start(source: &SourceFile, outcome: &Outcome) -> Option<Error> {
    let mut errors = Vec::new();
    for message in outcome.parsed_messages() {
        match message {
            Message::Compiled => return None,
            Message::Invalid(line, text) => errors.push((line, text.to_owned())),
            _ => {}
        }
    }
    if source.language == Language::Cpp {
        errors = cpp_errors(&outcome.stderr, source);
    }
    if !errors.is_empty() {
        return Some(source.does_not_compile(errors));
    }
    let name = &source.name;
    let last_words = match &outcome.ending {
        Ending::OutOfTime(_) => {
            return Some(Error::Invalid(message!("{name} took too long to compile")));
        }
        Ending::Died(cause) => cause,
        _ => outcome.stderr.trim().lines().last().unwrap_or_default(),
    };
    let needs = source.language.needs();
    let said = one_line(last_words);
    Some(Error::Invalid(message!("{name} could not be started; it needs {needs}:\n  {said}")))
}

/// An error inside a library's template is put on the learner's line that led to it.
fn cpp_errors(stderr: &str, source: &SourceFile) -> Vec<(usize, String)> {
    let mut errors = Vec::new();
    let mut last_line = 0;
    for line in stderr.lines() {
        last_line = lines_named(line, source).first().copied().unwrap_or(last_line);
        if let Some(undefined) = line.find("undefined reference") {
            errors.push((last_line, line[undefined..].to_owned()));
        }
        let Some((place, message)) = line.split_once(" error: ") else { continue };
        let is_in_harness = place.starts_with("harness.cpp");
        if is_in_harness && errors.is_empty() {
            return vec![(usize::MAX, format!("{message}; is a `}}` or a `;` missing?"))];
        }
        if !is_in_harness && !place.starts_with("collect2") {
            errors.push((last_line, message.to_owned()));
        }
    }
    errors
}
