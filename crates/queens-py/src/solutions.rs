use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use pyo3::prelude::*;

use crate::board::Board;
use crate::waiting::{Job, raised};

/// Solutions, found as they are asked for.
#[pyclass(module = "pyqueens")]
pub struct Solutions {
    job: Job,
    orders: Sender<usize>,
    found: Mutex<Receiver<queens::Result<queens::Board>>>,
    ordered: usize,
    taken: usize,
}

impl Solutions {
    /// The search runs on a thread of its own, so that Ctrl-C can end the wait for a slow solution.
    pub fn new(mut solutions: queens::Solutions, job: Job) -> PyResult<Self> {
        let ((orders, wanted), (sender, found)) = (channel(), channel());
        let serve =
            move || wanted.iter().flat_map(|count| 0..count).try_for_each(|_| sender.send(solutions.next()?).ok());
        std::thread::Builder::new().spawn(serve)?;
        Ok(Self { job, orders, found: Mutex::new(found), ordered: 0, taken: 0 })
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Board>> {
        if self.taken == self.ordered {
            // Larger orders save hand-overs, and never run far ahead of what has been used.
            let more = (self.taken / 16).clamp(1, 1024);
            self.ordered += more;
            let _ = self.orders.send(more);
        }
        let next = self.job.wait(py, &self.found)?;
        self.taken += 1;
        next.transpose().map(|board| board.map(Board)).map_err(raised)
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.job.work.cancel();
    }
}
