//! The note that a job will take long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::HumanDuration;
use queens::textbook::Strategy;
use queens::{Problem, Work};

/// A job that is expected to take longer than this says so.
const LONG: Duration = Duration::from_secs(60);
/// After this long, a job's own pace is a fair guide.
const PACE_AFTER: Duration = Duration::from_secs(5);
/// A search that has gone on for this long, with no end in sight, may well go on much longer.
const OPEN_ENDED_AFTER: Duration = Duration::from_secs(10);

/// A longer gap between two looks at the clock is time asleep, or suspended.
const LONGEST_GAP: Duration = Duration::from_secs(2);

/// The squares that a classic strategy tests in a second, and when it prints each step.
pub const TESTS_PER_SECOND: f64 = 1.5e8;
pub const TRACED_TESTS_PER_SECOND: f64 = 5e5;

/// Counts only the time in which it is being read.
pub struct WakingClock {
    last_read: Instant,
    awake: Duration,
}

impl WakingClock {
    pub fn new(now: Instant) -> Self {
        Self { last_read: now, awake: Duration::ZERO }
    }

    pub fn read(&mut self, now: Instant) -> Duration {
        self.awake += LONGEST_GAP.min(now - self.last_read);
        self.last_read = now;
        self.awake
    }
}

/// How far a job has come, from where, and in how long.
#[derive(Clone, Copy)]
pub struct Pace {
    pub share: f64,
    head_start: f64,
    pub elapsed: Duration,
}

impl Pace {
    pub fn of(work: &Work, elapsed: Duration) -> Self {
        Self { head_start: work.head_start(), share: work.progress(), elapsed }
    }

    /// None until the job has moved.
    pub fn time_left(self) -> Option<Duration> {
        let seconds_per_share = self.elapsed.as_secs_f64() / (self.share - self.head_start);
        Duration::try_from_secs_f64(seconds_per_share * (1.0 - self.share)).ok()
    }
}

/// Words the note, for a command's first long job only.
#[derive(Clone, Default)]
pub struct Forecaster {
    has_spoken: Arc<AtomicBool>,
}

impl Forecaster {
    pub fn note_for(&self, time: Duration) -> Option<String> {
        (time > LONG && self.may_speak()).then(|| format!("this will take about {}", roughly(time)))
    }

    /// For a job whose time could not be foreseen, or was misjudged.
    pub fn note_by_pace(&self, pace: Pace) -> Option<String> {
        let elapsed = pace.elapsed;
        if pace.share > 0.0 {
            let whole = elapsed.saturating_add(pace.time_left()?);
            return if elapsed > PACE_AFTER { self.note_for(whole) } else { None };
        }
        let note = "still working, and the time left cannot be foreseen; Ctrl-C stops it";
        (elapsed > OPEN_ENDED_AFTER && self.may_speak()).then(|| note.to_owned())
    }

    fn may_speak(&self) -> bool {
        !self.has_spoken.swap(true, Relaxed)
    }
}

/// For a strategy's whole search. One that cannot serve the problem says so when it is run.
pub fn foresee_search(strategy: Strategy, problem: &Problem, tests_per_second: f64, work: &Work) {
    work.foresee(|| strategy.estimate(problem).unwrap_or(0.0) / tests_per_second);
}

/// A long time, in days once it passes two of them.
pub fn roughly(time: Duration) -> String {
    const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
    const TWO_YEARS: u64 = 2 * 365;
    const A_MILLION_YEARS: u64 = 1_000_000 * 365;
    match time.as_secs() / SECONDS_IN_A_DAY {
        0..2 => HumanDuration(time).to_string(),
        days @ 2..TWO_YEARS => format!("{days} days"),
        days @ TWO_YEARS..A_MILLION_YEARS => format!("{days} days ({})", HumanDuration(time)),
        _ => "a million years or more".to_owned(),
    }
}

#[test]
fn a_job_that_was_misjudged_says_so_once_its_pace_shows() {
    let after = |share, seconds| {
        let pace = Pace { share, head_start: 0.0, elapsed: Duration::from_secs(seconds) };
        Forecaster::default().note_by_pace(pace).unwrap_or_default()
    };
    assert_eq!([after(0.001, 1), after(0.5, 6), after(0.0, 6)], ["", "", ""]);
    assert_eq!(after(0.01, 6), "this will take about 10 minutes");
    assert!(after(0.0, 11).contains("cannot be foreseen"));
}

#[test]
fn the_time_left_goes_by_neither_earlier_work_nor_time_asleep() {
    let start = Instant::now();
    let mut clock = WakingClock::new(start);
    let readings = [1, 2, 3600, 3601].map(|it| clock.read(start + Duration::from_secs(it)));
    assert_eq!(readings.map(|it| it.as_secs()), [1, 2, 4, 5]);
    let pace = Pace { share: 0.625, head_start: 0.5, elapsed: readings[3] };
    assert_eq!(pace.time_left(), Some(Duration::from_secs(15)));
    assert_eq!(Pace { share: 0.5, ..pace }.time_left(), None);
}
