//! What the examples share: arguments in, lines out, and a clear error with exit status 2.
#![allow(dead_code, reason = "each example uses a part")]

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
pub type Example = fn(&[String], &mut dyn Write) -> Outcome;

pub fn main(example: Example) -> ExitCode {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match example(&arguments, &mut io::stdout().lock()) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The text of a file, or of standard input for `-`.
pub fn read(path: &str) -> Outcome<String> {
    let text =
        if path == "-" { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(path) };
    let text = text.map_err(|error| format!("cannot read {path} as UTF-8 text: {error}"))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Sorted, so that equal items are neighbours.
pub fn sorted(items: &[String]) -> Vec<&str> {
    let mut items: Vec<_> = items.iter().map(String::as_str).collect();
    items.sort_unstable();
    items
}

pub fn pick(items: &[&str], indices: &[usize]) -> String {
    indices.iter().map(|&index| items[index]).collect::<Vec<_>>().join(" ")
}

/// What a job prints, with `/` between lines, or its error.
pub fn printed(job: impl FnOnce(&mut dyn Write) -> Outcome) -> String {
    let mut out = Vec::new();
    match job(&mut out) {
        Ok(()) => String::from_utf8_lossy(&out).lines().collect::<Vec<_>>().join("/"),
        Err(error) => format!("error: {error}"),
    }
}

pub fn output(example: Example, arguments: &str) -> String {
    printed(|out| example(&arguments.split_whitespace().map(String::from).collect::<Vec<_>>(), out))
}
