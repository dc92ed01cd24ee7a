//! `check` and `check_all`, and their reports.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString, PyTuple};
use queens::{Board, Omissions, Problem, Reader, Report};
use queens_judge::{AnswerCheck, Diagnosis, Verdict};

use crate::board::{self, PyBoard};
use crate::diagnosis::by_id;
use crate::errors::{as_keyword, raised};
use crate::options::Options;
use crate::values::{Optional, integer};

/// The verdict on one answer. It is true for a right one, and prints as the reasons why not.
#[pyclass(name = "Report", frozen, module = "pyqueens")]
#[derive(Clone)]
pub struct PyReport {
    /// A sentence for each fault, up to 100 of them.
    #[pyo3(get)]
    faults: Vec<String>,
    text: String,
}

/// The verdict on a list of boards. It is true if the list is every solution, once each.
#[pyclass(name = "ListReport", frozen, module = "pyqueens")]
pub struct PyListReport {
    /// The index and the report of each board that is no solution.
    #[pyo3(get)]
    wrong: Vec<(usize, PyReport)>,
    verdict: Verdict,
}

/// Boards, and the totals that their text states.
type Answer = (Vec<Board>, Vec<i128>);

/// Whether one board is a solution and, if not, why. The report is true for a solution.
///
/// `text` is a Board, a list, a Path, or text in any form that the `queens` command reads. It is
/// never evaluated, and raises ValueError if it cannot be read. None, no text, or "no solution"
/// claims that there is none, and that claim is decided. `base` and `form` settle text that could
/// be read in several ways. The problem is described as for `count`, and by default is the empty
/// board of the same size.
#[pyfunction]
#[pyo3(signature = (text, n=None, *, base=None, form=None, **options))]
pub fn check<'py>(
    py: Python<'py>,
    text: &Bound<PyAny>,
    n: Optional,
    base: Optional,
    form: Option<&str>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<PyReport> {
    let mut options = Options::new(py, options)?;
    let (known, reader) = options.start_of_check(n, base, form)?;
    let answer = board::read_text(text, reader)?;
    if answer.0.len() > 1 {
        return Err(PyValueError::new_err("this holds more than one board; use check_all"));
    }
    let PyListReport { mut wrong, verdict } = judge(py, answer, known, options, false)?;
    if let Some((_, report)) = wrong.pop() {
        return Ok(report);
    }
    let solution = verdict.denials.iter().flat_map(|denial| &denial.solution).next();
    let text = match solution {
        Some(solution) => format!("{verdict}:\n{solution}"),
        None if verdict.is_right() && verdict.checked == 1 => "a solution".to_owned(),
        None => verdict.to_string(),
    };
    Ok(PyReport { faults: Vec::from_iter((!verdict.is_right()).then(|| text.clone())), text })
}

/// Whether a list holds every solution once and nothing else, in any order.
///
/// `boards` is an iterable of boards, or a text or a Path that holds them all. Other arguments are
/// as for `check` and `count`. An empty list needs `n`.
#[pyfunction]
#[pyo3(signature = (boards, n=None, *, base=None, form=None, **options))]
pub fn check_all<'py>(
    py: Python<'py>,
    boards: &Bound<PyAny>,
    n: Optional,
    base: Optional,
    form: Option<&str>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<PyListReport> {
    let mut options = Options::new(py, options)?;
    let (known, reader) = options.start_of_check(n, base, form)?;
    let is_text = boards.is_instance_of::<PyString>() || boards.is_instance_of::<PyBytes>();
    let answer = if is_text || boards.is_instance_of::<PyBoard>() || board::is_path(boards)? {
        board::read_text(boards, reader)?
    } else {
        (
            boards.try_iter()?.map(|item| listed_board(&item?, reader)).collect::<PyResult<_>>()?,
            Vec::new(),
        )
    };
    judge(py, answer, known, options, true)
}

/// One item of a list of boards. An empty one is a board of no rows, as a shared list ends up.
fn listed_board(item: &Bound<PyAny>, reader: Reader) -> PyResult<Board> {
    if item.len().is_ok_and(|len| len == 0) {
        return Board::from_columns(Vec::new()).map_err(raised);
    }
    let is_sequence = item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>();
    match item.extract::<Vec<i64>>() {
        // As text, `(0,)` would be a remark, and `[0, 1, 2]` would draw a warning.
        Ok(numbers) if is_sequence => {
            reader.boards_in(&format!("{numbers:?}")).only().map_err(raised)
        }
        _ => board::read(item, reader),
    }
}

fn judge(
    py: Python,
    (boards, totals): Answer,
    known: Option<Problem>,
    mut options: Options,
    wants_all: bool,
) -> PyResult<PyListReport> {
    let stated_size = known.as_ref().map(Problem::size);
    let Some(start) = known.or(boards.first().map(|board| Problem::new(board.size()))) else {
        return Err(PyValueError::new_err("an answer with no board shows no size; give n"));
    };
    let problem = options.rules(start)?;
    options.job()?.run(py, |work| {
        let problem_of = |_| Ok(problem.clone());
        let mut check = AnswerCheck::new(stated_size, &problem_of, wants_all)?;
        let mut wrong = Vec::new();
        for (index, board) in boards.iter().enumerate() {
            work.check()?;
            let report = check.add(board)?;
            if !report.is_solution() {
                wrong.push((index, PyReport::new(&report)));
            }
        }
        Ok(PyListReport { wrong, verdict: check.finish(&totals, None, work)? })
    })
}

impl PyReport {
    fn new(report: &Report) -> Self {
        let faults = report.faults().iter().map(|fault| fault.worded(as_keyword)).collect();
        Self { faults, text: report.worded(as_keyword) }
    }
}

#[pymethods]
impl PyReport {
    fn __bool__(&self) -> bool {
        self.faults.is_empty()
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self) -> String {
        format!("<Report: {}>", self.text)
    }
}

impl PyListReport {
    fn omissions(&self) -> &Omissions {
        self.verdict.omissions.as_ref().expect("every solution was wanted")
    }
}

#[pymethods]
impl PyListReport {
    /// The index of each solution that came before, and the index where it first came.
    #[getter]
    fn repeated(&self) -> Vec<(usize, usize)> {
        self.omissions().repeated.clone()
    }

    /// Solutions that the list lacks, up to 1,000 of them.
    #[getter]
    fn missing(&self) -> Vec<PyBoard> {
        self.omissions().missing.iter().cloned().map(PyBoard).collect()
    }

    /// How many it lacks in all. None if that is many, and would take long to count.
    #[getter]
    fn missing_count<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.omissions().missing_count.as_ref().map(|count| integer(py, count)).transpose()
    }

    /// Facts about the list, by id. They are looked for on an empty board up to n = 12.
    #[getter]
    fn patterns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_id(py, self.verdict.diagnosis.as_ref().map_or(&[], |it| &it.patterns))
    }

    /// Known mistakes that would give this list, by id, the likeliest first.
    #[getter]
    fn causes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        by_id(py, self.verdict.diagnosis.as_ref().map_or(&[], |it| &it.causes))
    }

    fn __bool__(&self) -> bool {
        self.verdict.is_right()
    }

    fn __repr__(&self) -> String {
        let explanation = self.verdict.diagnosis.as_ref().map(Diagnosis::explanation);
        format!("{}\n\n{}", self.verdict, explanation.unwrap_or_default()).trim_end().to_owned()
    }
}
