//! The class `_Ledger`.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::run::Run;
use queens::{Problem, Work};

use crate::errors::raised;
use crate::values::{self, integer};
use crate::waiting::LongCall;

/// A run's folder, for `pyqueens.dask`.
#[pyclass(name = "_Ledger", module = "pyqueens._native")]
pub struct PyLedger(Run);

#[pymethods]
impl PyLedger {
    #[new]
    fn new(folder: PathBuf, n: &Bound<PyAny>) -> PyResult<Self> {
        let side = values::side(n)?;
        n.py().detach(|| Run::start(folder, &Problem::queens(side)?)).map(Self).map_err(raised)
    }

    fn tasks(&self, py: Python) -> Vec<String> {
        py.detach(|| self.0.tasks().collect())
    }

    /// Counts a task on one thread.
    #[staticmethod]
    fn perform(py: Python, task: &str) -> PyResult<String> {
        LongCall { work: Work::new().threads(1), progress: None }
            .run(py, |work| Run::perform(task, work))
    }

    fn record(&mut self, lines: &str) -> PyResult<()> {
        self.0.record(lines).map_err(raised)
    }

    fn total<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.total().map_err(raised)?.map(|total| integer(py, &total)).transpose()
    }
}
