//! Doing a small chore now and then, while a long job runs.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use queens::Result;

/// Runs a job, and on another thread does a chore after every pause, until the job ends or the
/// chore fails.
pub fn meanwhile<T>(
    pause: Duration,
    mut chore: impl FnMut() -> Result<()> + Send,
    job: impl FnOnce() -> Result<T>,
) -> Result<T> {
    // Nothing is sent. Dropping the sender is what ends the wait.
    let (running, ended) = channel::<()>();
    thread::scope(|scope| {
        let chores = scope.spawn(move || {
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                chore()?;
            }
            Ok(())
        });
        let result = job();
        drop(running);
        chores.join().expect("a chore does not panic").and(result)
    })
}
