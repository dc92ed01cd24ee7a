//! A step of a trace, for the page and for `trace --format jsonl`.

use queens::backtrack::Event;
use queens::textbook;
use serde::Serialize;
use ts_rs::TS;

use crate::json::{Pair, pair, pairs};

#[derive(Serialize, TS)]
pub struct Step {
    #[ts(type = "'start' | 'try' | 'reject' | 'place' | 'undo' | 'solution'")]
    event: &'static str,
    pub(crate) memory: Vec<Memory>,
    objection: Option<Objection>,
    placed: String,
    queens: Vec<Pair>,
    solutions: String,
    square: Option<Pair>,
    tested: String,
    pub(crate) text: String,
}

#[derive(Serialize, TS)]
struct Objection {
    queen: Option<Pair>,
    reason: &'static str,
    square: Pair,
}

impl Step {
    pub fn new(step: &textbook::Step) -> Self {
        let (event, square) = match step.event {
            Event::Try(square) => ("try", Some(square)),
            Event::Reject(square) => ("reject", Some(square)),
            Event::Apply(square) => ("place", Some(square)),
            Event::Undo(square) => ("undo", Some(square)),
            Event::Solution => ("solution", None),
        };
        Self {
            event,
            memory: step.memory().into_iter().map(Memory::new).collect(),
            objection: step.objection().map(Objection::new),
            placed: step.stats.applied.to_string(),
            queens: pairs(step.queens.iter().copied()),
            solutions: step.stats.solutions.to_string(),
            square: square.map(pair),
            tested: step.stats.tested.to_string(),
            text: step.to_string(),
        }
    }
}

impl Objection {
    fn new(textbook::Objection { square, queen, reason, .. }: textbook::Objection) -> Self {
        Self { queen: queen.map(pair), reason, square: pair(square) }
    }
}

/// It has one of the three kinds of value.
#[derive(Default, Serialize, TS)]
#[ts(optional_fields)]
pub struct Memory {
    #[serde(skip_serializing_if = "Option::is_none")]
    flags: Option<Vec<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<Vec<i64>>>,
    name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Vec<i64>>,
}

impl Memory {
    fn new((name, value): (&'static str, textbook::Memory)) -> Self {
        let named = Self { name, ..Self::default() };
        match value {
            textbook::Memory::Numbers(numbers) => Self { numbers: Some(numbers), ..named },
            textbook::Memory::Flags(flags) => Self { flags: Some(flags), ..named },
            textbook::Memory::Grid(grid) => Self { grid: Some(grid), ..named },
        }
    }
}
