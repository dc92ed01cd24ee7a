//! The shapes of the JSON that both the command and the page give.
//!
//! Squares are `[row, column]` from 0. Counts are strings, because JavaScript would round them.
//! Fields come out in the order written, which is alphabetical.

mod diagnosis;
mod shapes;
mod steps;

pub use diagnosis::{DiagnosisJson, FindingJson, findings};
pub use shapes::{Pair, pair, pairs, text};
pub use steps::StepJson;
