//! Runs a strategy, chosen by name, on a problem.

use std::ops::ControlFlow;

use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use super::puzzle::Puzzle;
use super::running::{self, BoardStream};
use super::{Step, arrays, attacks, bitmask, brute, mirror, rows, scan, sets};
use crate::backtrack::{Stats, estimate_tests};
use crate::board::Symmetry;
use crate::error::parsed_by_name;
use crate::{Piece, Problem, Result, Work, invalid, too_large};

/// A row must fit in a word.
const MAX_SIDE: usize = 64;

/// A classic way to search for n queens on a square board up to 64 wide, with given queens and
/// blocked squares.
///
/// ```
/// use queens::{Problem, Work, textbook::Strategy};
///
/// let stats = Strategy::Scan.stats(&Problem::queens(8)?, &Work::new())?;
/// assert_eq!((stats.solutions, stats.applied, stats.tested), (92, 2056, 15720));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// Any n of the n² squares, tested at the end.
    Brute,
    /// A queen in each row, tested at the end.
    Rows,
    /// Each queen tested against the earlier ones.
    Scan,
    /// Hash sets of columns, r + c and r − c.
    Sets,
    /// The same sets as arrays of flags.
    Arrays,
    /// A grid that counts each square's attackers.
    Attacks,
    /// Three shifting masks.
    Bitmask,
    /// Bitmasks on half of the first row. It lists each solution beside its mirror image.
    Mirror,
}

/// Evaluates `$body` with the strategy set up for a problem. Each arm is compiled for its own
/// strategy.
macro_rules! with_puzzle {
    ($strategy:expr, $problem:expr, $puzzle:ident => $body:expr) => {
        with_puzzle!($strategy, $problem, $puzzle, $body, Brute brute, Rows rows, Scan scan,
            Sets sets, Arrays arrays, Attacks attacks, Bitmask bitmask, Mirror mirror)
    };
    ($strategy:expr, $problem:expr, $puzzle:ident, $body:expr, $($name:ident $file:ident),*) => {{
        $strategy.serves($problem)?;
        match $strategy {
            $(Strategy::$name => {
                let $puzzle = Puzzle::<$file::$name>::new($problem.board());
                $body
            })*
        }
    }};
}

impl Strategy {
    /// Every strategy, from the crudest on.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Every solution that the search finds, whatever its class.
    pub(crate) fn boards(self, problem: &Problem, work: &Work) -> Result<BoardStream> {
        Ok(with_puzzle!(self, problem, puzzle => running::boards(puzzle, problem.size(), work)))
    }

    /// Searches to the end, and says how much work that took.
    pub fn stats(self, problem: &Problem, work: &Work) -> Result<Stats> {
        refuse_classes(problem)?;
        with_puzzle!(self, problem, puzzle => running::stats(puzzle, work))
    }

    /// Searches until the end or until the listener breaks, and tells it of every step.
    pub fn trace(
        self,
        problem: &Problem,
        work: &Work,
        listener: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Stats> {
        refuse_classes(problem)?;
        let given = problem.board();
        with_puzzle!(self, problem, puzzle => running::trace(puzzle, given, work, listener))
    }

    /// About how many squares a whole search would test.
    pub fn estimate(self, problem: &Problem) -> Result<f64> {
        let tests = with_puzzle!(self, problem, puzzle => estimate_tests(puzzle));
        if self != Self::Brute || !problem.board.is_bare() {
            return Ok(tests);
        }
        // Nearly all of this tree lies under its first few squares, where random paths seldom go.
        // So: C(n², n).
        let n = problem.size().rows;
        Ok((0..n).map(|queen| f64::from(n * n - queen) / f64::from(queen + 1)).product())
    }

    fn serves(self, problem: &Problem) -> Result<()> {
        let board = problem.board();
        let n = problem.size().rows();
        if !problem.is_n_queens() || board.pieces().any(|(_, piece)| piece != Piece::Queen) {
            invalid!("a strategy serves only n queens on a square board, with no"; Pieces, Torus);
        }
        if n > MAX_SIDE {
            too_large!("a strategy is limited to n = {MAX_SIDE}, and n is {n}");
        }
        if self == Self::Mirror && !Symmetry::LEFT_TO_RIGHT.keeps(board) {
            invalid!(
                "the mirror strategy needs a problem that is the same left to right; use bitmask"
            );
        }
        Ok(())
    }
}

fn refuse_classes(problem: &Problem) -> Result<()> {
    if problem.up_to_symmetry {
        invalid!("a strategy's search knows nothing of classes; leave out"; UpToSymmetry);
    }
    Ok(())
}

parsed_by_name!(Strategy, "a strategy");
