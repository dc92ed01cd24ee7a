//! How each language's harness is built and started.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use queens::{Result, Work, invalid};
use queens_judge::{Ending, Language, Limits, Outcome};

use super::process::Process;

/// For a compiler, or for a runtime to start.
pub const STARTING: Limits = Limits { seconds: 60.0, bytes: 10_000_000 };

/// A read of standard input shows only if there is something to read.
const NO_INPUT: &str = "\n";
/// These turn a bad index into an error with a line number, where it might have passed unseen.
const CPP_CHECKS: &[&str] = &[
    "-g1",
    "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=address,bounds,return,shift-exponent,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
    // An older sanitizer's heap can collide with a program at a random address.
    if cfg!(target_os = "linux") { "-no-pie" } else { "-g1" },
];
const SANITIZER_OPTIONS: &str = "handle_abort=1:detect_leaks=0:hard_rss_limit_mb=2048";

/// The programs, of which the first that exists is used, and their options.
fn tools(language: Language) -> (&'static [&'static str], &'static str) {
    match language {
        // On Windows, `python3` is often a stub that opens the store.
        Language::Python if cfg!(windows) => (&["py", "python"], "-B -X utf8"),
        Language::Python => (&["python3", "python"], "-B -X utf8"),
        Language::Javascript => (&["node", "nodejs"], "--trace-sigint --max-old-space-size=2048"),
        Language::Java => {
            (&["java"], "-Xmx2g -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData")
        }
        Language::Cpp => {
            (&["g++", "clang++", "c++"], "-std=c++20 -Og -w -fmax-errors=10 -o program")
        }
    }
}

/// The other languages' harnesses compile the learner's file themselves.
pub fn compile_cpp(entry: &str, folder: &Path, work: &Work) -> Result<Outcome> {
    let attempt = |checks: &[&str]| {
        let mut arguments = Vec::from_iter(checks.iter().map(|&check| check.to_owned()));
        arguments.push(format!("-DQUEENS_ENTRY={entry}"));
        launch(Language::Cpp, &arguments, folder, work)?.run(STARTING, |_| false, 0)
    };
    let outcome = attempt(CPP_CHECKS)?;
    // Some compilers come without the sanitizers' libraries.
    let lacks_checks = ["asan", "-fsanitize"].iter().any(|word| outcome.stderr.contains(word));
    if outcome.ending != Ending::Exited(0) && lacks_checks { attempt(&[]) } else { Ok(outcome) }
}

pub fn start(
    language: Language,
    arguments: &[String],
    folder: &Path,
    work: &Work,
) -> Result<Process> {
    if language != Language::Cpp {
        return launch(language, arguments, folder, work);
    }
    let mut command = Command::new(folder.join("program"));
    command.args(arguments).current_dir(folder);
    command.env("ASAN_OPTIONS", SANITIZER_OPTIONS).env("UBSAN_OPTIONS", "print_stacktrace=1");
    Ok(Process::start(command, NO_INPUT, folder, work)?)
}

/// Starts the language's own program on its harness.
fn launch(language: Language, arguments: &[String], folder: &Path, work: &Work) -> Result<Process> {
    let (programs, options) = tools(language);
    let (harness, _) = language.harness()[0];
    for program in programs {
        let mut command = Command::new(program);
        command.args(options.split(' ')).arg(harness).args(arguments);
        // Whatever it writes goes with the folder, and its messages are in the one language.
        command.current_dir(folder).env("TMPDIR", folder);
        command.env("LANGUAGE", "C").env("QUEENS_FOLDER", std::env::current_dir()?);
        match Process::start(command, NO_INPUT, folder, work) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            started => return Ok(started?),
        }
    }
    invalid!("{} is not on the PATH; install {}", programs.join(" or "), language.needs())
}
