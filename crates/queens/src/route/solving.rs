//! Which method finds one solution, and why. The choice decides which solution a seed gives, so it
//! may not change.

use super::obstacle::obstacle;
use crate::machine::memory;
use crate::pieces::by_rows::ByRows;
use crate::{Piece, Problem, Result, Work, too_large};

/// The most pieces in a solution, other than of n queens.
const MAX_PIECES: usize = 10_000_000;
const BYTES_PER_PIECE: f64 = 200.0;
/// For each line along the longer side: its bits, and its column in a pattern.
const BYTES_PER_LINE: f64 = 6.0;
/// Repair keeps a few words for every line, however few the queens.
const LONGEST_SIDE_TO_REPAIR: u32 = 10_000_000;
/// On a board this small a search is quick, so a seed need not settle for a fixed pattern.
const AREA_QUICK_TO_SEARCH: u64 = 30 * 30;

pub enum SolveMethod {
    /// There is plainly no solution, for this reason.
    Impossible(String),
    /// Every piece is given.
    AsGiven,
    /// n queens on an empty board.
    Formula,
    /// Any other n queens, or a random solution. No one method wins there, so repair, search and a
    /// SAT solver take turns: `search/complete.rs`.
    Completion,
    /// Other pieces: the first of these that succeeds. Only the last can prove that none would.
    InTurn(Vec<Attempt>),
}

pub enum Attempt {
    /// The known dense patterns.
    Patterns,
    /// Local repair, for queens alone.
    Repair,
    /// Random squares.
    Scatter,
    /// A search for pieces with one in every row.
    FewestFirst(ByRows),
    /// A search for any mix.
    General,
}

pub fn solving(problem: &Problem, is_seeded: bool, work: &Work) -> Result<SolveMethod> {
    match obstacle(problem, work)? {
        Some(reason) => Ok(SolveMethod::Impossible(reason)),
        None => without_obstacle(problem, is_seeded),
    }
}

pub(super) fn without_obstacle(problem: &Problem, is_seeded: bool) -> Result<SolveMethod> {
    if problem.is_classic() && !is_seeded {
        Ok(SolveMethod::Formula)
    } else if problem.is_n_queens() {
        Ok(SolveMethod::Completion)
    } else if problem.missing().total() == 0 {
        Ok(SolveMethod::AsGiven)
    } else {
        require_room_for_pieces(problem)?;
        Ok(SolveMethod::InTurn(attempts(problem, is_seeded)))
    }
}

/// For any problem but n queens.
pub(super) fn require_room_for_pieces(problem: &Problem) -> Result<()> {
    if problem.pieces.total() > MAX_PIECES {
        too_large!(
            "solving is limited to {MAX_PIECES} pieces, other than n queens on a square board"
        );
    }
    let for_pieces = BYTES_PER_PIECE * problem.pieces.total() as f64;
    let for_lines = BYTES_PER_LINE * f64::from(problem.size().longer_side());
    memory::require(for_pieces + for_lines, "solving this")
}

fn attempts(problem: &Problem, is_seeded: bool) -> Vec<Attempt> {
    let size = problem.size();
    // Repair knows only a plain board's diagonals.
    let suits_repair = problem.pieces.only_kind() == Some(Piece::Queen)
        && !problem.geometry.is_torus()
        && size.longer_side() <= LONGEST_SIDE_TO_REPAIR;
    let at_random = if suits_repair { Attempt::Repair } else { Attempt::Scatter };
    let search = ByRows::new(problem).map_or(Attempt::General, Attempt::FewestFirst);
    let is_quick_to_search =
        matches!(search, Attempt::FewestFirst(_)) && size.area() <= AREA_QUICK_TO_SEARCH;

    // A pattern is the same for every seed, so with a seed it goes later or not at all.
    match (is_seeded, is_quick_to_search) {
        (false, _) => vec![Attempt::Patterns, at_random, search],
        (true, false) => vec![at_random, Attempt::Patterns, search],
        (true, true) => vec![at_random, search],
    }
}
