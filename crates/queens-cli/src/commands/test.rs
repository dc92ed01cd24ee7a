//! `queens test`.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use queens::{Error, Result, invalid};
use queens_judge::{Failure, Judge, Language, Options, Program, Report, SourceFile, Step};

use crate::answer::Answer;
use crate::host::Host;
use crate::input::{self, in_file};
use crate::json;
use crate::names::language;
use crate::options::{ReportFormat, seconds, size_range};
use crate::output;
use crate::session::Session;

/// In a help text, clap makes a line break of `{n}`. A code that shows as nothing hides it.
const N: &str = "{\u{1b}[0mn}";

#[derive(Args)]
#[command(after_help = format!("\
The program runs with your own rights, and is not confined. Test only code that you would run.

Examples:
  queens test Solution.java                        as LeetCode's editor holds it
  queens test --sizes 1..7 -- ./solver --size {N}  any program that prints boards or a count
  queens test -- python3 solver.py                 with no {N}, it gets n on standard input

Exit status: 0 right, 1 a wrong answer, a crash, a hang or a flood, \
2 it does not compile or start."))]
pub struct TestCommand {
    /// A .py, .js, .java or .cpp file with solveNQueens or totalNQueens; it needs no main
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    #[arg(last = true, help = format!("A command that prints boards or a count; {N} is the size"))]
    command: Vec<String>,

    /// The sizes to test, both ends included
    #[arg(long, value_name = "A..B", default_value = "1..9", value_parser = size_range)]
    #[arg(allow_hyphen_values = true)]
    sizes: RangeInclusive<usize>,

    /// The file's language, if its name does not show it
    #[arg(long, conflicts_with = "command", ignore_case = true, value_parser = language())]
    language: Option<Language>,

    /// How long the program may take for each size
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,

    /// How to print the report
    #[arg(short, long, default_value = "text")]
    format: ReportFormat,
}

impl TestCommand {
    pub fn run(self, session: &Session) -> Result<Answer> {
        let options =
            Options { sizes: self.sizes, time_limit: self.time_limit, work: session.work.clone() };
        options.check()?;
        let language = self.language.or(self.file.as_deref().and_then(Language::of_file));
        let program = match &self.file {
            Some(path) => Program::File(read_source(path, language)?),
            None => Program::Command(self.command),
        };
        let mut judge = Judge::new(program, options)?;
        let mut host = Host::new(language, &session.work)?;
        let Report { subject, diagnosis } = loop {
            match judge.next_step()? {
                Step::Run(request) => judge.observe(host.run(request)?),
                Step::Done(report) => break report,
            }
        };
        // Printing may wait for a pager, and the program should not.
        drop(host);

        if self.format == ReportFormat::Json {
            output::line(json::text(&diagnosis))?;
        } else {
            output::line(format!("{subject}\n{diagnosis}"))?;
            if diagnosis.sizes.iter().any(|size| size.failure == Some(Failure::Hang)) {
                output::line("\nTo give it longer for each size: --time-limit SECONDS")?;
            } else if diagnosis.has_only_wrong_answers() && diagnosis.causes.len() != 1 {
                output::line("\nTo see what a right search does at each step: queens trace 4")?;
            }
        }
        Ok(if diagnosis.ok { Answer::Yes } else { Answer::No })
    }
}

fn read_source(path: &Path, language: Option<Language>) -> Result<SourceFile> {
    let Some(language) = language else {
        invalid!(
            "{path:?} does not end in .py, .js, .java or .cpp; give --language, or test any other \
             program with `queens test -- COMMAND`"
        );
    };
    let bytes = input::open(path)?.take(SourceFile::MAX_BYTES as u64 + 1);
    let saved = input::text_of(bytes).map_err(Error::from).map_err(in_file(path))?;
    SourceFile::new(&path.display().to_string(), language, &saved)
}
