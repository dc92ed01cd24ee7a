//! How each language's harness is built and started.

use std::fs;
use std::io::ErrorKind;
use std::process::Command;
use std::time::Duration;

use queens::{Error, Result};
use queens_front::judge::{SourceFile, harmless};
use queens_front::language::Language;
use queens_front::refuse;

use super::errors::lines_named;
use super::process::{Allowance, Ending, Process};
use super::workshop::Workshop;

/// For a compiler, or for a runtime to start.
pub const BUILDING: Allowance = Allowance { time: Duration::from_secs(60), bytes: 10_000_000 };
/// A read of standard input shows only if there is something to read.
pub const NO_INPUT: &str = "\n";

pub struct Toolchain {
    /// The name of our copy of the learner's file.
    pub solution: &'static str,
    harness: &'static str,
    harness_text: &'static str,
    /// Files that the harness loads, with their texts.
    helpers: &'static [(&'static str, &'static str)],
    /// The first of these that exists is used.
    programs: &'static [&'static str],
    options: &'static [&'static str],
    /// What to install.
    pub needs: &'static str,
}

const PYTHON: Toolchain = Toolchain {
    solution: "solution.py",
    harness: "harness.py",
    harness_text: include_str!("../../harness/harness.py"),
    helpers: &[],
    // On Windows, `python3` is often a stub that opens the store.
    programs: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    options: &["-B", "-X", "utf8"],
    needs: "Python 3",
};

const JAVASCRIPT: Toolchain = Toolchain {
    solution: "solution.js",
    harness: "harness.cjs",
    harness_text: include_str!("../../harness/harness.cjs"),
    helpers: &[("calling.mjs", include_str!("../../harness/calling.mjs"))],
    programs: &["node", "nodejs"],
    options: &["--trace-sigint", "--max-old-space-size=2048"],
    needs: "Node.js 16 or later",
};

const JAVA: Toolchain = Toolchain {
    solution: "solution.java",
    harness: "Harness.java",
    harness_text: include_str!("../../harness/Harness.java"),
    helpers: &[],
    programs: &["java"],
    options: &["-Xmx2g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"],
    needs: "a JDK, 11 or later, which has both java and javac",
};

const CPP: Toolchain = Toolchain {
    solution: "solution.cpp",
    harness: "harness.cpp",
    harness_text: include_str!("../../harness/harness.cpp"),
    helpers: &[],
    programs: &["g++", "clang++", "c++"],
    options: &["-std=c++20", "-Og", "-w", "-fmax-errors=10", "-o", "program"],
    needs: "a compiler of C++20",
};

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

impl Toolchain {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::Javascript => &JAVASCRIPT,
            Language::Java => &JAVA,
            Language::Cpp => &CPP,
        }
    }

    /// Whether it has a step of its own for compiling. The other harnesses do that themselves.
    pub fn compiles_first(&self) -> bool {
        self.solution == CPP.solution
    }

    /// Starts the harness, with the function's name and then the first and last sizes.
    pub fn start<'a>(
        &self,
        source: &SourceFile,
        arguments: &[String; 3],
        workshop: &'a Workshop,
    ) -> Result<Process<'a>> {
        fs::write(workshop.file(self.solution), &source.text)?;
        fs::write(workshop.file(self.harness), self.harness_text)?;
        for (name, text) in self.helpers {
            fs::write(workshop.file(name), text)?;
        }
        if !self.compiles_first() {
            return self.launch(&[], arguments, workshop);
        }
        self.compile(source, &arguments[0], workshop)?;
        let mut command = Command::new(workshop.file("program"));
        command.args(arguments).current_dir(workshop.folder());
        command.env("ASAN_OPTIONS", SANITIZER_OPTIONS).env("UBSAN_OPTIONS", "print_stacktrace=1");
        Ok(Process::start(command, NO_INPUT, workshop)?)
    }

    fn launch<'a>(
        &self,
        options: &[&str],
        arguments: &[String],
        workshop: &'a Workshop,
    ) -> Result<Process<'a>> {
        for program in self.programs {
            let mut command = Command::new(program);
            command.args(self.options).args(options).arg(self.harness).args(arguments);
            // Whatever it writes goes with the folder, and its messages are in the one language.
            command.current_dir(workshop.folder()).env("TMPDIR", workshop.folder());
            command.env("LANGUAGE", "C").env("QUEENS_FOLDER", std::env::current_dir()?);
            match Process::start(command, NO_INPUT, workshop) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                started => return Ok(started?),
            }
        }
        refuse!("{} is not on the PATH; install {}", self.programs.join(" or "), self.needs)
    }

    fn compile(&self, source: &SourceFile, entry: &str, workshop: &Workshop) -> Result<()> {
        let define = [format!("-DQUEENS_ENTRY={entry}")];
        let attempt = |checks: &[&str]| -> Result<Option<String>> {
            let mut compiler = self.launch(checks, &define, workshop)?;
            match compiler.wait_for_exit(BUILDING)? {
                Ending::Exited(status) if status.success() => Ok(None),
                Ending::OutOfTime { .. } => {
                    refuse!("{} took over a minute to compile", source.name)
                }
                _ => Ok(Some(compiler.complaints()?)),
            }
        };
        let mut complaints = attempt(CPP_CHECKS)?;
        // Some compilers come without the sanitizers' libraries.
        let lacks = |text: &String| ["asan", "-fsanitize"].iter().any(|word| text.contains(word));
        if complaints.as_ref().is_some_and(lacks) {
            complaints = attempt(&[])?;
        }
        complaints.map_or(Ok(()), |text| Err(self.compiler_error(&text, source)))
    }

    /// An error inside a library's template is put on the learner's line that led to it.
    fn compiler_error(&self, complaints: &str, source: &SourceFile) -> Error {
        let mut errors = Vec::new();
        let mut last_line = 0;
        for line in complaints.lines() {
            last_line = lines_named(line, self.solution).first().copied().unwrap_or(last_line);
            if let Some(undefined) = line.find("undefined reference") {
                errors.push((last_line, line[undefined..].to_owned()));
            }
            let Some((place, message)) = line.split_once(" error: ") else { continue };
            if place.starts_with(self.harness) && errors.is_empty() {
                let message = format!("{}; is a `}}` or a `;` missing?", harmless(message));
                return source.does_not_compile(&[(usize::MAX, message)]);
            }
            if !place.starts_with(self.harness) && !place.starts_with("collect2") {
                errors.push((last_line, message.to_owned()));
            }
        }
        source.does_not_compile(&errors)
    }
}
