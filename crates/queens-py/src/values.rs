//! Numbers, sizes and squares, between Python's types and the library's.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyString};
use queens::{Count, Size};

use crate::errors::raised;

/// An argument of any type, which may be left out.
pub type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// By way of bytes, since Python limits the digits of an `int` that is made from text.
pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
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

pub fn whole(name: &str, value: Optional) -> PyResult<Option<u64>> {
    let refuse =
        |_| PyValueError::new_err(format!("{name} must be a whole number from 0 to 2**64 - 1"));
    value.map(|value| value.extract().map_err(refuse)).transpose()
}

/// `"b4,d5"`, `["b4", "d5"]` or `[(4, 1), (3, 3)]`, as the library reads squares.
pub fn squares(value: &Bound<PyAny>) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    let mut names = Vec::new();
    for item in value.try_iter()? {
        let item = item?;
        names.push(match item.extract::<[i64; 2]>() {
            Ok([row, col]) => format!("{row}:{col}"),
            Err(_) => item.to_string(),
        });
    }
    Ok(names.join(","))
}
