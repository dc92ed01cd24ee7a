//! Everything that goes to stderr while a command runs, and Ctrl-C.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::Work;

pub const INTERRUPTED: u8 = 130;

#[derive(Clone)]
pub struct Session {
    quiet: bool,
    /// Cancelled by Ctrl-C. Every job's `Work` is made from it.
    pub work: Work,
}

impl Session {
    pub fn new(quiet: bool) -> Self {
        let work = Work::new();
        let handle = work.clone();
        // Without a handler, Ctrl-C still ends the process, only less tidily.
        let _ = ctrlc::set_handler(move || {
            handle.cancel();
            // A job that is waiting for input cannot notice.
            thread::sleep(Duration::from_millis(500));
            std::process::exit(INTERRUPTED.into());
        });
        Self { quiet, work }
    }

    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            let _ = writeln!(std::io::stderr(), "note: {note}");
        }
    }

    /// Says why the answer is no. That is no result, so it stays off stdout.
    pub fn no(&self, reason: impl Display) -> crate::Answer {
        let _ = writeln!(std::io::stderr(), "{reason}");
        crate::Answer::No
    }

    pub fn not_yet(&self, reason: impl Display) -> crate::Answer {
        self.no(reason);
        crate::Answer::NotYet
    }

    /// Runs a job, with a progress bar once it passes a second, if stderr is a terminal.
    pub fn with_progress<T>(&self, job: impl FnOnce() -> T) -> T {
        if self.quiet || !std::io::stderr().is_terminal() {
            return job();
        }
        let (done, finished) = channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let still_running =
                    |millis| finished.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout);
                let start = Instant::now();
                if !still_running(1000) {
                    return;
                }
                let bar = ProgressBar::new(1000);
                loop {
                    show(&bar, self.work.progress(), start.elapsed());
                    if !still_running(200) {
                        break bar.finish_and_clear();
                    }
                }
            });
            let result = job();
            drop(done);
            result
        })
    }
}

fn show(bar: &ProgressBar, share: f64, elapsed: Duration) {
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - share) / share);
    let (template, message) = match left {
        Ok(left) => ("{bar:30} {msg}", format!("{:.1}%, ETA {}", 100.0 * share, HumanDuration(left))),
        Err(_) => ("{spinner} {msg}", format!("working for {}", HumanDuration(elapsed))),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.set_position((1000.0 * share) as u64);
    bar.set_message(message);
    bar.tick();
}

/// A long time, in days once it passes two of them.
pub fn roughly(time: Duration) -> String {
    match time.as_secs() / 86_400 {
        0..2 => HumanDuration(time).to_string(),
        days @ 2..730 => format!("{days} days"),
        days => format!("{days} days ({})", HumanDuration(time)),
    }
}
