//! The general search, for any mix of pieces.
//!
//! Kinds are placed in turn, the one that attacks most first. Each keeps a bitboard of the squares
//! left to it. A square that has been tried is taken off that bitboard, so the pieces of a kind
//! come in one order and no placement is found twice.

mod counting;
mod listing;
mod square_set;
mod symmetric;
mod tables;

use crate::board::Symmetry;
use crate::error::too_large;
use crate::{Piece, Problem, Result, Square, Work};
use tables::MoveTables;

/// Each square has a bitboard for each kind, so the tables grow with the square of this.
const MAX_AREA: u64 = 4096;

/// For each solution, the pieces that it adds to the given ones.
pub type Additions = Box<dyn Iterator<Item = Result<Vec<(Square, Piece)>>> + Send>;

/// The search, whatever the width of its bitboards.
pub trait Bitboards {
    /// About how many placements a count has to visit.
    fn estimate_nodes(&self) -> f64;
    /// The number of solutions. The group must map the problem to itself.
    fn count(&self, group: &[Symmetry], work: &Work) -> Result<u128>;
    /// The number of solutions that a symmetry of the problem leaves as they are.
    fn fixed_by(&self, symmetry: Symmetry, work: &Work) -> Result<u128>;
    fn list(self: Box<Self>, work: &Work) -> Additions;
}

pub fn new(problem: &Problem) -> Result<Box<dyn Bitboards>> {
    Ok(match problem.size().area() {
        0..=64 => Box::new(MoveTables::<1>::new(problem)),
        65..=128 => Box::new(MoveTables::<2>::new(problem)),
        129..=256 => Box::new(MoveTables::<4>::new(problem)),
        257..=1024 => Box::new(MoveTables::<16>::new(problem)),
        1025..=MAX_AREA => Box::new(MoveTables::<64>::new(problem)),
        area => too_large!(
            "searching for these pieces is limited to {MAX_AREA} squares, and the board has \
             {area}; use a smaller one"
        ),
    })
}

impl<const W: usize> Bitboards for MoveTables<W> {
    fn estimate_nodes(&self) -> f64 {
        counting::estimate_nodes(self)
    }

    fn count(&self, group: &[Symmetry], work: &Work) -> Result<u128> {
        counting::count(self, &self.start, group, work)
    }

    fn fixed_by(&self, symmetry: Symmetry, work: &Work) -> Result<u128> {
        symmetric::fixed_by(self, symmetry, work)
    }

    fn list(self: Box<Self>, work: &Work) -> Additions {
        Box::new(listing::list(*self, work))
    }
}
