//! Facts that hold for all of a program's output. Each says only what was seen, with its numbers,
//! and perhaps where that points.

mod attacks;
mod boards;
mod counts;
mod failures;
mod omissions;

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
    pub(super) fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self { id, message: message.into() }
    }
}

/// Finds one pattern, if it holds.
type Detector = fn(&[SizeResult]) -> Option<Finding>;

/// The most telling come first. At least one size must be wrong.
pub fn find(sizes: &[SizeResult]) -> Vec<Finding> {
    let detect = |detectors: &[Detector]| detectors.iter().filter_map(|it| it(sizes)).collect();
    let telling: Vec<Vec<Finding>> = vec![
        detect(counts::DETECTORS),
        detect(boards::DETECTORS),
        attacks::find(sizes),
        detect(omissions::DETECTORS),
    ];
    let mut patterns = telling.concat();
    if patterns.is_empty() {
        patterns.extend(counts::too_many_or_few(sizes).or(boards::some_are_wrong(sizes)));
    }
    [failures::find(sizes), patterns].concat()
}
