//! Long calls: the work goes to another thread, while Python's waits without the GIL and watches
//! for Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::prelude::*;
use queens::{Error, Work};

use crate::errors::raised;

/// How often Ctrl-C is looked for, and progress reported.
const GLANCE: Duration = Duration::from_millis(50);

pub struct LongCall {
    pub work: Work,
    /// Called now and then with the share that is done.
    pub progress: Option<Py<PyAny>>,
}

impl LongCall {
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&Work) -> queens::Result<T> + Send,
    ) -> PyResult<T> {
        let (sender, result) = channel();
        std::thread::scope(|scope| {
            std::thread::Builder::new()
                .spawn_scoped(scope, move || sender.send(job(&self.work)).ok())?;
            let result = Mutex::new(result);
            let outcome = self.wait(py, &result);
            if outcome.is_err() {
                self.work.cancel();
                // The job may need the GIL to say something, before it can end.
                py.detach(|| result.lock().expect("receiving does not panic").recv().ok());
            }
            outcome?.unwrap_or(Err(Error::Cancelled)).map_err(raised)
        })
    }

    /// The next message, or None if there will be no more.
    pub fn wait<T: Send>(&self, py: Python, messages: &Mutex<Receiver<T>>) -> PyResult<Option<T>> {
        loop {
            let receive =
                || messages.lock().expect("receiving does not panic").recv_timeout(GLANCE);
            match py.detach(receive) {
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                message => return Ok(message.ok()),
            }
            if let Some(progress) = &self.progress {
                progress.call1(py, (self.work.progress(),))?;
            }
        }
    }
}
