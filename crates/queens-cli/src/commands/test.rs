//! `queens test`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use queens::Result;
use queens::exam::check_sizes;
use queens_front::judge::{Judgement, has_only_wrong_answers};
use queens_front::language::Language;
use queens_front::refuse;

use crate::answer::Answer;
use crate::json::{self, DiagnosisJson};
use crate::judge::{Terms, test_command, test_file};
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
    #[arg(long, conflicts_with = "command", ignore_case = true)]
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
        check_sizes(&self.sizes)?;
        let work = session.work.clone();
        let terms = Terms { sizes: self.sizes.clone(), time_limit: self.time_limit, work };
        let Judgement { subject, diagnosis } = self.judge(&terms)?;
        if self.format == ReportFormat::Json {
            output::line(json::text(&DiagnosisJson::new(&diagnosis)))?;
        } else {
            output::line(format!("{subject}\n{diagnosis}"))?;
            if has_only_wrong_answers(&diagnosis) && diagnosis.causes().len() != 1 {
                output::line("\nTo see what a right search does at each step: queens trace 4")?;
            }
        }
        Ok(if diagnosis.is_right() { Answer::Yes } else { Answer::No })
    }

    fn judge(&self, terms: &Terms) -> Result<Judgement> {
        let Some(path) = &self.file else { return test_command(&self.command, terms) };
        let Some(language) = self.language.or(Language::of_file(path)) else {
            refuse!(
                "{path:?} does not end in .py, .js, .java or .cpp; give --language, or test any \
                 other program with `queens test -- COMMAND`"
            );
        };
        test_file(path, language, terms)
    }
}
