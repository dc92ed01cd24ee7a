//! The native half of `pyqueens`: a thin layer over the `queens` crate. Doc comments here are
//! Python's docstrings.
#![cfg(feature = "python")]

mod board;
mod checking;
mod counting;
mod diagnosis;
mod errors;
mod estimate;
mod functions;
mod ledger;
mod options;
mod solutions;
mod values;
mod waiting;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::counting::count;
    #[pymodule_export]
    use crate::functions::{estimate, list, puzzle, solve};
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::checking::{PyListReport, PyReport, check, check_all};
    #[pymodule_export]
    use crate::diagnosis::{PyDiagnosis, judge};
    #[pymodule_export]
    use crate::{board::PyBoard, estimate::PyEstimate, ledger::PyLedger, solutions::PySolutions};
}
