//! A step of a trace.

use queens::backtrack::Event;
use queens::textbook::{Memory, Objection, Step};
use serde::Serialize;
use serde_json::{Value, json};

use super::shapes::{Pair, pair, pairs};

#[derive(Serialize)]
pub struct StepJson {
    event: &'static str,
    pub(crate) memory: Vec<Value>,
    objection: Option<ObjectionJson>,
    placed: String,
    queens: Vec<Pair>,
    solutions: String,
    square: Option<Pair>,
    tested: String,
    pub(crate) text: String,
}

#[derive(Serialize)]
struct ObjectionJson {
    queen: Option<Pair>,
    reason: &'static str,
    square: Pair,
}

impl StepJson {
    pub fn new(step: &Step) -> Self {
        let (event, square) = match step.event {
            Event::Try(square) => ("try", Some(square)),
            Event::Reject(square) => ("reject", Some(square)),
            Event::Apply(square) => ("place", Some(square)),
            Event::Undo(square) => ("undo", Some(square)),
            Event::Solution => ("solution", None),
        };
        Self {
            event,
            memory: step.memory().into_iter().map(memory).collect(),
            objection: step.objection().map(ObjectionJson::new),
            placed: step.stats.applied.to_string(),
            queens: pairs(step.queens.iter().copied()),
            solutions: step.stats.solutions.to_string(),
            square: square.map(pair),
            tested: step.stats.tested.to_string(),
            text: step.to_string(),
        }
    }
}

impl ObjectionJson {
    fn new(Objection { square, queen, reason, .. }: Objection) -> Self {
        Self { queen: queen.map(pair), reason, square: pair(square) }
    }
}

fn memory((name, memory): (&str, Memory)) -> Value {
    match memory {
        Memory::Numbers(numbers) => json!({"name": name, "numbers": numbers}),
        Memory::Flags(flags) => json!({"name": name, "flags": flags}),
        Memory::Grid(grid) => json!({"name": name, "grid": grid}),
    }
}
