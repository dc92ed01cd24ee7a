//! The functions of `pyqueens`.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::PyBoard;
use crate::estimate::PyEstimate;
use crate::options::Options;
use crate::solutions::PySolutions;
use crate::values::{self, Optional, whole};

/// Every solution, as a lazy iterator, in lexicographic order.
///
/// From about n = 34 that order stalls, and `any_order=True` gives solutions at once. Other
/// arguments are as for `count`.
#[pyfunction(name = "solutions")]
#[pyo3(signature = (n=None, *, any_order=false, **options))]
pub fn list<'py>(
    py: Python<'py>,
    n: Optional,
    any_order: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<PySolutions> {
    let mut options = Options::new(py, options)?;
    let problem = options.problem(n)?;
    let job = options.job()?;
    let solutions = job.run(py, |work| {
        if any_order { problem.solutions_in_any_order(work) } else { problem.solutions(work) }
    })?;
    PySolutions::new(solutions, job)
}

/// One solution, or None if it is proven that there is none. A seed gives a random one.
///
/// Other arguments are as for `count`.
#[pyfunction]
#[pyo3(signature = (n=None, *, seed=None, **options))]
pub fn solve<'py>(
    py: Python<'py>,
    n: Optional,
    seed: Optional,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Option<PyBoard>> {
    let mut options = Options::new(py, options)?;
    let problem = options.problem(n)?;
    let job = options.job()?;
    let seed = whole("seed", seed)?;
    Ok(job.run(py, |work| problem.solve(seed, work))?.board().map(PyBoard))
}

/// A partial board with exactly one completion, in which no queen can be spared. None for n = 2 and
/// 3.
///
/// The options are `threads`, `time_limit` and `progress`.
#[pyfunction]
#[pyo3(signature = (n, *, seed=None, **options))]
pub fn puzzle<'py>(
    py: Python<'py>,
    n: &Bound<PyAny>,
    seed: Optional,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Option<PyBoard>> {
    let job = Options::new(py, options)?.job()?;
    let n = values::side(n)?;
    let seed = whole("seed", seed)?;
    Ok(job.run(py, |work| queens::puzzle(n, seed.unwrap_or(0), work))?.map(PyBoard))
}

/// The number of solutions with its standard error, by Monte Carlo, for n up to 256.
///
/// The options are `threads`, `time_limit` and `progress`.
#[pyfunction]
#[pyo3(signature = (n, *, seed=None, samples=None, **options))]
pub fn estimate<'py>(
    py: Python<'py>,
    n: &Bound<PyAny>,
    seed: Optional,
    samples: Optional,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<PyEstimate> {
    let job = Options::new(py, options)?.job()?;
    let n = values::side(n)?;
    let seed = whole("seed", seed)?.unwrap_or(0);
    let samples = whole("samples", samples)?;
    job.run(py, |work| queens::estimate(n, seed, samples, work)).map(PyEstimate)
}
