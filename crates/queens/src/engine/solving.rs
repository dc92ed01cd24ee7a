use crate::board::Symmetry;
use crate::check::first_attack;
use crate::error::{counted, invalid, too_large};
use crate::pieces::by_rows::ByRows;
use crate::pieces::{bitboard, bounds, packing};
use crate::random::Random;
use crate::search::position::Position;
use crate::search::{complete, construct, repair};
use crate::work::Pulse;
use crate::{Board, Piece, Pieces, Problem, Result, Work};

/// The most pieces in a solution, other than of n queens: about a gigabyte.
const MAX_PIECES: usize = 10_000_000;
const QUICK_TO_SEARCH: u64 = 30 * 30;

/// What came of looking for one solution. Running out of time is an error, never one of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution.
    Found(Board),
    /// It is proven that there is none, for this reason.
    Impossible(String),
}

impl Outcome {
    pub(crate) fn of_search(solution: Option<Board>) -> Self {
        solution.map_or_else(|| Self::Impossible("a complete search found none".to_owned()), Self::Found)
    }

    /// The solution, if there is one.
    pub fn board(self) -> Option<Board> {
        if let Self::Found(board) = self { Some(board) } else { None }
    }
}

impl Problem {
    /// One solution, or why there is none. A seed gives a random one, though not every solution is as likely.
    ///
    /// ```
    /// use queens::{Outcome, Problem, Work};
    ///
    /// let problem = Problem::queens(100_000)?.place("a1")?;
    /// let solution = problem.solve(Some(1), &Work::new())?.board().unwrap();
    /// assert!(problem.check(&solution).is_solution());
    /// assert!(matches!(Problem::queens(3)?.solve(None, &Work::new())?, Outcome::Impossible(_)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solve(&self, seed: Option<u64>, work: &Work) -> Result<Outcome> {
        if let Some(reason) = self.obstacle(work)? {
            return Ok(Outcome::Impossible(reason));
        }
        let solution = if !self.is_n_queens() {
            self.solve_for_pieces(seed, work)?
        } else if self.board.is_bare() && seed.is_none() {
            construct::columns(self.size().rows).map(|columns| Board::of_queens(self.size(), columns))
        } else {
            let solution = complete::complete(&Position::new(&self.board), seed, work)?;
            solution.map(|columns| Board::of_queens(self.size(), columns))
        };
        Ok(Outcome::of_search(solution.map(|solution| self.least_of_class(&self.identified(), solution))))
    }

    fn solve_for_pieces(&self, seed: Option<u64>, work: &Work) -> Result<Option<Board>> {
        if self.missing().total() == 0 {
            return Ok(Some(self.completed(std::iter::empty())));
        }
        if self.pieces.total() > MAX_PIECES {
            too_large!("solving is limited to {MAX_PIECES} pieces, other than n queens on a square board");
        }
        let (mut random, by_rows) = (Random::new(seed.unwrap_or(0)), ByRows::new(self));
        let size = self.size();
        let is_plain_queens = self.pieces.only_kind() == Some(Piece::Queen) && !self.geometry.is_torus();
        let mut at_random = || match is_plain_queens && size.rows().max(size.cols()) <= MAX_PIECES {
            true => repair::add_queens(&self.board, self.missing().total(), &mut random, work),
            false => packing::scattered(self, &mut random, work),
        };
        let mut solution = if seed.is_some() { at_random()? } else { None };
        // A pattern would be the same for every seed, so a small board goes to the search.
        if solution.is_none() && !(seed.is_some() && by_rows.is_some() && size.area() <= QUICK_TO_SEARCH) {
            solution = packing::regular(self, work)?;
        }
        if solution.is_none() && seed.is_none() {
            solution = at_random()?;
        }
        let solution = match (solution, by_rows) {
            (Some(solution), _) => Some(solution),
            (None, Some(by_rows)) => by_rows.solve(&mut random, work)?,
            (None, None) => bitboard::new(self)?.next(work)?.map(|added| self.completed(added.into_iter())),
        };
        let group = if seed.is_some() { Symmetry::keeping(&self.board) } else { vec![Symmetry::IDENTITY] };
        Ok(solution.map(|it| Board::from_sorted(self.size(), group[random.below(group.len())].image(&it))))
    }

    /// A simple reason why there is no solution. Every engine relies on the given pieces having passed this.
    pub(crate) fn obstacle(&self, work: &Work) -> Result<Option<String>> {
        let given = Pieces::tally(self.board.pieces().map(|(_, piece)| piece));
        let excess = |&piece: &Piece| given.of(piece) > self.pieces.of(piece);
        let attack = || first_attack(&self.board, self.geometry);
        if let Some(piece) =
            Piece::ALL.into_iter().find(excess).filter(|&it| self.pieces.of(it) == 0 || attack().is_none())
        {
            invalid!(
                "the board is given {}, but a finished one has {}; name all its pieces with --pieces",
                counted(given.of(piece), piece.name()),
                self.pieces.of(piece)
            );
        }
        if let Some(attack) = (given.total() > 1).then(attack).flatten() {
            return Ok(Some(attack.to_string()));
        }
        if !self.is_n_queens() {
            return Ok(bounds::too_many(self));
        }
        if self.board.is_bare() {
            let n = self.size().rows;
            return Ok(matches!(n, 2 | 3).then(|| format!("{n} queens do not fit a {} board", self.size())));
        }
        let position = Position::new(&self.board);
        position.dead_line(&position.open(), &mut Pulse::new(work))
    }
}
