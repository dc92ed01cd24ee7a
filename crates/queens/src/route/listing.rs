//! Which method lists a problem's solutions, and why.

use super::obstacle::obstacle;
use super::solving::{self, SolveMethod};
use crate::pieces::bitboard::{self, Bitboards};
use crate::pieces::by_rows::ByRows;
use crate::search::empty_board;
use crate::{Piece, Problem, Result, Work};

/// Up to this side, lexicographic order is also the quickest way to a few solutions.
const WIDEST_QUICK_IN_ORDER: usize = 24;
/// From about this many open rows, lexicographic order takes long to reach its first solution.
const ROWS_THAT_STALL: usize = 34;

pub enum ListMethod {
    /// There is plainly no solution.
    Impossible,
    /// n queens on an empty board, in vectors and on all threads.
    EmptyBoard,
    /// Any other n queens, in lexicographic order.
    InOrder,
    /// n queens, outward from one random solution.
    AroundWitness,
    /// Other pieces with one in every row, in no useful order.
    FewestFirst(ByRows),
    /// Any mix.
    Bitboards(Box<dyn Bitboards>),
    /// One solution from the solver, and then [`listing_the_rest`].
    SolvedFirst(SolveMethod),
}

/// For solutions in the usual order.
pub fn listing(problem: &Problem, work: &Work) -> Result<ListMethod> {
    match obstacle(problem, work)? {
        Some(_) => Ok(ListMethod::Impossible),
        None => in_order(problem),
    }
}

/// For solutions in whatever order reaches the first few soonest.
pub fn listing_in_any_order(problem: &Problem, work: &Work) -> Result<ListMethod> {
    if obstacle(problem, work)?.is_some() {
        Ok(ListMethod::Impossible)
    } else if problem.is_classic() && problem.size().rows() <= WIDEST_QUICK_IN_ORDER {
        in_order(problem)
    } else if problem.is_n_queens() {
        Ok(ListMethod::AroundWitness)
    } else {
        // The solver knows patterns that a search would take long to reach.
        Ok(ListMethod::SolvedFirst(solving::without_obstacle(problem, false)?))
    }
}

/// What follows [`ListMethod::SolvedFirst`]. It is chosen only when a second solution is wanted,
/// since the board may be too large for any search.
pub fn listing_the_rest(problem: &Problem) -> Result<ListMethod> {
    match ByRows::new(problem) {
        Some(by_rows) => Ok(ListMethod::FewestFirst(by_rows)),
        None => in_order(problem),
    }
}

fn in_order(problem: &Problem) -> Result<ListMethod> {
    // The search in vectors needs a top row to split on, and one below it.
    let suits_vectors = (2..=empty_board::WIDEST).contains(&problem.size().rows());
    if !problem.is_n_queens() {
        Ok(ListMethod::Bitboards(bitboard::new(problem)?))
    } else if problem.is_classic() && suits_vectors {
        Ok(ListMethod::EmptyBoard)
    } else {
        Ok(ListMethod::InOrder)
    }
}

pub fn order_may_stall(problem: &Problem) -> bool {
    problem.missing().of(Piece::Queen) >= ROWS_THAT_STALL
}
