//! For the Play view: what follows from a position, and what to do next.

use queens::{Board, Fault, Problem, Result, Square, Work};
use serde_json::{Value, json};

use super::game::{Game, Mark, Move, attacks, blocks_of, queens_of};
use super::naming::{Naming, listed, so_many};
use super::query::Query;
use super::take_back::fewest_and_latest;
use crate::json::{pair, pairs};
use crate::refuse;

/// More moves than this are only marked on the board.
const MOST_MOVES_NAMED: usize = 8;

/// What can be seen at a glance. It searches for nothing, so it is always quick.
pub fn position(query: &Query, _: &Work) -> Result<Value> {
    let game = Game::new(query)?;
    let problem = game.problem()?;
    let board = problem.board();
    let naming = Naming::new(query, board.size())?;
    let report = problem.check(board);
    let attack = |fault: &Fault| {
        let squares = pairs(fault.squares().iter().copied());
        json!({"squares": squares, "text": naming.fault(fault)})
    };
    let to_go = board.size().rows().saturating_sub(board.pieces().len());
    let text = match plain_obstacle(&problem, naming) {
        Some(obstacle) => obstacle,
        None if report.is_solution() => "solved: no queen attacks another".to_owned(),
        None => format!("{} to go", so_many(to_go, "queen")),
    };
    Ok(json!({
        "queens": queens_of(board),
        "blocked": blocks_of(board),
        "given": queens_of(game.puzzle.board()),
        "barred": blocks_of(game.puzzle.board()),
        "moves": Vec::from_iter(game.moves.iter().map(|made| made.json())),
        "solved": report.is_solution(),
        "attacks": attacks(&report).map(attack).collect::<Value>(),
        "attacked": pairs(squares(board).filter(|&square| problem.is_attacked(square))),
        "text": text,
    }))
}

fn squares(board: &Board) -> impl Iterator<Item = Square> + Clone + use<> {
    let n = board.size().rows() as u32;
    (0..n * n).map(move |index| Square::new(index / n, index % n))
}

/// An attack, or a line with no room for a queen.
fn plain_obstacle(problem: &Problem, naming: Naming) -> Option<String> {
    let board = problem.board();
    if let Some(attack) = attacks(&problem.check(board)).next() {
        return Some(naming.fault(attack));
    }
    // No queen is attacked, so her own square counts as usable.
    let is_usable = |&square: &Square| !board.is_blocked(square) && !problem.is_attacked(square);
    let usable: Vec<_> = squares(board).filter(is_usable).collect();
    let lines = || 0..board.size().rows() as u32;
    let row = lines().find(|&row| usable.iter().all(|square| square.row != row));
    let col = lines().find(|&col| usable.iter().all(|square| square.col != col));
    let line = row.map(|row| naming.row(row)).or(col.map(|col| naming.column(col)))?;
    Some(format!("{line} has no free square"))
}

/// The next step: a square that leads to a solution or, at a dead end, the moves to take back.
pub fn hint(query: &Query, work: &Work) -> Result<Value> {
    let game = Game::new(query)?;
    let problem = game.problem()?;
    let board = problem.board();
    let naming = Naming::new(query, board.size())?;
    let Some(solution) = problem.solve(None, work)?.board() else {
        return way_out(&game, naming, work);
    };
    let open = solution.pieces().find(|&(square, _)| board.piece_at(square).is_none());
    Ok(match open {
        Some((square, _)) => {
            let text = format!("A queen on {} leads to a solution.", naming.square(square));
            json!({"next": "place", "square": pair(square), "text": text})
        }
        None => json!({"next": "nothing", "text": "The board is solved."}),
    })
}

fn way_out(game: &Game, naming: Naming, work: &Work) -> Result<Value> {
    let Some(moves) = fewest_and_latest(game, work)? else {
        return Ok(json!({"next": "give up", "text": why_hopeless(&game.puzzle, naming)}));
    };
    let obstacle = plain_obstacle(&game.problem()?, naming);
    let obstacle = obstacle.as_deref().unwrap_or("the free squares cannot take the queens left");
    let mut advice = json!({
        "next": "undo",
        "undo": Vec::from_iter(moves.iter().map(|made| made.json())),
        "text": format!("Dead end: {obstacle}. {}.", instruction(&moves, naming)),
    });
    // For a program that knows only `square`, which is always a queen's.
    if let Some(latest) = moves.iter().rfind(|made| made.mark == Mark::Queen) {
        advice["square"] = json!(pair(latest.square));
    }
    Ok(advice)
}

fn instruction(moves: &[Move], naming: Naming) -> String {
    if moves.len() > MOST_MOVES_NAMED {
        return format!("Take the {} ringed moves back", moves.len());
    }
    let name = |made: &Move| match made.mark {
        Mark::Queen => naming.square(made.square),
        Mark::Block => format!("the block on {}", naming.square(made.square)),
    };
    format!("Take {} back", listed(&Vec::from_iter(moves.iter().rev().map(name))))
}

fn why_hopeless(puzzle: &Problem, naming: Naming) -> String {
    let n = puzzle.size().rows();
    if matches!(n, 2 | 3) {
        return format!("No solution: {n} queens do not fit this board. Choose another size.");
    }
    let obstacle = plain_obstacle(puzzle, naming).map_or(String::new(), |it| format!(": {it}"));
    format!("The puzzle itself has no solution{obstacle}. Choose New puzzle or Clear.")
}

pub fn puzzle(query: &Query, work: &Work) -> Result<Value> {
    let n = Game::new(query)?.puzzle.size().rows();
    match queens::puzzle(n, query.number("seed")?, work)? {
        Some(puzzle) => Ok(json!({"queens": queens_of(&puzzle)})),
        None => refuse!("this size has no solution, so it has no puzzle; choose 4 or more"),
    }
}
