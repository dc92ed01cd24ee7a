//! The function `count`, which keeps a long count's work as the command does.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use queens::run::KeptRun;
use queens::{Count, Message, Problem, Result, Work};

use crate::errors::as_keyword;
use crate::options::Options;
use crate::values::{Optional, integer};

/// The exact number of solutions.
///
/// `n` is the side of the board, `(rows, columns)` or `"6x9"`, and may be left out with `board`.
/// The options are `place`, `block`, `board`, `pieces`, `torus`, `up_to_symmetry`, `threads`,
/// `time_limit` and `progress`.
///
/// A count of n queens that will pass a minute keeps its work in your cache folder until it ends,
/// and the same call resumes it. `ledger=False` does neither.
#[pyfunction]
#[pyo3(signature = (n=None, *, ledger=true, **options))]
pub fn count<'py>(
    py: Python<'py>,
    n: Optional,
    ledger: bool,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = Options::new(py, options)?;
    let problem = options.problem(n)?;
    let count = |work: &Work| if ledger { count_kept(&problem, work) } else { problem.count(work) };
    integer(py, &options.job()?.run(py, count)?)
}

fn count_kept(problem: &Problem, work: &Work) -> Result<Count> {
    let warn = |message: Message| log(&message.worded(as_keyword));
    if KeptRun::is_due(problem, work)?
        && let Some(mut kept) = KeptRun::open(problem, &warn)
    {
        log(&kept.opening_note());
        kept.count(work, &warn)?;
        let count = kept.run().answer(work)?.expect("every unit has been counted");
        kept.remove();
        Ok(count)
    } else {
        problem.count(work)
    }
}

/// Not through `warnings`, which a program may turn into errors.
fn log(text: &str) {
    let _ = Python::attach(|py| {
        let logger = py.import("logging")?.call_method1("getLogger", ("pyqueens",))?;
        logger.call_method1("warning", (text,)).map(drop)
    });
}
