//! Which method lists a problem's solutions, and why.

use super::cost::Cost;
use super::counting::{CountMethod, counting_if_quick, search_of};
use super::obstacle::obstacle;
use super::solving::{self, SolveMethod};
use crate::pieces::by_rows::ByRows;
use crate::pieces::general::{self, GeneralSearch};
use crate::search::empty_board;
use crate::{Piece, Problem, Result, Work};

/// Up to this side, lexicographic order is also the quickest way to a few solutions.
const WIDEST_QUICK_IN_ORDER: usize = 24;
/// From about this many open rows, lexicographic order takes long to reach its first solution.
const ROWS_THAT_STALL: usize = 34;
/// The general search counts its last piece at a stroke, where a listing prints a board for each.
const STEPS_PER_NODE_LISTED: f64 = 100.0;
const STEPS_PER_PIECE_LISTED: f64 = 0.5;
/// The general search lists a tree of this size in a few seconds.
const NODES_QUICK_TO_LIST: f64 = 1e6;
/// They are all held at once, in some 100 MB at most.
const MOST_SORTED: usize = 200_000;
/// Each takes a count for every square.
const MOST_FOUND_BY_COUNTS: usize = 1000;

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
    General(Box<dyn GeneralSearch>),
    /// The count is quick and the general search slow. [`listing_after_count`] goes on from it.
    CountedFirst { count: CountMethod, search: Box<dyn GeneralSearch> },
    /// Pieces with one in every row, all found and then sorted.
    Sorted(ByRows),
    /// So many solutions, each found by counting the completions of one square after another.
    ByCounts(usize),
    /// One solution from the solver, and then [`listing_the_rest`].
    SolvedFirst(SolveMethod),
}

/// For solutions in the usual order.
pub fn listing(problem: &Problem, work: &Work) -> Result<ListMethod> {
    match obstacle(problem, work)? {
        Some(_) => Ok(ListMethod::Impossible),
        None => in_order(problem, work),
    }
}

/// For solutions in whatever order reaches the first few soonest.
pub fn listing_in_any_order(problem: &Problem, work: &Work) -> Result<ListMethod> {
    if obstacle(problem, work)?.is_some() {
        Ok(ListMethod::Impossible)
    } else if problem.is_classic() && problem.size().rows() <= WIDEST_QUICK_IN_ORDER {
        in_order(problem, work)
    } else if problem.is_n_queens() {
        Ok(ListMethod::AroundWitness)
    } else {
        // The solver knows patterns that a search would take long to reach.
        Ok(ListMethod::SolvedFirst(solving::without_obstacle(problem, false)?))
    }
}

/// What follows [`ListMethod::SolvedFirst`]. It is chosen only when a second solution is wanted,
/// since the board may be too large for any search.
pub fn listing_the_rest(problem: &Problem, work: &Work) -> Result<ListMethod> {
    match ByRows::new(problem) {
        Some(by_rows) => Ok(ListMethod::FewestFirst(by_rows)),
        None => in_order(problem, work),
    }
}

fn in_order(problem: &Problem, work: &Work) -> Result<ListMethod> {
    // The search in vectors needs a top row to split on, and one below it.
    let suits_vectors = (2..=empty_board::WIDEST).contains(&problem.size().rows());
    if !problem.is_n_queens() {
        solving::require_room_for_pieces(problem)?;
        let search = general::new(problem)?;
        Ok(match count_worth_asking(problem, &*search, work) {
            Some(count) => ListMethod::CountedFirst { count, search },
            None => ListMethod::General(search),
        })
    } else if problem.is_classic() && suits_vectors {
        Ok(ListMethod::EmptyBoard)
    } else {
        Ok(ListMethod::InOrder)
    }
}

/// The general search knows only attacks, so it may wander for years where a count sees at once how
/// little there is.
fn count_worth_asking(
    problem: &Problem,
    search: &dyn GeneralSearch,
    work: &Work,
) -> Option<CountMethod> {
    let count = counting_if_quick(&problem.clone().up_to_symmetry(false), work)?;
    let is_another_way = !matches!(count, CountMethod::General { .. });
    (is_another_way && search.estimate_nodes() > NODES_QUICK_TO_LIST).then_some(count)
}

/// What follows [`ListMethod::CountedFirst`]. Each choice keeps the general search's order.
pub fn listing_after_count(
    problem: &Problem,
    solutions: usize,
    search: Box<dyn GeneralSearch>,
) -> ListMethod {
    match ByRows::new(problem) {
        Some(by_rows) if solutions <= MOST_SORTED => ListMethod::Sorted(by_rows),
        None if solutions <= MOST_FOUND_BY_COUNTS => ListMethod::ByCounts(solutions),
        _ => ListMethod::General(search),
    }
}

/// For every solution, or so many. Nothing, where it cannot be foreseen.
pub fn cost_of_listing(problem: &Problem, method: &ListMethod, limit: Option<usize>) -> Cost {
    let steps_each = STEPS_PER_PIECE_LISTED * problem.pieces.total() as f64;
    let up_to_limit = limit.map_or(f64::INFINITY, |limit| limit as f64 * steps_each);
    if Cost::of_steps(up_to_limit).seconds() < 1.0 {
        return Cost::of_steps(up_to_limit);
    }
    let steps = match method {
        ListMethod::Impossible | ListMethod::Sorted(_) | ListMethod::ByCounts(_) => 0.0,
        ListMethod::General(search) => STEPS_PER_NODE_LISTED * search.estimate_nodes(),
        _ => match search_of(problem) {
            Some(search) => search.cost().steps,
            None if problem.is_classic() => f64::INFINITY,
            None => 0.0,
        },
    };
    Cost::of_steps(steps.min(up_to_limit))
}

pub fn order_may_stall(problem: &Problem) -> bool {
    problem.missing().of(Piece::Queen) >= ROWS_THAT_STALL
}
