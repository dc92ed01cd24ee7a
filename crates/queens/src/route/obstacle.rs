//! Simple reasons why a problem has no solution.

use crate::check::first_attack;
use crate::pieces::bounds;
use crate::search::position::Position;
use crate::words::counted;
use crate::work::StepCounter;
use crate::{Piece, Problem, Result, Work, invalid};

/// A simple reason why there is no solution. Every method relies on the given pieces having passed
/// this.
pub fn obstacle(problem: &Problem, work: &Work) -> Result<Option<String>> {
    let attack = first_attack(&problem.board, problem.geometry);
    let given = problem.board.tally();
    let is_in_excess = |&piece: &Piece| given.of(piece) > problem.pieces.of(piece);
    if let Some(piece) = Piece::ALL.into_iter().find(is_in_excess) {
        // Nine queens on a chessboard are a wrong answer, but a stray knight is a wrong question.
        let needed = problem.pieces.of(piece);
        if needed == 0 || attack.is_none() {
            invalid!(
                "the board is given {}, but a finished one has {needed}; name all its pieces with",
                counted(given.of(piece), piece.name());
                Pieces
            );
        }
    }
    if let Some(attack) = attack {
        return Ok(Some(attack.to_string()));
    }
    if !problem.is_n_queens() {
        return Ok(bounds::too_many(problem));
    }
    Position::require_lists(problem.size(), 1.2)?;
    if problem.board.is_bare() {
        let size = problem.size();
        let reason = || format!("{} queens do not fit a {size} board", size.rows);
        return Ok(matches!(size.rows, 2 | 3).then(reason));
    }
    Position::new(&problem.board).dead_line(&mut StepCounter::new(work))
}
