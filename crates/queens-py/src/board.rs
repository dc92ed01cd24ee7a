//! The class `Board`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyList, PyType};
use queens::{Format, Piece, Reader, Size, Square};

use crate::errors::{as_keyword, raised};
use crate::values::{self, Optional};

/// Rows, columns, pieces and blocked squares. Pickles hold this, so it must not change.
type Parts = (usize, usize, Vec<(u32, u32, char)>, Vec<(u32, u32)>);

/// Pieces and blocked squares on a board. It prints as a grid, and never changes.
///
/// `Board(text)` reads a list, a Path, or text in any form that the `queens` command reads.
/// Iterating gives each piece's (row, column). `n`, `base` and `form` settle text that could be
/// read in several ways.
#[pyclass(name = "Board", frozen, eq, ord, hash, module = "pyqueens")]
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyBoard(pub queens::Board);

pub fn reader(size: Option<Size>, base: Optional, form: Option<&str>) -> PyResult<Reader> {
    let mut reader = size.map_or(Reader::new(), |size| Reader::new().size(size));
    if let Some(base) = values::whole("base", base)? {
        reader = reader.base(base.try_into().unwrap_or(u32::MAX));
    }
    if let Some(form) = form {
        reader = reader.form(form.parse().map_err(raised)?);
    }
    Ok(reader)
}

pub fn read(value: &Bound<PyAny>, reader: Reader) -> PyResult<queens::Board> {
    match <[_; 1]>::try_from(read_text(value, reader)?.0) {
        Ok([board]) => Ok(board),
        Err(boards) if boards.is_empty() => Err(PyValueError::new_err("this holds no board")),
        Err(_) => Err(PyValueError::new_err("this holds more than one board; keep only one")),
    }
}

/// The boards in a value, and the totals that it states. The reader's notes become warnings.
pub fn read_text(
    value: &Bound<PyAny>,
    reader: Reader,
) -> PyResult<(Vec<queens::Board>, Vec<i128>)> {
    if let Ok(board) = value.cast::<PyBoard>() {
        return Ok((vec![board.get().0.clone()], Vec::new()));
    }
    let bytes = text_of(value)?;
    let read = || -> queens::Result<_> {
        let mut reading = reader.boards(&bytes[..]);
        let boards = reading.by_ref().collect::<queens::Result<_>>()?;
        Ok((boards, reading.totals(), reading.notes().to_vec()))
    };
    let py = value.py();
    let (boards, totals, notes) = py.detach(read).map_err(raised)?;
    for note in notes {
        py.import("warnings")?.call_method1("warn", (note.worded(as_keyword),))?;
    }
    Ok((boards, totals))
}

pub fn is_path(value: &Bound<PyAny>) -> PyResult<bool> {
    value.hasattr("__fspath__")
}

/// A path stands for its file, and a list for what Python prints.
fn text_of(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    if is_path(value)? {
        let path = value.py().import("pathlib")?.call_method1("Path", (value,))?;
        return text_of(&path.call_method0("read_bytes")?);
    }
    Ok(match value.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes().to_vec(),
        // NumPy would print a long array with gaps.
        Err(_) if value.hasattr("tolist")? => {
            value.call_method0("tolist")?.to_string().into_bytes()
        }
        Err(_) => value.to_string().into_bytes(),
    })
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (text, n=None, *, base=None, form=None))]
    fn new(text: &Bound<PyAny>, n: Optional, base: Optional, form: Option<&str>) -> PyResult<Self> {
        let size = n.map(values::size).transpose()?;
        read(text, reader(size, base, form)?)?.of_size(size).map(Self).map_err(raised)
    }

    /// The numbers of rows and of columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    /// A string for each row, as in LeetCode 51: `[".Q..", "...Q", "Q...", "..Q."]`.
    #[getter]
    fn rows(&self) -> PyResult<Vec<String>> {
        Ok(self.format("grid")?.lines().map(String::from).collect())
    }

    /// Each row's column from 0, or -1 for an empty row. ValueError if a row has two pieces.
    #[getter]
    fn columns(&self) -> PyResult<Vec<i64>> {
        let mut columns = vec![-1; self.0.size().rows()];
        for (Square { row, col }, _) in self.0.pieces() {
            if std::mem::replace(&mut columns[row as usize], col.into()) != -1 {
                return Err(PyValueError::new_err(format!(
                    "row {row} has two pieces, so it has no one column; use rows"
                )));
            }
        }
        Ok(columns)
    }

    /// The board as `grid`, `perm`, `perm1`, `json`, `jsonl`, `squares`, `fen` or `svg`.
    fn format(&self, name: &str) -> PyResult<String> {
        let format = match name.parse().map_err(raised)? {
            // One board is the inner list alone.
            Format::Json => Format::Jsonl,
            format => format,
        };
        self.0.format(format).map_err(raised)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.pieces().map(|(at, _)| (at.row, at.col)))?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.rows().ok().filter(|_| self.0.size().cols() <= 100) {
            Some(rows) => format!("Board({rows:?})"),
            None => format!("<Board {} with {} pieces>", self.0.size(), self.0.pieces().len()),
        }
    }

    /// None for a board too large to draw.
    fn _repr_svg_(&self) -> Option<String> {
        self.0.format(Format::Svg).ok()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Parts,))> {
        let board = &this.get().0;
        let pieces = board.pieces().map(|(at, piece)| (at.row, at.col, piece.letter())).collect();
        let blocked = board.blocked().iter().map(|at| (at.row, at.col)).collect();
        let parts = (board.size().rows(), board.size().cols(), pieces, blocked);
        Ok((this.get_type().getattr("_from_parts")?, (parts,)))
    }

    #[classmethod]
    fn _from_parts(_class: &Bound<PyType>, parts: Parts) -> PyResult<Self> {
        let (rows, cols, pieces, blocked) = parts;
        let piece = |(row, col, letter)| Some((Square { row, col }, Piece::from_mark(letter)?));
        let pieces: Option<Vec<_>> = pieces.into_iter().map(piece).collect();
        let pieces = pieces.ok_or_else(|| {
            PyValueError::new_err("this pickle has an unknown piece; use a newer pyqueens")
        })?;
        let blocked = blocked.into_iter().map(|(row, col)| Square { row, col });
        let size = Size::new(rows, cols).map_err(raised)?;
        queens::Board::new(size, pieces, blocked).map(Self).map_err(raised)
    }
}
