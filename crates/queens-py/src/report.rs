//! The class `Report`.

use pyo3::prelude::*;

use crate::errors::as_keyword;

/// The verdict on a board. It is true for a solution, and prints as the reasons why not.
#[pyclass(name = "Report", frozen, module = "pyqueens")]
pub struct PyReport(pub queens::Report);

#[pymethods]
impl PyReport {
    /// A sentence for each fault, up to 100 of them.
    #[getter]
    fn faults(&self) -> Vec<String> {
        self.0.faults().iter().map(|fault| fault.worded(as_keyword)).collect()
    }

    fn __bool__(&self) -> bool {
        self.0.is_solution()
    }

    fn __str__(&self) -> String {
        self.0.worded(as_keyword)
    }

    fn __repr__(&self) -> String {
        format!("<Report: {}>", self.__str__())
    }
}
