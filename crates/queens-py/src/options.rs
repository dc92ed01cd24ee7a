//! Turns Python's arguments into the library's.

use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use queens::{Problem, Size, Work};

use crate::waiting::{Job, raised};
use crate::{Any, board};

/// Keyword options. Each is taken as it is used, so that any left over can be refused.
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn new(py: Python<'py>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        keywords.map_or_else(|| Ok(PyDict::new(py)), |keywords| keywords.copy()).map(Self)
    }

    fn take(&mut self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(Some(self.0.call_method1("pop", (name, self.0.py().None()))?).filter(|value| !value.is_none()))
    }

    fn flag(&mut self, name: &str) -> PyResult<bool> {
        self.take(name)?.map_or(Ok(false), |value| value.extract())
    }

    pub fn names_squares(&self) -> PyResult<bool> {
        let is_given = |name| Ok(self.0.get_item(name)?.is_some_and(|value| !value.is_none()));
        ["board", "place", "block"].into_iter().try_fold(false, |any, name| is_given(name).map(|given| any || given))
    }

    pub fn problem(&mut self, n: Any) -> PyResult<Problem> {
        let start = self.start(n)?.ok_or_else(|| PyTypeError::new_err("give the size n, or a board that shows it"))?;
        self.rules(start)
    }

    /// The board that `n` and `board` describe, if either is given.
    pub fn start(&mut self, n: Any) -> PyResult<Option<Problem>> {
        let size = n.map(size).transpose()?;
        let Some(given) = self.take("board")? else { return Ok(size.map(Problem::new)) };
        let board = board::read(&given, board::reader(size, None, None)?)?;
        board.of_size(size).map(|board| Some(Problem::from_board(board))).map_err(raised)
    }

    pub fn rules(&mut self, mut problem: Problem) -> PyResult<Problem> {
        if let Some(pieces) = self.take("pieces")? {
            problem = problem.pieces(pieces.extract::<String>()?.parse().map_err(raised)?);
        }
        let [place, block] =
            ["place", "block"].map(|name| self.take(name)?.map_or(Ok(String::new()), |it| squares(&it)));
        let problem = problem.place(&place?).map_err(raised)?.block(&block?).map_err(raised)?;
        Ok(problem.torus(self.flag("torus")?).up_to_symmetry(self.flag("up_to_symmetry")?))
    }

    /// Takes the last of the options.
    pub fn job(&mut self) -> PyResult<Job> {
        let threads = whole("threads", self.take("threads")?.as_ref())?;
        if threads.is_some_and(|threads| !(1..=Work::MAX_THREADS as u64).contains(&threads)) {
            return Err(PyValueError::new_err(format!(
                "threads must be from 1 to {}, or None for all cores",
                Work::MAX_THREADS
            )));
        }
        let mut work = Work::new().threads(threads.unwrap_or(0) as usize);
        if let Some(seconds) = self.take("time_limit")? {
            let limit = Duration::try_from_secs_f64(seconds.extract()?);
            work = work.time_limit(
                limit.map_err(|_| PyValueError::new_err("time_limit must be seconds, 0 or more, or None"))?,
            );
        }
        let progress = self.take("progress")?;
        if progress.as_ref().is_some_and(|progress| !progress.is_callable()) {
            return Err(PyTypeError::new_err("progress must be a function that takes the share done, from 0 to 1"));
        }
        self.finish().map(|()| Job { work, progress: progress.map(Bound::unbind) })
    }

    pub fn finish(&self) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(name) => Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
            None => Ok(()),
        }
    }
}

/// `8`, `"6x9"` or `(6, 9)`.
pub fn size(n: &Bound<PyAny>) -> PyResult<Size> {
    let text = match n.extract::<(Bound<PyAny>, Bound<PyAny>)>() {
        Ok((rows, cols)) => format!("{rows}x{cols}"),
        Err(_) => n.to_string(),
    };
    text.parse().map_err(raised)
}

pub fn side(n: &Bound<PyAny>) -> PyResult<usize> {
    size(n)?.side().map_err(raised)
}

pub fn whole(name: &str, value: Any) -> PyResult<Option<u64>> {
    let refuse = |_| PyValueError::new_err(format!("{name} must be a whole number from 0 to 2**64 - 1"));
    value.map(|value| value.extract().map_err(refuse)).transpose()
}

/// `"b4,d5"`, `["b4", "d5"]` or `[(4, 1), (3, 3)]`, as the library reads squares.
fn squares(value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    let square = |item: Bound<PyAny>| {
        item.extract::<[i64; 2]>().map_or_else(|_| item.to_string(), |[row, col]| format!("{row}:{col}"))
    };
    Ok(value.try_iter()?.map(|item| item.map(square)).collect::<PyResult<Vec<_>>>()?.join(","))
}
