//! The iterator of solutions, and the two listings of n queens that a count may rest on.

use std::iter::{self, FusedIterator};

use super::solving::solve_by;
use crate::board::Symmetry;
use crate::route::SolveMethod;
use crate::search::any_order::AnyOrder;
use crate::search::in_order::InOrder;
use crate::search::position::Position;
use crate::{Board, Problem, Result, Work};

/// Every solution that a method finds, whatever its class.
pub(super) type Source = Box<dyn Iterator<Item = Result<Board>> + Send>;

/// Solutions, found as they are asked for, in flat memory.
///
/// An item is an error only if the search was cancelled, ran out of time or met a limit. Nothing
/// follows it. So count with [`try_count`](Self::try_count), not [`Iterator::count`].
#[derive(derive_more::Debug)]
pub struct Solutions {
    #[debug(skip)]
    source: Option<Source>,
    /// A solution is left out if one of these makes it less.
    identified: Vec<Symmetry>,
}

impl Solutions {
    pub(super) fn new(problem: &Problem, source: Source) -> Self {
        let but_the_identity = problem.identified_symmetries().split_off(1);
        Self { source: Some(source), identified: but_the_identity }
    }

    /// Counts the solutions that are still to come, one by one, or gives the error that stopped the
    /// search. [`Problem::count`] is far faster.
    pub fn try_count(self) -> Result<u128> {
        self.map(|solution| solution.map(|_| 1)).sum()
    }
}

impl Iterator for Solutions {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.source.as_mut()?.next() {
                Some(Ok(board)) if self.identified.iter().any(|it| it.lessens(&board)) => {}
                Some(Ok(board)) => return Some(Ok(board)),
                end => {
                    self.source = None;
                    return end;
                }
            }
        }
    }
}

impl FusedIterator for Solutions {}

pub(super) fn source(mut next: impl FnMut() -> Result<Option<Board>> + Send + 'static) -> Source {
    Box::new(iter::from_fn(move || next().transpose()))
}

pub(super) fn in_order(problem: &Problem, work: &Work) -> Result<Source> {
    require_lists(problem)?;
    let size = problem.size();
    let mut search = InOrder::new(Position::new(&problem.board), work.clone());
    Ok(source(move || Ok(search.next()?.map(|columns| Board::of_queens(size, columns)))))
}

pub(super) fn around_witness(problem: &Problem, work: &Work) -> Result<Source> {
    require_lists(problem)?;
    // Unlike the formula's, a random solution has many others near it.
    let outcome = solve_by(SolveMethod::Completion, problem, Some(0), work)?;
    let Some(witness) = outcome.board() else { return Ok(Box::new(iter::empty())) };
    let size = problem.size();
    let witness = witness.occupied().map(|square| square.col).collect();
    let mut search = AnyOrder::new(Position::new(&problem.board), witness, work.clone());
    Ok(source(move || Ok(search.next()?.map(|columns| Board::of_queens(size, columns)))))
}

/// A listing holds a few positions and their open lines. Up to symmetry it holds images too.
fn require_lists(problem: &Problem) -> Result<()> {
    Position::require_lists(problem.size(), if problem.up_to_symmetry { 20.0 } else { 9.0 })
}
