//! The report of `check`.

use queens::{Board, Count, Fault, Report, Result};
use queens_judge::{Finding, Verdict, WrongTotal};
use queens_web::json::{Pair, pairs};
use serde::Serialize;

use crate::output::one_line;
use crate::wording::as_option;

#[derive(Serialize)]
pub struct ReportJson {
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

impl ReportJson {
    pub fn new(number: usize, board: &Board, report: &Report) -> Self {
        Self {
            attacking_pairs: report.attacking_pairs().map(|pairs| pairs.to_string()),
            board: number,
            fault_count: report.fault_count().to_string(),
            faults: report.faults().iter().map(FaultJson::new).collect(),
            size: board.size().to_string(),
            solution: report.is_solution(),
            square: board.size().is_square(),
        }
    }
}

impl FaultJson {
    fn new(fault: &Fault) -> Self {
        let squares = pairs(fault.squares().iter().copied());
        Self { kind: fault.kind(), message: fault.worded(as_option), slant: fault.slant(), squares }
    }
}

/// What follows the boards. The outer `None`s are fields that only `--all` gives.
#[derive(Default, Serialize)]
pub struct SummaryJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    causes: Option<&'a [Finding]>,
    checked: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    denials: Vec<DenialJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing_count: Option<Option<String>>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    patterns: Option<&'a [Finding]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeated: Option<Vec<RepeatJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<String>>,
    wrong: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_total: Option<TotalJson>,
}

#[derive(Serialize)]
struct DenialJson {
    board: usize,
    solution: Option<String>,
}

#[derive(Serialize)]
struct RepeatJson {
    board: usize,
    first: usize,
}

#[derive(Serialize)]
struct TotalJson {
    right: String,
    stated: String,
}

impl<'a> SummaryJson<'a> {
    pub fn new(verdict: &'a Verdict) -> Result<Self> {
        let total = |it: &WrongTotal| TotalJson {
            right: it.right.to_string(),
            stated: it.stated.to_string(),
        };
        let mut summary = Self {
            checked: verdict.checked.to_string(),
            ok: verdict.is_right(),
            wrong: verdict.wrong.to_string(),
            wrong_total: verdict.wrong_total.as_ref().map(total),
            ..Self::default()
        };
        for denial in &verdict.denials {
            let solution = denial.solution.as_ref().map(one_line).transpose()?;
            summary.denials.push(DenialJson { board: denial.number, solution });
        }
        if let Some(omissions) = &verdict.omissions {
            let diagnosis = verdict.diagnosis.as_ref();
            let repeat = |&(again, first)| RepeatJson { board: again + 1, first: first + 1 };
            summary.causes = Some(diagnosis.map_or(&[], |it| &it.causes));
            summary.patterns = Some(diagnosis.map_or(&[], |it| &it.patterns));
            summary.repeated = Some(omissions.repeated.iter().map(repeat).collect());
            summary.missing = Some(omissions.missing.iter().map(one_line).collect::<Result<_>>()?);
            summary.missing_count = Some(omissions.missing_count.as_ref().map(Count::to_string));
            summary.solutions = Some(omissions.total.as_ref().map(Count::to_string));
        }
        Ok(summary)
    }
}
