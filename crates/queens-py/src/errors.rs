//! The library's errors, as Python's exceptions and in Python's terms.

use pyo3::exceptions::{PyKeyboardInterrupt, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use queens::{Error, Setting};

pub fn raised(error: Error) -> PyErr {
    let message = error.worded(as_keyword);
    match error {
        Error::TimedOut | Error::Undecided(_) => PyTimeoutError::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(message),
        Error::Io(error) => error.into(),
        _ => PyValueError::new_err(message),
    }
}

/// The keyword argument that a message offers as a cure.
pub fn as_keyword(setting: Setting, value: Option<&str>) -> String {
    let keyword = match setting {
        Setting::Audit => return "the command `queens run audit`".to_owned(),
        Setting::Count => return "pyqueens.count(n)".to_owned(),
        Setting::Plan => return "the command `queens count N --run DIR --plan 1`".to_owned(),
        Setting::Size => "n".to_owned(),
        _ => setting.name().replace('-', "_"),
    };
    match value {
        None => format!("the argument `{keyword}`"),
        Some(number) if number.parse::<u64>().is_ok() => format!("{keyword}={number}"),
        Some(text) => format!("{keyword}={text:?}"),
    }
}
