//! The class `Solutions`.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use pyo3::prelude::*;

use crate::board::PyBoard;
use crate::errors::raised;
use crate::waiting::LongCall;

/// Solutions, found as they are asked for.
#[pyclass(name = "Solutions", module = "pyqueens")]
pub struct PySolutions {
    job: LongCall,
    orders: Sender<usize>,
    found: Mutex<Receiver<queens::Result<queens::Board>>>,
    ordered: usize,
    taken: usize,
}

impl PySolutions {
    /// The search runs on a thread of its own, so that Ctrl-C can end the wait for a slow solution.
    pub fn new(mut solutions: queens::Solutions, job: LongCall) -> PyResult<Self> {
        let (orders, wanted) = channel();
        let (sender, found) = channel();
        // It ends when the solutions do, or when nobody is left to take them.
        let serve = move || -> Option<()> {
            for count in wanted {
                for _ in 0..count {
                    sender.send(solutions.next()?).ok()?;
                }
            }
            None
        };
        std::thread::Builder::new().spawn(serve)?;
        Ok(Self { job, orders, found: Mutex::new(found), ordered: 0, taken: 0 })
    }
}

#[pymethods]
impl PySolutions {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyBoard>> {
        if self.taken == self.ordered {
            // Larger orders save hand-overs, and never run far ahead of what has been used.
            let more = (self.taken / 16).clamp(1, 1024);
            self.ordered += more;
            let _ = self.orders.send(more);
        }
        let next = self.job.wait(py, &self.found)?;
        self.taken += 1;
        next.transpose().map(|board| board.map(PyBoard)).map_err(raised)
    }
}

impl Drop for PySolutions {
    fn drop(&mut self) {
        self.job.work.cancel();
    }
}
