//! One thing that is found about a program.

use serde::Serialize;
use ts_rs::TS;

use crate::size_result::SizeResult;

/// A pattern in a program's output, or a mistake that would cause it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Finding {
    /// A name that scripts can rely on, such as `one-diagonal`.
    pub id: &'static str,
    /// A few sentences, which may change.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self { id, message: message.into() }
    }
}

/// Finds one pattern, if it holds.
pub type Detector = fn(&[SizeResult]) -> Option<Finding>;
