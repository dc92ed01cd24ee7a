//! For the Watch view: the steps of a search, and its code. The search is replayed from its start
//! up to the step asked for.

use std::ops::ControlFlow::{self, Break, Continue};

use queens::backtrack::Event;
use queens::textbook::{Step, Strategy};
use queens::{Board, Problem, Result, Work};
use serde::Serialize;
use serde_json::{Value, json};

use super::game::{Game, blocks_of, queens_of};
use super::naming::{Naming, so_many};
use super::query::Query;
use super::tree::RecentTree;
use crate::json::StepJson;
use crate::programs::{EventLines, program, variables};
use crate::refuse;

const STEPS_PER_REPLY: u64 = 500;
/// How much of the tree before those steps is sent with them.
const EARLIER_NODES: usize = 400;
/// A search that prunes nothing and is larger than this may not reach a solution in time.
const MOST_UNPRUNED_TESTS: f64 = 5e7;
/// On this board, every strategy can be played to its end in a few seconds.
const EASY_SIDE: usize = 4;
const NO_MIRROR: &str = "Mirror needs a board that is the same left to right, so this is bitmask.";

#[derive(Serialize)]
struct WatchedStep {
    #[serde(flatten)]
    step: StepJson,
    /// What the strategy's own test found against a square.
    finding: Option<String>,
}

impl WatchedStep {
    fn new(step: &Step, given: &Board, naming: Naming) -> Self {
        let mut json = StepJson::new(step);
        json.text = step.sentence(|square| naming.square(square));
        if matches!(step.event, Event::Apply(square) if given.piece_at(square).is_some()) {
            json.text += ", which is given";
        }
        let is_rejection = matches!(step.event, Event::Reject(_));
        Self { step: json, finding: is_rejection.then(|| step.details().pop()).flatten() }
    }
}

/// Steps count from 1. Returns how many were seen, and how many solutions.
fn replay(
    strategy: Strategy,
    problem: &Problem,
    work: &Work,
    mut listener: impl FnMut(u64, &Step) -> ControlFlow<()>,
) -> Result<(u64, u64)> {
    let mut seen = 0;
    let stats = strategy.trace(problem, work, |step| {
        seen += 1;
        listener(seen, step)
    })?;
    Ok((seen, stats.solutions))
}

/// The steps after `step`, and the tree that has grown by then.
pub fn steps(query: &Query, work: &Work) -> Result<Value> {
    let problem = Game::new(query)?.problem()?;
    let board = problem.board();
    let from = query.number("step")?;
    let mut strategy = query.text("strategy").parse()?;
    let is_substituted = query.has("orSubstitute") && is_unsuited_mirror(strategy, &problem);
    if is_substituted {
        strategy = Strategy::Bitmask;
    }
    let naming = Naming::new(query, board.size())?;
    let end = from.saturating_add(STEPS_PER_REPLY);

    let mut first_memory = Vec::new();
    let mut steps = Vec::new();
    let mut tree = RecentTree::default();
    let (seen, solutions) = replay(strategy, &problem, work, |at, step| {
        if at > end {
            return Break(());
        }
        // The first step only tries a square, so it remembers what the search began with.
        if at == 1 {
            first_memory = StepJson::new(step).memory;
        }
        tree.grow(at, step.event);
        if at > from {
            steps.push(WatchedStep::new(step, board, naming));
        } else {
            tree.forget_all_but(EARLIER_NODES);
        }
        Continue(())
    })?;
    let substitute = json!({"strategy": strategy.name(), "notice": NO_MIRROR});
    let has_ended = seen <= end;
    Ok(json!({
        "steps": steps,
        "nodes": tree.json(board.size().rows()),
        "last": has_ended.then_some(seen),
        "ending": has_ended.then(|| ending(solutions)),
        "firstMemory": first_memory,
        "given": queens_of(board),
        "blocked": blocks_of(board),
        "substitute": is_substituted.then_some(substitute),
        "tooLong": too_long(strategy, &problem)?,
    }))
}

/// Only Watch can choose a strategy, so one that does not suit the board must not bar that view.
fn is_unsuited_mirror(strategy: Strategy, problem: &Problem) -> bool {
    strategy == Strategy::Mirror && strategy.estimate(problem).is_err()
}

fn ending(solutions: u64) -> String {
    match solutions {
        0 => "that ends the search: there is no solution".to_owned(),
        _ => format!("that ends the search, with {}", so_many(solutions as usize, "solution")),
    }
}

/// Why a search will get nowhere, and the size to watch it at.
fn too_long(strategy: Strategy, problem: &Problem) -> Result<Option<Value>> {
    if !matches!(strategy, Strategy::Brute | Strategy::Rows) {
        return Ok(None);
    }
    let tests = strategy.estimate(problem)?;
    let n = problem.size().rows();
    let text = format!(
        "at size {n}, {strategy} has about {} squares to try, far too many to watch",
        roughly(tests)
    );
    Ok((tests > MOST_UNPRUNED_TESTS).then(|| json!({"text": text, "size": EASY_SIDE})))
}

fn roughly(number: f64) -> String {
    match number {
        ..1e9 => format!("{:.0} million", number / 1e6),
        ..1e12 => format!("{:.0} billion", number / 1e9),
        _ => format!("10^{:.0}", number.log10()),
    }
}

/// The next solution after `step`, or else the last step. With `back`, the solution before it, or
/// else the start.
pub fn seek(query: &Query, work: &Work) -> Result<Value> {
    let problem = Game::new(query)?.problem()?;
    let from = query.number("step")?;
    let strategy = query.text("strategy").parse()?;
    let is_back = query.has("back");
    let mut earlier = 0;
    let (seen, _) = replay(strategy, &problem, work, |at, step| {
        let is_solution = step.event == Event::Solution;
        if is_solution && at < from {
            earlier = at;
        }
        let has_arrived = if is_back { at >= from } else { at > from && is_solution };
        if has_arrived { Break(()) } else { Continue(()) }
    })?;
    Ok(json!({"step": if is_back { earlier } else { seen }}))
}

/// A strategy's program, and the lines that make each kind of step.
pub fn code(query: &Query, _: &Work) -> Result<Value> {
    let Ok(language) = query.text("language").parse() else {
        refuse!("the language must be python, javascript, java or cpp");
    };
    let strategy = query.text("strategy").parse()?;
    let program = program(strategy, language)?;
    Ok(json!({
        "lines": Vec::from_iter(program.lines()),
        "events": EventLines::of(program),
        "variables": variables(strategy),
    }))
}
