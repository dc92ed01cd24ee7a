//! Turns Python's arguments into the library's.

use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queens::{Problem, Reader, Work};

use crate::board;
use crate::errors::raised;
use crate::values::{Optional, size, squares, whole};
use crate::waiting::LongCall;

/// Keyword options. Each is taken as it is used, so that any left over can be refused.
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn new(py: Python<'py>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        keywords.map_or_else(|| Ok(PyDict::new(py)), |keywords| keywords.copy()).map(Self)
    }

    fn take(&mut self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.call_method1("pop", (name, self.0.py().None()))?;
        Ok(if value.is_none() { None } else { Some(value) })
    }

    fn flag(&mut self, name: &str) -> PyResult<bool> {
        self.take(name)?.map_or(Ok(false), |value| value.extract())
    }

    fn names_squares(&self) -> PyResult<bool> {
        for name in ["board", "place", "block"] {
            if self.0.get_item(name)?.is_some_and(|value| !value.is_none()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn problem(&mut self, n: Optional) -> PyResult<Problem> {
        let start = self
            .start(n)?
            .ok_or_else(|| PyTypeError::new_err("give the size n, or a board that shows it"))?;
        self.rules(start)
    }

    /// The board that `n` and `board` describe, if either is given.
    fn start(&mut self, n: Optional) -> PyResult<Option<Problem>> {
        let size = n.map(size).transpose()?;
        let Some(given) = self.take("board")? else { return Ok(size.map(Problem::new)) };
        let board = board::read(&given, board::reader(size, None, None)?.puzzle())?;
        board.of_size(size).map(|board| Some(Problem::from_board(board))).map_err(raised)
    }

    /// What is known of the problem before its answers are read, and a reader for those.
    pub fn start_of_check(
        &mut self,
        n: Optional,
        base: Optional,
        form: Option<&str>,
    ) -> PyResult<(Option<Problem>, Reader)> {
        let names_squares = self.names_squares()?;
        let known = self.start(n)?;
        let reader = board::reader(known.as_ref().map(Problem::size), base, form)?.answer();
        Ok((known, if names_squares { reader } else { reader.any_base() }))
    }

    pub fn rules(&mut self, mut problem: Problem) -> PyResult<Problem> {
        if let Some(pieces) = self.take("pieces")? {
            problem = problem.pieces(pieces.extract::<String>()?.parse().map_err(raised)?);
        }
        if let Some(given) = self.take("place")? {
            problem = problem.place(&squares(&given)?).map_err(raised)?;
        }
        if let Some(blocked) = self.take("block")? {
            problem = problem.block(&squares(&blocked)?).map_err(raised)?;
        }
        Ok(problem.torus(self.flag("torus")?).up_to_symmetry(self.flag("up_to_symmetry")?))
    }

    /// Takes the last of the options.
    pub fn job(&mut self) -> PyResult<LongCall> {
        let threads = whole("threads", self.take("threads")?.as_ref())?;
        if threads.is_some_and(|threads| !(1..=Work::MAX_THREADS as u64).contains(&threads)) {
            return Err(PyValueError::new_err(format!(
                "threads must be from 1 to {}, or None for all cores",
                Work::MAX_THREADS
            )));
        }
        let mut work = Work::new().threads(threads.unwrap_or(0) as usize);
        if let Some(seconds) = self.take("time_limit")? {
            let Ok(limit) = Duration::try_from_secs_f64(seconds.extract()?) else {
                return Err(PyValueError::new_err(
                    "time_limit must be seconds, 0 or more, or None",
                ));
            };
            work = work.time_limit(limit);
        }
        let progress = self.take("progress")?;
        if progress.as_ref().is_some_and(|progress| !progress.is_callable()) {
            return Err(PyTypeError::new_err(
                "progress must be a function that takes the share done, from 0 to 1",
            ));
        }
        self.finish()?;
        Ok(LongCall { work, progress: progress.map(Bound::unbind) })
    }

    fn finish(&self) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
            }
            None => Ok(()),
        }
    }
}
