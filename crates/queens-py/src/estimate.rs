//! The class `Estimate`.

use pyo3::prelude::*;

/// An estimated count, about `mantissa * 10**exponent`. It prints with its standard error.
#[pyclass(name = "Estimate", frozen, module = "pyqueens")]
pub struct PyEstimate(pub queens::Estimate);

#[pymethods]
impl PyEstimate {
    /// The estimate. It is infinite from about n = 208, where only `mantissa` and `exponent` can
    /// hold it.
    #[getter]
    fn value(&self) -> f64 {
        self.0.mantissa * 10f64.powi(self.0.exponent)
    }

    /// The standard error of `value`.
    #[getter]
    fn error(&self) -> f64 {
        self.0.error * 10f64.powi(self.0.exponent)
    }

    /// The estimate's digits, from 1 to 10.
    #[getter]
    fn mantissa(&self) -> f64 {
        self.0.mantissa
    }

    /// The estimate's power of ten.
    #[getter]
    fn exponent(&self) -> i32 {
        self.0.exponent
    }

    fn __float__(&self) -> f64 {
        self.value()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
