use std::fmt;

use crate::board::Symmetry;
use crate::pieces::bitboard;
use crate::pieces::by_rows::ByRows;
use crate::search::any_order::AnyOrder;
use crate::search::fewest::Step;
use crate::search::ordered::Ordered;
use crate::search::position::Position;
use crate::search::rows;
use crate::{Board, Problem, Result, Work};

/// From about this many open rows, lexicographic order takes long to reach its first solution.
const STALLS_FROM: usize = 34;
/// Up to this side, lexicographic order is also the quickest way to a few solutions.
const QUICK_IN_ORDER: usize = 24;

/// An engine that is asked for one solution after another.
pub(crate) type Source = Box<dyn FnMut() -> Result<Option<Board>> + Send>;

/// Solutions, found as they are asked for, in flat memory.
///
/// An item is an error only if the search was cancelled, ran out of time or met a limit. Nothing follows it.
pub struct Solutions {
    source: Option<Source>,
    /// A solution is left out if one of these makes it less.
    identified: Vec<Symmetry>,
}

impl Problem {
    /// Every solution, lazily. Queens come in lexicographic order of their columns, on any number of threads.
    ///
    /// ```
    /// let mut solutions = queens::Problem::queens(8)?.solutions(&queens::Work::new())?;
    /// assert_eq!(solutions.next().unwrap()?.columns(), Some(&[0, 4, 7, 5, 2, 6, 1, 3][..]));
    /// assert_eq!(solutions.count(), 91);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self, work: &Work) -> Result<Solutions> {
        let (size, work) = (self.size(), work.clone());
        let source: Source = if self.obstacle(&work)?.is_some() {
            Box::new(|| Ok(None))
        } else if !self.is_n_queens() {
            let (problem, mut search) = (self.clone(), bitboard::new(self)?);
            Box::new(move || Ok(search.next(&work)?.map(|added| problem.completed(added.into_iter()))))
        } else if self.board.is_bare() && (2..=rows::MAX_N).contains(&size.rows()) {
            let mut search = rows::InOrder::new(size, work);
            Box::new(move || search.next())
        } else {
            let mut search = Ordered::new(Position::new(&self.board), work);
            Box::new(move || Ok(search.next()?.map(|columns| Board::of_queens(size, columns))))
        };
        Ok(self.solutions_from(source))
    }

    /// The same solutions in another order, the same on every run, that reaches the first few at once on any board.
    ///
    /// ```
    /// let solutions = queens::Problem::queens(1000)?.solutions_in_any_order(&queens::Work::new())?;
    /// assert_eq!(solutions.take(5).flatten().count(), 5);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions_in_any_order(&self, work: &Work) -> Result<Solutions> {
        let (size, work) = (self.size(), work.clone());
        if self.is_n_queens() && size.rows() <= QUICK_IN_ORDER && self.board.is_bare()
            || self.obstacle(&work)?.is_some()
        {
            return self.solutions(&work);
        }
        if self.is_n_queens() {
            // Unlike the formula's, a random solution has many others near it.
            let Some(witness) = self.solve(Some(0), &work)?.board() else {
                return Ok(self.solutions_from(Box::new(|| Ok(None))));
            };
            let witness = witness.pieces().map(|(square, _)| square.col).collect();
            let mut search = AnyOrder::new(Position::new(&self.board), witness, work);
            return Ok(self.solutions_from(Box::new(move || Ok(search.next()?.map(|it| Board::of_queens(size, it))))));
        }
        // The solver knows patterns that a search would take long to reach, so its solution goes first.
        let first = self.solve(None, &work)?.board();
        let (problem, mut rest, mut waiting) = (self.clone(), None, first.clone());
        Ok(self.solutions_from(Box::new(move || {
            if waiting.is_some() || first.is_none() {
                return Ok(waiting.take());
            }
            let rest: &mut Solutions = match &mut rest {
                Some(rest) => rest,
                none => none.insert(problem.search_in_any_order(work.clone())?),
            };
            rest.find(|solution| solution.as_ref().ok() != first.as_ref()).transpose()
        })))
    }

    fn search_in_any_order(&self, work: Work) -> Result<Solutions> {
        let Some(by_rows) = ByRows::new(self) else { return self.solutions(&work) };
        let mut search = by_rows.search(|_| true);
        Ok(self.solutions_from(Box::new(move || {
            work.check()?;
            Ok(matches!(search.next(&mut { u64::MAX }, &work)?, Step::Found).then(|| by_rows.board(&search)))
        })))
    }

    /// Whether [`solutions`](Self::solutions) may take very long to reach the first in order, where
    /// [`solutions_in_any_order`](Self::solutions_in_any_order) would not.
    pub fn order_may_stall(&self) -> bool {
        self.missing().of(crate::Piece::Queen) >= STALLS_FROM
    }

    pub(crate) fn solutions_from(&self, source: Source) -> Solutions {
        Solutions { source: Some(source), identified: self.identified().split_off(1) }
    }
}

impl Solutions {
    /// Counts them one by one.
    pub(crate) fn total(self) -> Result<u128> {
        self.map(|solution| solution.map(|_| 1)).sum()
    }
}

impl Iterator for Solutions {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.source.as_mut()?() {
                Ok(Some(board)) if self.identified.iter().any(|symmetry| symmetry.lessens(&board)) => {}
                Ok(Some(board)) => return Some(Ok(board)),
                end => {
                    self.source = None;
                    return end.transpose();
                }
            }
        }
    }
}

impl std::iter::FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
