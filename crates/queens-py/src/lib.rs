//! The native half of `pyqueens`: a thin layer over the `queens` crate. Doc comments here are Python's docstrings.
#![cfg(feature = "python")]

mod board;
mod ledger;
mod options;
mod solutions;
mod waiting;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt};

use board::Board;
use options::{Options, whole};
use solutions::Solutions;

type Any<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn integer<'py>(py: Python<'py>, count: &queens::Count) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &count.to_le_bytes()), "little"))
}

/// The exact number of solutions.
///
/// `n` is the side of the board, `(rows, columns)` or `"6x9"`, and may be left out with `board`. The options are
/// `place`, `block`, `board`, `pieces`, `torus`, `up_to_symmetry`, `threads`, `time_limit` and `progress`.
#[pyfunction]
#[pyo3(signature = (n=None, **options))]
fn count<'py>(py: Python<'py>, n: Any, options: Option<&Bound<'py, PyDict>>) -> PyResult<Bound<'py, PyAny>> {
    let mut options = Options::new(py, options)?;
    let (problem, job) = (options.problem(n)?, options.job()?);
    integer(py, &job.run(py, |work| problem.count(work))?)
}

/// Every solution, as a lazy iterator, in lexicographic order.
///
/// From about n = 34 that order stalls, and `any_order=True` gives solutions at once. Other arguments are as for
/// `count`.
#[pyfunction(name = "solutions")]
#[pyo3(signature = (n=None, *, any_order=false, **options))]
fn list<'py>(py: Python<'py>, n: Any, any_order: bool, options: Option<&Bound<'py, PyDict>>) -> PyResult<Solutions> {
    let mut options = Options::new(py, options)?;
    let (problem, job) = (options.problem(n)?, options.job()?);
    let solutions =
        job.run(py, |work| if any_order { problem.solutions_in_any_order(work) } else { problem.solutions(work) })?;
    Solutions::new(solutions, job)
}

/// One solution, or None if it is proven that there is none. A seed gives a random one.
///
/// Other arguments are as for `count`.
#[pyfunction]
#[pyo3(signature = (n=None, *, seed=None, **options))]
fn solve<'py>(py: Python<'py>, n: Any, seed: Any, options: Option<&Bound<'py, PyDict>>) -> PyResult<Option<Board>> {
    let mut options = Options::new(py, options)?;
    let (problem, job, seed) = (options.problem(n)?, options.job()?, whole("seed", seed)?);
    Ok(job.run(py, |work| problem.solve(seed, work))?.board().map(Board))
}

/// A partial board with exactly one completion, in which no queen can be spared. None for n = 2 and 3.
///
/// The options are `threads`, `time_limit` and `progress`.
#[pyfunction]
#[pyo3(signature = (n, *, seed=None, **options))]
fn puzzle<'py>(
    py: Python<'py>,
    n: &Bound<PyAny>,
    seed: Any,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Option<Board>> {
    let (job, n, seed) = (Options::new(py, options)?.job()?, options::side(n)?, whole("seed", seed)?);
    Ok(job.run(py, |work| queens::puzzle(n, seed.unwrap_or(0), work))?.map(Board))
}

/// The number of solutions with its standard error, by Monte Carlo, for n up to 256.
///
/// The options are `threads`, `time_limit` and `progress`.
#[pyfunction]
#[pyo3(signature = (n, *, seed=None, samples=None, **options))]
fn estimate<'py>(
    py: Python<'py>,
    n: &Bound<PyAny>,
    seed: Any,
    samples: Any,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Estimate> {
    let (job, n) = (Options::new(py, options)?.job()?, options::side(n)?);
    let (seed, samples) = (whole("seed", seed)?.unwrap_or(0), whole("samples", samples)?);
    job.run(py, |work| queens::estimate(n, seed, samples, work)).map(Estimate)
}

/// Whether one board is a solution and, if not, why. The report is true for a solution.
///
/// `text` is a Board, a list, or text in any form that the `queens` command reads. It is never evaluated, and raises
/// ValueError if it holds no board. `base` and `form` settle text that could be read in several ways. The problem is
/// described as for `count`, and by default is the empty board of the same size.
#[pyfunction]
#[pyo3(signature = (text, n=None, *, base=None, form=None, **options))]
fn check<'py>(
    py: Python<'py>,
    text: &Bound<PyAny>,
    n: Any,
    base: Any,
    form: Option<&str>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Report> {
    let mut options = Options::new(py, options)?;
    let (names_squares, known) = (options.names_squares()?, options.start(n)?);
    let reader = board::reader(known.as_ref().map(queens::Problem::size), base, form)?;
    let board = board::read(text, if names_squares { reader } else { reader.any_base() })?;
    let problem = options.rules(known.unwrap_or_else(|| queens::Problem::new(board.size())))?;
    options.finish()?;
    Ok(Report(py.detach(|| problem.check(&board))))
}

/// The verdict on a board. It is true for a solution, and prints as the reasons why not.
#[pyclass(frozen, module = "pyqueens")]
struct Report(queens::Report);

#[pymethods]
impl Report {
    /// A sentence for each fault, up to 100 of them.
    #[getter]
    fn faults(&self) -> Vec<String> {
        self.0.faults().iter().map(ToString::to_string).collect()
    }

    fn __bool__(&self) -> bool {
        self.0.is_solution()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Report: {}>", self.0)
    }
}

/// An estimated count, about `mantissa * 10**exponent`. It prints with its standard error.
#[pyclass(frozen, module = "pyqueens")]
struct Estimate(queens::Estimate);

#[pymethods]
impl Estimate {
    /// The estimate. It is infinite from about n = 208, where only `mantissa` and `exponent` can hold it.
    #[getter]
    fn value(&self) -> f64 {
        self.0.mantissa * 10f64.powi(self.0.exponent)
    }

    /// The standard error of `value`.
    #[getter]
    fn error(&self) -> f64 {
        self.0.error * 10f64.powi(self.0.exponent)
    }

    /// The estimate's digits, from 1 to 10.
    #[getter]
    fn mantissa(&self) -> f64 {
        self.0.mantissa
    }

    /// The estimate's power of ten.
    #[getter]
    fn exponent(&self) -> i32 {
        self.0.exponent
    }

    fn __float__(&self) -> f64 {
        self.value()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::ledger::Ledger;
    #[pymodule_export]
    use super::{Board, Estimate, Report, Solutions, check, count, estimate, list, puzzle, solve};
}
