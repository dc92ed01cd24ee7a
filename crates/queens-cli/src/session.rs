//! Everything that goes to stderr while a command runs, and Ctrl-C.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::{Result, Work};

use crate::answer::{Answer, INTERRUPTED};
use crate::forecast::{Forecaster, Pace, WakingClock};
use crate::meanwhile::meanwhile;

/// After Ctrl-C, a job has this long to stop by itself.
const GRACE: Duration = Duration::from_millis(500);
/// Once it has saved its work, it has this long to say so.
const LAST_WORDS: Duration = Duration::from_millis(50);
/// A shorter job would only make the bar flicker.
const BAR_AFTER: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const BAR_LENGTH: u64 = 1000;

#[derive(Clone)]
pub struct Session {
    quiet: bool,
    forecaster: Forecaster,
    /// Cancelled by Ctrl-C. Every job's `Work` is made from it.
    pub work: Work,
}

impl Session {
    pub fn new(quiet: bool) -> Self {
        let work = Work::new();
        let handle = work.clone();
        // Without a handler, Ctrl-C still ends the process, only less tidily.
        let _ = ctrlc::set_handler(move || interrupt(&handle));
        Self { quiet, forecaster: Forecaster::default(), work }
    }

    /// Lets SIGTERM and SIGHUP end the job as tidily as Ctrl-C does.
    #[cfg(unix)]
    pub fn interrupt_when_told_to_end(&self) -> Result<()> {
        use signal_hook::consts::{SIGHUP, SIGTERM};

        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP])?;
        let work = self.work.clone();
        thread::spawn(move || signals.forever().for_each(|_| interrupt(&work)));
        Ok(())
    }

    /// The same work, which says so if it will take long, and then adds some advice.
    pub fn forecasting(&self, work: Work, advice: &'static str) -> Work {
        if self.quiet {
            return work;
        }
        let session = self.clone();
        work.on_forecast(move |time| {
            if let Some(note) = session.forecaster.note_for(time) {
                session.note(format!("{note}{advice}"));
            }
        })
    }

    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            let _ = writeln!(std::io::stderr(), "note: {note}");
        }
    }

    /// Says why the answer is no. That is no result, so it stays off stdout.
    pub fn no(&self, reason: impl Display) -> Answer {
        let _ = writeln!(std::io::stderr(), "{reason}");
        Answer::No
    }

    pub fn not_yet(&self, reason: impl Display) -> Answer {
        self.no(reason);
        Answer::NotYet
    }

    /// Runs a job whose length is not known, and says what it is doing if stderr is a terminal.
    pub fn with_spinner<T>(&self, doing: String, job: impl FnOnce() -> T) -> T {
        let spinner = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
        let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
        spinner.set_style(style.expect("the template is valid"));
        spinner.set_message(doing);
        spinner.enable_steady_tick(REDRAW_EVERY);
        let result = job();
        spinner.finish_and_clear();
        result
    }

    /// For a job in so many like pieces. It shows only if stderr is a terminal.
    pub fn bar(&self, pieces: usize) -> ProgressBar {
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(pieces as u64) };
        let style = ProgressStyle::with_template("{bar:30} {pos} of {len}, ETA {eta}");
        bar.set_style(style.expect("the template is valid"));
        bar.tick();
        bar
    }

    /// Runs a job, with a progress bar once it passes a second, if stderr is a terminal.
    pub fn with_progress<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.quiet {
            return job();
        }
        let is_terminal = std::io::stderr().is_terminal();
        let mut clock = WakingClock::new(Instant::now());
        let mut bar: Option<ProgressBar> = None;
        let redraw = || {
            let pace = Pace::of(&self.work, clock.read(Instant::now()));
            if let Some(note) = self.forecaster.note_by_pace(pace) {
                // A bar is wiped first, or the note would be written over it.
                bar.take().inspect(ProgressBar::finish_and_clear);
                self.note(note);
            }
            if is_terminal && pace.elapsed > BAR_AFTER {
                let bar = bar.get_or_insert_with(|| ProgressBar::new(BAR_LENGTH));
                show(bar, pace);
            }
            Ok(())
        };
        let result = meanwhile(REDRAW_EVERY, redraw, job);
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
        result
    }
}

/// Even a quiet command says this.
pub fn warn(warning: impl Display) {
    let _ = writeln!(std::io::stderr(), "warning: {warning}");
}

fn interrupt(work: &Work) {
    work.cancel();
    // A job that is waiting for input cannot notice.
    thread::sleep(GRACE);
    drop(work.hold_off_exit());
    thread::sleep(LAST_WORDS);
    let _not_saving = work.hold_off_exit();
    std::process::exit(INTERRUPTED.into());
}

fn show(bar: &ProgressBar, pace: Pace) {
    let Pace { share, elapsed, .. } = pace;
    let (template, message) = match pace.time_left() {
        Some(left) => {
            ("{bar:30} {msg}", format!("{:.1}%, ETA {}", 100.0 * share, HumanDuration(left)))
        }
        None if share > 0.0 => ("{bar:30} {msg}", format!("{:.1}%", 100.0 * share)),
        None => ("{spinner} {msg}", format!("working for {}", HumanDuration(elapsed))),
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.set_position((BAR_LENGTH as f64 * share) as u64);
    bar.set_message(message);
    bar.tick();
}
