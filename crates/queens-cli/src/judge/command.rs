//! Tests any command, by running it once for each size and reading what it prints.

use std::io::ErrorKind;
use std::process::Command;

use queens::Result;
use queens::exam::{Failure, Reply, examine};
use queens_front::judge::{Judgement, harmless, has_only_wrong_answers};
use queens_front::refuse;

use super::Terms;
use super::errors;
use super::process::{Allowance, Ending, Process};
use super::toolchain::NO_INPUT;
use super::workshop::Workshop;

const PLACEHOLDER: &str = "{n}";
/// Of a longer error, the start and the end are shown, since languages put the gist at either.
const LINES_AT_EACH_END: usize = 4;
const UNREAD: &str = "It never read its standard input, where n was sent. To give n as an \
                      argument, put {n} in the command.";

pub fn test_command(words: &[String], terms: &Terms) -> Result<Judgement> {
    let workshop = Workshop::new(&terms.work)?;
    let takes_argument = words.iter().any(|word| word.contains(PLACEHOLDER));
    let mut has_read_input = false;
    let mut diagnosis = examine(terms.sizes.clone(), &terms.work, |n| {
        let input = if takes_argument { NO_INPUT.to_owned() } else { format!("{n}\n") };
        let mut process = start(words, n, &input, &workshop)?;
        let reply = reply(&mut process, Allowance::for_size(n, terms.time_limit))?;
        has_read_input |= process.has_read_input();
        Ok(with_input_advice(reply, takes_argument, process.has_read_input()))
    })?;

    if has_only_wrong_answers(&diagnosis) && !takes_argument && !has_read_input {
        diagnosis.add_note(UNREAD);
    }
    Ok(Judgement { subject: harmless(&words.join(" ")), diagnosis })
}

fn start<'a>(
    words: &[String],
    n: usize,
    input: &str,
    workshop: &'a Workshop,
) -> Result<Process<'a>> {
    let words: Vec<_> =
        words.iter().map(|word| word.replace(PLACEHOLDER, &n.to_string())).collect();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    let program = harmless(&words[0]);
    match Process::start(command, input, workshop) {
        Ok(process) => Ok(process),
        Err(error) if error.kind() == ErrorKind::NotFound => refuse!(
            "`{program}` was not found; give each word of the command by itself, and write a \
             program in this folder as ./NAME"
        ),
        Err(error) => refuse!(
            "`{program}` cannot be started: {error}; make it executable, or put its interpreter \
             before it"
        ),
    }
}

fn reply(process: &mut Process, allowance: Allowance) -> Result<Reply> {
    let ending = process.wait_for_exit(allowance)?;
    if matches!(ending, Ending::Exited(status) if status.success()) {
        return Ok(Reply::Printed(process.printed()?));
    }
    let (how, account) = errors::of_ending(ending, allowance);
    process.interrupt(allowance)?;
    let lines = [vec![account], abridged(&process.complaints()?)].concat();
    Ok(Reply::Failed(how, lines.join("\n")))
}

fn abridged(complaints: &str) -> Vec<String> {
    // Python's rows of carets point at nothing once lines are trimmed.
    let says_something = |line: &&str| line.chars().any(char::is_alphanumeric);
    let mut lines: Vec<_> = complaints.lines().filter(says_something).map(harmless).collect();
    lines.dedup();
    if lines.len() > 2 * LINES_AT_EACH_END + 1 {
        lines.splice(LINES_AT_EACH_END..lines.len() - LINES_AT_EACH_END, ["…".to_owned()]);
    }
    lines
}

/// A program that looks for n in the wrong place fails for that reason, whatever its error.
fn with_input_advice(reply: Reply, takes_argument: bool, has_read_input: bool) -> Reply {
    let Reply::Failed(Failure::Crash | Failure::Hang, account) = &reply else { return reply };
    if takes_argument && has_read_input {
        let advice =
            "It reads standard input, where nothing is sent. To get n there, leave {n} out.";
        return Reply::Failed(Failure::ReadsInput, format!("{account}\n{advice}"));
    }
    if !takes_argument && !has_read_input && matches!(reply, Reply::Failed(Failure::Crash, _)) {
        return Reply::Failed(Failure::IgnoresInput, format!("{account}\n{UNREAD}"));
    }
    reply
}
