//! The shapes of the JSON that only the command gives, by the rules of [`queens_front::json`].

mod counts;
mod verdicts;

pub use counts::{CountJson, EstimateJson, StatusJson};
pub use queens_front::json::{DiagnosisJson, StepJson, findings, text};
pub use verdicts::{RepeatJson, SummaryJson, VerdictJson};
