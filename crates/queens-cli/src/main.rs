//! The `queens` command: a thin layer over the library.

mod answer;
mod assurance;
#[cfg(feature = "gpu")]
mod card;
mod chequered;
mod class;
mod commands;
mod examination;
mod forecast;
mod host;
mod input;
mod json;
mod ledgers;
mod meanwhile;
mod names;
mod options;
mod output;
mod serve;
mod session;
mod slurm;
mod source;
mod tally;
mod termination;
mod verdicts;
mod watchdog;
mod wording;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use queens::Error;

use answer::{Answer, BAD_INPUT, INTERRUPTED};
use commands::Command;
use session::Session;

const EXAMPLES: &str = "\
Examples:
  queens test homework.py            what is wrong with my program?
  queens grade moodle.zip --task all mark a class
  queens list 8                      all 92 boards
  queens count 18                    how many, without building any
  queens solve 8 --place b4,d5       complete a board
  my-solver | queens check --all     name its wrong, repeated and missing boards
  queens count 8 --pieces 8N         other pieces
  queens count 25 --dry-run          how long that would take
  queens serve                       watch the search in a browser

Exit status: 0 done, 1 a proven no, 2 bad input or a limit passed, 3 no answer yet, \
130 interrupted.";

/// List, count, complete and check N-Queens boards
#[derive(Parser)]
#[command(name = "queens", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print no progress, and no notes but those on how the input was read
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

fn main() -> ExitCode {
    host::enter_if_asked();
    let Cli { command, quiet } = Cli::parse();
    let status = match command.run(&Session::new(quiet), Cli::command) {
        Ok(answer) => answer as u8,
        // The reader of our output has seen enough, as `head` does.
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Answer::Yes as u8,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {}", error.worded(wording::as_option));
            match error {
                Error::TimedOut | Error::Undecided(_) => Answer::NotYet as u8,
                Error::Cancelled => INTERRUPTED,
                _ => BAD_INPUT,
            }
        }
    };
    ExitCode::from(status)
}
