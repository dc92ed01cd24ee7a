//! What the page asks of the engine. Squares go in as `row:column` and come out as `[row, column]`.

use queens::{Board, Error, Outcome, Problem, Result, Square, Work};
use serde_json::{Value, json};

use super::http::Query;
use super::query::{number, queens, text};
use super::watch;
use crate::json::pairs;

const MAX_SIDE: u64 = 24;
const CLASSES_PER_PAGE: usize = 12;

pub fn answer(route: &str, query: &Query, work: &Work) -> Result<Option<Value>> {
    let problem = || problem(query);
    Ok(Some(match route {
        "steps" => watch::steps(&problem()?, query, work)?,
        "seek" => watch::seek(&problem()?, query, work)?,
        "position" => position(&problem()?)?,
        "count" => {
            let count = problem()?.up_to_symmetry(query.contains_key("classes")).count(work)?;
            json!({"count": count.to_string()})
        }
        "hint" => hint(&problem()?, work)?,
        "puzzle" => match queens::puzzle(problem()?.size().rows(), number(query, "seed")?, work)? {
            Some(puzzle) => json!({"queens": queens(&puzzle)}),
            None => {
                return Err(Error::Invalid(
                    "this size has no solution, so it has no puzzle".into(),
                ));
            }
        },
        "classes" => classes(problem()?, number(query, "page")? as usize, work)?,
        _ => return Ok(None),
    }))
}

fn problem(query: &Query) -> Result<Problem> {
    let Some(n) = number(query, "n").ok().filter(|n| (1..=MAX_SIDE).contains(n)) else {
        let cure = "the `queens` command takes the empty board and far larger ones";
        return Err(Error::Invalid(format!(
            "the page shows boards of size 1 to {MAX_SIDE}; {cure}"
        )));
    };
    Problem::queens(n as usize)?.place(text(query, "place"))?.block(text(query, "block"))
}

/// The pairs of queens that attack each other, and the squares on which a new queen would be
/// attacked.
fn position(problem: &Problem) -> Result<Value> {
    let board = problem.board();
    let n = problem.size().rows() as u32;
    let is_attack = |fault: &&queens::Fault| fault.squares().len() == 2;
    let is_attacked = |&square: &Square| {
        let pair = |given| Board::new(board.size(), [given, (square, queens::Piece::Queen)], []);
        board
            .pieces()
            .flat_map(pair)
            .any(|pair| problem.check(&pair).faults().iter().any(|it| is_attack(&it)))
    };
    let report = problem.check(board);
    let attack = |fault: &queens::Fault| {
        let squares = pairs(fault.squares().iter().copied());
        json!({"squares": squares, "text": fault.to_string()})
    };
    Ok(json!({
        "queens": queens(board),
        "blocked": pairs(board.blocked().iter().copied()),
        "solved": report.is_solution(),
        "attacks": report.faults().iter().filter(is_attack).map(attack).collect::<Value>(),
        "attacked": pairs((0..n * n).map(|at| Square::new(at / n, at % n)).filter(is_attacked)),
    }))
}

/// A square that leads to a solution or, if none does, a queen whose going would allow one.
fn hint(problem: &Problem, work: &Work) -> Result<Value> {
    let board = problem.board();
    let hint =
        |square: Square, text: String| json!({"square": [square.row, square.col], "text": text});
    let reason = match problem.solve(None, work)? {
        Outcome::Impossible(reason) => reason,
        Outcome::Found(solution) => {
            return Ok(
                match solution.pieces().find(|&(square, _)| board.piece_at(square).is_none()) {
                    Some((square, _)) => hint(
                        square,
                        format!("A queen on {} leads to a solution.", square.name(board.size())),
                    ),
                    None => json!({"text": "The board is solved."}),
                },
            );
        }
    };
    let fixed: Vec<_> = board.pieces().collect();
    for &(square, _) in fixed.iter().rev() {
        let fewer = Board::new(
            board.size(),
            fixed.iter().copied().filter(|it| it.0 != square),
            board.blocked().to_vec(),
        )?;
        if Problem::from_board(fewer).solve(None, work)?.board().is_some() {
            return Ok(hint(
                square,
                format!(
                    "No solution: {reason}. Without {} there is one.",
                    square.name(board.size())
                ),
            ));
        }
    }
    Ok(json!({"text": format!("No solution: {reason}.")}))
}

fn classes(problem: Problem, page: usize, work: &Work) -> Result<Value> {
    let first = page.saturating_mul(CLASSES_PER_PAGE);
    let mut classes = Vec::new();
    for (index, least) in problem.up_to_symmetry(true).solutions(work)?.enumerate() {
        let least = least?;
        if index >= first.saturating_add(CLASSES_PER_PAGE) {
            return Ok(json!({"classes": classes, "more": true}));
        } else if index >= first {
            let members: Vec<_> = least.symmetry_class().iter().map(queens).collect();
            classes.push(json!({"number": index + 1, "members": members}));
        }
    }
    Ok(json!({"classes": classes, "more": false}))
}
