//! Runs a strategy, chosen by name, on a problem.

use std::fmt;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::puzzle::Puzzle;
use super::{Lesson, Step, arrays, attacks, bitmask, brute, mirror, rows, scan, sets};
use crate::backtrack::{Search, Stats, estimate};
use crate::engine::Source;
use crate::error::{by_name, invalid, too_large};
use crate::{Board, Count, Error, Outcome, Problem, Result, Solutions, Square, Work};

/// A row must fit in a word.
const MAX_N: usize = 64;

/// A classic way to search for n queens on a square board up to 64 wide, with given queens and blocked squares.
///
/// ```
/// use queens::{Problem, Work, textbook::Strategy};
///
/// let stats = Strategy::Scan.stats(&Problem::queens(8)?, &Work::new())?;
/// assert_eq!((stats.solutions, stats.applied, stats.tested), (92, 2056, 15720));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

/// Evaluates `$body` with the strategy set up for a problem. Each arm is compiled for its own strategy.
macro_rules! with_puzzle {
    ($strategy:expr, $problem:expr, $puzzle:ident => $body:expr) => {
        with_puzzle!($strategy, $problem, $puzzle, $body, Brute brute, Rows rows, Scan scan, Sets sets, Arrays arrays,
            Attacks attacks, Bitmask bitmask, Mirror mirror)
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
    pub const ALL: &[Self] =
        &[Self::Brute, Self::Rows, Self::Scan, Self::Sets, Self::Arrays, Self::Attacks, Self::Bitmask, Self::Mirror];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["brute", "rows", "scan", "sets", "arrays", "attacks", "bitmask", "mirror"][self as usize]
    }

    /// Every solution, lazily. All but `mirror` give them in lexicographic order.
    pub fn solutions(self, problem: &Problem, work: &Work) -> Result<Solutions> {
        let (size, is_mirrored, mut twin) = (problem.size(), self.is_mirrored(problem), None);
        let mut search: Box<dyn Iterator<Item = Result<Vec<Square>>> + Send> =
            with_puzzle!(self, problem, puzzle => Box::new(Search::new(puzzle).work(work)));
        let source: Source = Box::new(move || {
            if twin.is_some() {
                return Ok(twin.take());
            }
            let Some(queens) = search.next().transpose()? else { return Ok(None) };
            twin =
                is_mirrored.then(|| Board::of_queens(size, queens.iter().map(|it| size.cols - 1 - it.col).collect()));
            Ok(Some(Board::of_queens(size, queens.iter().map(|queen| queen.col).collect())))
        });
        Ok(problem.solutions_from(source))
    }

    /// The first solution, or why there is none.
    pub fn solve(self, problem: &Problem, work: &Work) -> Result<Outcome> {
        let mut solutions = self.solutions(problem, work)?;
        match problem.obstacle(work)? {
            Some(reason) => Ok(Outcome::Impossible(reason)),
            None => solutions.next().transpose().map(Outcome::of_search),
        }
    }

    /// The number of solutions, or of classes if the problem is up to symmetry.
    pub fn count(self, problem: &Problem, work: &Work) -> Result<Count> {
        match problem.up_to_symmetry {
            true => self.solutions(problem, work)?.total().map(Count::from),
            false => self.stats(problem, work).map(|stats| u128::from(stats.solutions).into()),
        }
    }

    /// Searches to the end, and says how much work that took.
    pub fn stats(self, problem: &Problem, work: &Work) -> Result<Stats> {
        refuse_classes(problem)?;
        let stats = with_puzzle!(self, problem, puzzle => Search::new(puzzle).work(work).run())?;
        Ok(self.with_mirrors(problem, stats))
    }

    /// Searches until the end or until the listener breaks, and tells it of every step.
    pub fn trace(
        self,
        problem: &Problem,
        work: &Work,
        mut listener: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Stats> {
        refuse_classes(problem)?;
        let (given, is_mirrored) = (problem.board(), self.is_mirrored(problem));
        let stats = with_puzzle!(self, problem, puzzle => Search::new(puzzle).work(work).listen(|event, puzzle, queens, stats| {
            let (stats, memory) = (self.with_mirrors(problem, stats), &|| puzzle.lesson.memory());
            listener(&Step { event, queens, stats, given, is_mirrored, memory })
        }))?;
        Ok(self.with_mirrors(problem, stats))
    }

    /// About how many squares a whole search would test.
    pub fn estimate(self, problem: &Problem) -> Result<f64> {
        let tests = with_puzzle!(self, problem, puzzle => estimate(puzzle));
        if self != Self::Brute || !problem.board.is_bare() {
            return Ok(tests);
        }
        // Nearly all of this tree lies under its first few squares, where random paths seldom go. So: C(n², n).
        let n = problem.size().rows;
        Ok((0..n).map(|queen| f64::from(n * n - queen) / f64::from(queen + 1)).product())
    }

    fn is_mirrored(self, problem: &Problem) -> bool {
        self == Self::Mirror && problem.size().rows > 1
    }

    fn with_mirrors(self, problem: &Problem, stats: Stats) -> Stats {
        Stats { solutions: stats.solutions << u8::from(self.is_mirrored(problem)), ..stats }
    }

    fn serves(self, problem: &Problem) -> Result<()> {
        let (board, n) = (problem.board(), problem.size().rows);
        if !problem.is_n_queens() || board.pieces().any(|(_, piece)| piece != crate::Piece::Queen) {
            invalid!("a strategy (--strategy) serves only n queens on a square board, with no --pieces or --torus");
        }
        if n as usize > MAX_N {
            too_large!("a strategy (--strategy) is limited to n = {MAX_N}, and n is {n}");
        }
        let mirrored = |square: Square| Square::new(square.row, n - 1 - square.col);
        let is_even_handed = board.pieces().all(|(square, _)| board.piece_at(mirrored(square)).is_some())
            && board.blocked().iter().all(|&square| board.is_blocked(mirrored(square)));
        if self == Self::Mirror && !is_even_handed {
            invalid!("the mirror strategy needs a problem that is the same left to right; use bitmask");
        }
        Ok(())
    }
}

fn refuse_classes(problem: &Problem) -> Result<()> {
    if problem.up_to_symmetry {
        invalid!("a strategy's search knows nothing of classes; leave out --up-to-symmetry");
    }
    Ok(())
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a strategy", Self::ALL.iter().map(|&strategy| (strategy, strategy.name())))
    }
}
