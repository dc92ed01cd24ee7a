//! The report of `check`.

use queens::{Board, Fault, Report};
use queens_front::json::{FindingJson, Pair, pairs};
use serde::Serialize;

use crate::wording::as_option;

#[derive(Serialize)]
pub struct VerdictJson {
    attacking_pairs: Option<String>,
    /// Its number in the input, from 1.
    board: usize,
    fault_count: String,
    faults: Vec<FaultJson>,
    size: String,
    solution: bool,
    square: bool,
}

#[derive(Serialize)]
struct FaultJson {
    kind: &'static str,
    message: String,
    slant: Option<char>,
    squares: Vec<Pair>,
}

impl VerdictJson {
    pub fn new(number: usize, board: &Board, report: &Report) -> Self {
        Self {
            attacking_pairs: report.attacking_pairs().map(|pairs| pairs.to_string()),
            board: number,
            fault_count: report.fault_count().to_string(),
            faults: report.faults().iter().map(FaultJson::new).collect(),
            size: board.size().to_string(),
            solution: report.is_solution(),
            square: board.size().rows() == board.size().cols(),
        }
    }
}

impl FaultJson {
    fn new(fault: &Fault) -> Self {
        let squares = pairs(fault.squares().iter().copied());
        Self { kind: fault.kind(), message: fault.worded(as_option), slant: fault.slant(), squares }
    }
}

/// What follows the verdicts of `check`. The outer `None`s are fields that only `--all` gives.
#[derive(Default, Serialize)]
pub struct SummaryJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub causes: Option<Vec<FindingJson>>,
    pub checked: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_count: Option<Option<String>>,
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patterns: Option<Vec<FindingJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeated: Option<Vec<RepeatJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Option<String>>,
    pub wrong: String,
}

#[derive(Serialize)]
pub struct RepeatJson {
    pub board: usize,
    pub first: usize,
}
