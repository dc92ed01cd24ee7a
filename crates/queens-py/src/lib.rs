//! The native half of `pyqueens`: a thin layer over the `queens` crate. Doc comments here are
//! Python's docstrings.
#![cfg(feature = "python")]

mod board;
mod errors;
mod estimate;
mod functions;
mod ledger;
mod options;
mod report;
mod solutions;
mod values;
mod waiting;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::functions::{check, count, estimate, list, puzzle, solve};
    #[pymodule_export]
    use crate::{
        board::PyBoard, estimate::PyEstimate, ledger::PyLedger, report::PyReport,
        solutions::PySolutions,
    };
}
