//! The `queens` command: a thin layer over the library.

mod commands;
mod input;
mod options;
mod output;
mod serve;
mod session;
mod verdicts;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use queens::Error;

use commands::{Answer, Command};

const EXAMPLES: &str = "\
Examples:
  queens list 8                      all 92 boards
  queens count 18                    how many, without building any
  queens solve 8 --place b4,d5       complete a board
  my-solver | queens check --all     name its wrong, repeated and missing boards
  queens count 8 --pieces 8N         other pieces
  queens count 25 --run q25          a long count that can be stopped and resumed
  queens serve                       watch the search in a browser

Exit status: 0 done, 1 a proven no, 2 bad input or a limit passed, 3 no answer yet, 130 interrupted.";

/// List, count, complete and check N-Queens boards
#[derive(Parser)]
#[command(name = "queens", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print no progress and no notes
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
}

fn main() -> ExitCode {
    let Cli { command, quiet } = Cli::parse();
    ExitCode::from(match command.run(session::Session::new(quiet)) {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Ok(Answer::NotYet) => 3,
        // The reader of our output has seen enough, as `head` does.
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error}");
            match error {
                Error::TimedOut => 3,
                Error::Cancelled => session::INTERRUPTED,
                _ => 2,
            }
        }
    })
}
