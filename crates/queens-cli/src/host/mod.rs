//! Runs a learner's program as a process, for the judge.

mod process;
mod toolchain;

use std::io::ErrorKind;
use std::process::Command;

use queens::{Result, Work, invalid};
use queens_judge::{Ending, Language, Limits, Outcome, Request, one_line};
use tempfile::TempDir;

use process::Process;

/// Of what a function prints, only the start is of use.
const BYTES_OVERHEARD: u64 = 100_000;

pub struct Host {
    /// None for a command.
    language: Option<Language>,
    /// It waits between calls. It comes before the folder, so that it is stopped before that goes.
    harness: Option<Process>,
    folder: TempDir,
    work: Work,
}

impl Host {
    pub fn new(language: Option<Language>, work: &Work) -> Result<Self> {
        #[cfg(unix)]
        cancel_when_told_to_end(work.clone())?;
        let folder = TempDir::with_prefix("queens-test-")?;
        Ok(Self { language, harness: None, folder, work: work.clone() })
    }

    pub fn run(&mut self, request: Request) -> Result<Outcome> {
        match request {
            Request::Start { source, entry, first, last, .. } => {
                self.harness = None;
                self.start(&source, [entry.to_owned(), first.to_string(), last.to_string()])
            }
            Request::Call { limits, .. } => {
                let harness = self.harness.as_mut().expect("the judge starts a harness first");
                harness.run(limits, |_| true, BYTES_OVERHEARD)
            }
            Request::Command { words, input, limits } => self.run_command(&words, &input, limits),
        }
    }

    /// The arguments are the harness's.
    fn start(&mut self, source: &str, arguments: [String; 3]) -> Result<Outcome> {
        let language = self.language.expect("only a file has a harness");
        let folder = self.folder.path();
        std::fs::write(folder.join(language.solution_file()), source)?;
        for (name, text) in language.harness() {
            std::fs::write(folder.join(name), text)?;
        }
        if language == Language::Cpp {
            let compiled = toolchain::compile_cpp(&arguments[0], folder, &self.work)?;
            if compiled.ending != Ending::Exited(0) {
                return Ok(compiled);
            }
        }
        let harness =
            self.harness.insert(toolchain::start(language, &arguments, folder, &self.work)?);
        harness.run(toolchain::STARTING, |message| message == "compiled", 0)
    }

    fn run_command(&self, words: &[String], input: &str, limits: Limits) -> Result<Outcome> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let program = one_line(&words[0]);
        match Process::start(command, input, self.folder.path(), &self.work) {
            Ok(mut process) => process.run(limits, |_| false, u64::MAX),
            Err(error) if error.kind() == ErrorKind::NotFound => invalid!(
                "`{program}` was not found; give each word of the command by itself, and write a \
                 program in this folder as ./NAME"
            ),
            Err(error) => invalid!(
                "`{program}` cannot be started: {error}; make it executable, or put its \
                 interpreter before it"
            ),
        }
    }
}

/// To end on the spot would leave the folder behind, and the program running.
#[cfg(unix)]
fn cancel_when_told_to_end(work: Work) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP])?;
    std::thread::spawn(move || signals.forever().for_each(|_| work.cancel()));
    Ok(())
}
