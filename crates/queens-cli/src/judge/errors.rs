//! Puts a program's own errors into the report: short, harmless, and with its own line numbers.

use std::process::ExitStatus;

use queens::exam::Failure;
use queens_front::judge::{EXITED, harmless};

use super::process::{Allowance, Ending};

/// A program that runs out of time with this share of its output used is flooding.
const FLOODING_SHARE: u64 = 20;
/// What stands before the gist of an error that ends a process outright.
const HERALDS: [&str; 6] =
    ["runtime error: ", "what(): ", "Assertion ", "AddressSanitizer: ", "FATAL ERROR: ", "Error: "];

/// The kind of failure, and a sentence on it.
pub fn of_ending(ending: Ending, allowance: Allowance) -> (Failure, String) {
    let seconds = allowance.time.as_secs_f64();
    match ending {
        Ending::TooMuchOutput => {
            let megabytes = allowance.megabytes();
            (Failure::Flood, format!("It was stopped after printing or returning {megabytes} MB."))
        }
        Ending::OutOfTime { printed } if printed > allowance.bytes / FLOODING_SHARE => {
            (Failure::Flood, format!("It was stopped after {seconds} s, still printing."))
        }
        Ending::OutOfTime { .. } => {
            (Failure::Hang, format!("It was stopped after {seconds} s; --time-limit changes that."))
        }
        Ending::Exited(status) => (Failure::Crash, of_status(status)),
        Ending::Ready => (Failure::Crash, String::new()),
    }
}

fn of_status(status: ExitStatus) -> String {
    match status.code() {
        Some(0) => EXITED.to_owned(),
        Some(code) => format!("It ended with exit status {code}."),
        None => format!("It was ended by {status}."),
    }
}

/// The one line that says why a runtime gave up.
pub fn gist(complaints: &str) -> Option<String> {
    HERALDS.iter().find_map(|&herald| {
        let line = complaints.lines().find(|line| line.contains(herald))?;
        let from_herald = &line[line.find(herald)?..];
        let without_address = from_herald.split(" on address ").next()?;
        let is_index = line.contains("size()' failed");
        let meaning = if is_index { "An index is past the end: " } else { "" };
        Some(harmless(&format!("{meaning}{without_address}")))
    })
}

/// The numbers that follow `file:` in a text.
pub fn lines_named(text: &str, file: &str) -> Vec<usize> {
    let after_name = text.split(file).skip(1).filter_map(|rest| rest.strip_prefix(':'));
    let number = |rest: &str| rest.split(|mark: char| !mark.is_ascii_digit()).next()?.parse().ok();
    after_name.filter_map(number).collect()
}
