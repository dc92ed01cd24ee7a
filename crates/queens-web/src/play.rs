//! For the Play view: what follows from a position, and what to do next.

use queens::words::{counted, listed};
use queens::{Board, Naming, Problem, Result, Size, Square, Work, invalid};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{Game, Mark, Move, blocks_of, queens_of};
use crate::json::{Pair, pair, pairs};
use crate::query::Query;
use crate::take_back::fewest_and_latest;

/// More moves than this are only marked on the board.
const MOST_MOVES_NAMED: usize = 8;

#[derive(Serialize, TS)]
pub struct Position {
    queens: Vec<Pair>,
    blocked: Vec<Pair>,
    /// Those of the queens and of the blocks that are the puzzle's.
    given: Vec<Pair>,
    barred: Vec<Pair>,
    moves: Vec<Move>,
    solved: bool,
    attacks: Vec<Attack>,
    attacked: Vec<Pair>,
    text: String,
}

#[derive(Serialize, TS)]
struct Attack {
    squares: Vec<Pair>,
    text: String,
}

#[derive(Serialize, TS)]
#[serde(tag = "next", rename_all = "lowercase")]
pub enum Hint {
    Place {
        square: Pair,
        text: String,
    },
    Undo {
        undo: Vec<Move>,
        text: String,
    },
    #[serde(rename = "give up")]
    GiveUp {
        text: String,
    },
    Nothing {
        text: String,
    },
}

#[derive(Serialize)]
pub struct Puzzle {
    queens: Vec<Pair>,
}

/// What can be seen at a glance. It searches for nothing, so it is always quick.
pub fn position(query: &Query) -> Result<Position> {
    let game = Game::new(query)?;
    let problem = game.problem()?;
    let board = problem.board();
    let naming = query.naming()?;
    let solved = problem.check(board).is_solution();
    let to_go = board.size().rows().saturating_sub(board.pieces().len());
    let text = match plain_obstacle(&problem, naming) {
        Some(obstacle) => obstacle,
        None if solved => "solved: no queen attacks another".to_owned(),
        None => format!("{} to go", counted(to_go, "queen")),
    };
    Ok(Position {
        queens: queens_of(board),
        blocked: blocks_of(board),
        given: queens_of(game.puzzle.board()),
        barred: blocks_of(game.puzzle.board()),
        moves: game.moves,
        solved,
        attacks: attacks(&problem, naming),
        attacked: pairs(squares(board).filter(|&square| problem.is_attacked(square))),
        text,
    })
}

fn attacks(problem: &Problem, naming: Naming) -> Vec<Attack> {
    let report = problem.check(problem.board());
    let attacks = report.faults().iter().filter(|fault| fault.squares().len() == 2);
    attacks
        .map(|it| Attack {
            squares: pairs(it.squares().to_vec()),
            text: it.message(naming).to_string(),
        })
        .collect()
}

fn squares(board: &Board) -> impl Iterator<Item = Square> + Clone + use<> {
    let n = board.size().rows() as u32;
    (0..n * n).map(move |index| Square::new(index / n, index % n))
}

/// An attack, or a line with no room for a queen.
fn plain_obstacle(problem: &Problem, naming: Naming) -> Option<String> {
    let board = problem.board();
    if let Some(attack) = attacks(problem, naming).into_iter().next() {
        return Some(attack.text);
    }
    // No queen is attacked, so her own square counts as usable.
    let is_usable = |&square: &Square| !board.is_blocked(square) && !problem.is_attacked(square);
    let usable: Vec<_> = squares(board).filter(is_usable).collect();
    let lines = || 0..board.size().rows() as u32;
    let row = lines().find(|&row| usable.iter().all(|square| square.row != row));
    let col = lines().find(|&col| usable.iter().all(|square| square.col != col));
    let top = |col| Square::new(0, col).name(board.size());
    let line = match (row, col, naming) {
        (Some(row), _, Naming::Code) => format!("row {row}"),
        (Some(row), _, _) => format!("row {}", lines().end - row),
        (None, col, Naming::Code) => format!("column {}", col?),
        (None, col, _) => format!("column {}", top(col?).trim_end_matches(char::is_numeric)),
    };
    Some(format!("{line} has no free square"))
}

/// The next step: a square that leads to a solution or, at a dead end, the moves to take back.
pub fn hint(query: &Query, work: &Work) -> Result<Hint> {
    let game = Game::new(query)?;
    let problem = game.problem()?;
    let board = problem.board();
    let naming = query.naming()?;
    let Some(solution) = problem.solve(None, work)?.board() else {
        return way_out(&game, naming, work);
    };
    let open = solution.pieces().find(|&(square, _)| board.piece_at(square).is_none());
    Ok(match open {
        Some((square, _)) => {
            let text =
                format!("A queen on {} leads to a solution.", naming.square(square, board.size()));
            Hint::Place { square: pair(square), text }
        }
        None => Hint::Nothing { text: "The board is solved.".to_owned() },
    })
}

fn way_out(game: &Game, naming: Naming, work: &Work) -> Result<Hint> {
    let Some(moves) = fewest_and_latest(game, work)? else {
        return Ok(Hint::GiveUp { text: why_hopeless(&game.puzzle, naming) });
    };
    let obstacle = plain_obstacle(&game.problem()?, naming);
    let obstacle = obstacle.as_deref().unwrap_or("the free squares cannot take the queens left");
    let text =
        format!("Dead end: {obstacle}. {}.", instruction(&moves, naming, game.puzzle.size()));
    Ok(Hint::Undo { undo: moves, text })
}

fn instruction(moves: &[Move], naming: Naming, size: Size) -> String {
    if moves.len() > MOST_MOVES_NAMED {
        return format!("Take the {} ringed moves back", moves.len());
    }
    let name = |made: &Move| match made.mark {
        Mark::Queen => naming.square(made.square, size),
        Mark::Block => format!("the block on {}", naming.square(made.square, size)),
    };
    format!("Take {} back", listed(moves.iter().rev().map(name), "and"))
}

fn why_hopeless(puzzle: &Problem, naming: Naming) -> String {
    let n = puzzle.size().rows();
    if matches!(n, 2 | 3) {
        return format!("No solution: {n} queens do not fit this board. Choose another size.");
    }
    let obstacle = plain_obstacle(puzzle, naming).map_or(String::new(), |it| format!(": {it}"));
    format!("The puzzle itself has no solution{obstacle}. Choose New puzzle or Clear.")
}

pub fn puzzle(query: &Query, work: &Work) -> Result<Puzzle> {
    let n = Game::new(query)?.puzzle.size().rows();
    match queens::puzzle(n, query.number("seed")?, work)? {
        Some(puzzle) => Ok(Puzzle { queens: queens_of(&puzzle) }),
        None => invalid!("this size has no solution, so it has no puzzle; choose 4 or more"),
    }
}
