//! Threads, deadline, cancellation and progress, carried to every engine by one type.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Kernel, Result};

/// How a job may use the machine, and a handle on it while it runs.
///
/// Clones share cancellation and progress, so another thread can watch a job or stop it.
///
/// ```
/// use std::time::Duration;
/// use queens::{Error, Problem, Work};
///
/// let work = Work::new().threads(2).time_limit(Duration::from_millis(10));
/// assert!(matches!(Problem::queens(24)?.count(&work), Err(Error::TimedOut)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Work {
    threads: Option<NonZeroUsize>,
    deadline: Option<Instant>,
    pub(crate) kernel: Kernel,
    pub(crate) card: Option<Arc<dyn crate::offload::Card>>,
    cancelled: Arc<AtomicBool>,
    /// The bits of an `f64` from 0 to 1.
    progress: Arc<AtomicU64>,
}

impl Work {
    /// The most threads that a job will start.
    pub const MAX_THREADS: usize = 4096;

    /// All the cores that this process may use, and no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, up to [`Work::MAX_THREADS`]. 0 means all cores. No answer depends on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads.min(Self::MAX_THREADS));
        self
    }

    /// Gives up with [`Error::TimedOut`] this long from now.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Counts with this back end rather than the fastest that the CPU has.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Makes every job that holds this value or a clone of it stop soon, with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The estimated share of the running job that is done, from 0 to 1. It stays 0 where there is no estimate.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.progress.load(Relaxed))
    }

    /// Whether to carry on: an error once the job is cancelled or out of time.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            Err(Error::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::TimedOut)
        } else {
            Ok(())
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    pub(crate) fn set_progress(&self, share: f64) {
        self.progress.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    pub(crate) fn add_progress(&self, share: f64) {
        let add = |bits| Some((f64::from_bits(bits) + share).min(1.0).to_bits());
        let _ = self.progress.fetch_update(Relaxed, Relaxed, add);
    }

    /// The same limits for a side job, whose progress nobody watches.
    pub(crate) fn unwatched(&self) -> Self {
        Self { progress: Arc::default(), ..self.clone() }
    }

    /// Runs `job` on up to `most` threads, the caller's among them, and gathers what each returns.
    pub(crate) fn on_threads<T: Send>(&self, most: usize, job: impl Fn() -> Result<T> + Sync) -> Result<Vec<T>> {
        let helpers = if most > 1 { self.thread_count().min(most) - 1 } else { 0 };
        thread::scope(|scope| {
            // Jobs claim their tasks, so a thread that the system refuses costs only speed.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, &job).ok();
            let handles: Vec<_> = (0..helpers).map_while(spawn).collect();
            let mut results = vec![job()];
            for handle in handles {
                results.push(handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results.into_iter().collect()
        })
    }

    /// Applies `job` to every task in parallel. The results keep the order of the tasks.
    pub(crate) fn map<T: Sync, R: Send>(&self, tasks: &[T], job: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let shares = self.on_threads(tasks.len(), || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(task) = tasks.get(index) else { return Ok(done) };
                let result = self.check().and_then(|()| job(task));
                done.push((index, result.inspect_err(|_| next.store(tasks.len(), Relaxed))?));
            }
        })?;
        let mut done: Vec<_> = shares.into_iter().flatten().collect();
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    /// Adds up `job` over the tasks in parallel, and reports the share of them done as progress.
    pub(crate) fn sum<T: Sync>(&self, tasks: &[T], job: impl Fn(&T) -> Result<u128> + Sync) -> Result<u128> {
        self.set_progress(0.0);
        let share = 1.0 / tasks.len() as f64;
        Ok(self.map(tasks, |task| job(task).inspect(|_| self.add_progress(share)))?.into_iter().sum())
    }
}

/// Counts the steps of a hot loop, and looks at the clock only now and then.
pub(crate) struct Pulse<'a> {
    work: &'a Work,
    pub steps: u64,
}

impl<'a> Pulse<'a> {
    pub fn new(work: &'a Work) -> Self {
        Self { work, steps: 0 }
    }

    #[inline(always)]
    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 14) { self.work.check() } else { Ok(()) }
    }
}
