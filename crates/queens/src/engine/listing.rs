//! Every solution, lazily.

use std::iter;

use super::counting::count_by;
use super::solutions::{Solutions, Source, around_witness, in_order, source};
use super::solving::solve_by;
use crate::route::{self, ListMethod};
use crate::search::empty_board::EmptyBoard;
use crate::{Board, Problem, Result, Work};

impl Problem {
    /// Every solution, lazily. Queens come in lexicographic order of their columns, on any number
    /// of threads.
    ///
    /// ```
    /// let mut solutions = queens::Problem::queens(8)?.solutions(&queens::Work::new())?;
    /// assert_eq!(solutions.next().unwrap()?.columns(), Some(&[0, 4, 7, 5, 2, 6, 1, 3][..]));
    /// assert_eq!(solutions.try_count()?, 91);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self, work: &Work) -> Result<Solutions> {
        let source = list_by(route::listing(self, work)?, self, work)?;
        Ok(Solutions::new(self, source))
    }

    /// The same solutions in another order, the same on every run. The first takes as long as
    /// [`solve`](Self::solve), and on a large board the next few follow at once.
    ///
    /// ```
    /// let problem = queens::Problem::queens(1000)?;
    /// let solutions = problem.solutions_in_any_order(&queens::Work::new())?;
    /// assert_eq!(solutions.take(5).flatten().count(), 5);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions_in_any_order(&self, work: &Work) -> Result<Solutions> {
        let source = list_by(route::listing_in_any_order(self, work)?, self, work)?;
        Ok(Solutions::new(self, source))
    }

    /// Tells whoever listens to `work` about how long it would take to print solutions.
    #[doc(hidden)]
    pub fn foresee_listing(&self, limit: Option<usize>, work: &Work) {
        work.foresee(|| {
            let method = route::listing(self, work).and_then(|it| after_any_count(it, self, work));
            method.map_or(0.0, |method| route::cost_of_listing(self, &method, limit).seconds())
        });
    }

    /// Whether [`solutions`](Self::solutions) may take very long to reach the first in order, where
    /// [`solutions_in_any_order`](Self::solutions_in_any_order) would not.
    pub fn order_may_stall(&self) -> bool {
        route::order_may_stall(self)
    }
}

fn list_by(method: ListMethod, problem: &Problem, work: &Work) -> Result<Source> {
    let work = work.clone();
    Ok(match method {
        ListMethod::Impossible => Box::new(iter::empty()),
        ListMethod::EmptyBoard => {
            let mut search = EmptyBoard::new(problem.size(), work);
            source(move || search.next())
        }
        ListMethod::InOrder => in_order(problem, &work)?,
        ListMethod::AroundWitness => around_witness(problem, &work)?,
        ListMethod::FewestFirst(by_rows) => {
            let mut search = by_rows.search();
            source(move || {
                work.check()?;
                Ok(search.find_next(&work)?.then(|| by_rows.board(&search)))
            })
        }
        ListMethod::General(search) => {
            let problem = problem.clone();
            Box::new(search.list(&work).map(move |added| Ok(problem.completed(added?))))
        }
        ListMethod::CountedFirst { .. } => {
            list_by(after_any_count(method, problem, &work)?, problem, &work)?
        }
        ListMethod::Sorted(by_rows) => {
            let unsorted = list_by(ListMethod::FewestFirst(by_rows), problem, &work)?;
            let mut solutions = unsorted.collect::<Result<Vec<_>>>()?;
            solutions.sort_unstable();
            Box::new(solutions.into_iter().map(Ok))
        }
        ListMethod::ByCounts(solutions) => {
            let problem = problem.clone().up_to_symmetry(false);
            let mut listed = Vec::new();
            Box::new((0..solutions).map(move |_| {
                let next = least_unlisted(&problem, &listed, &work.unwatched())?;
                listed.push(next.clone());
                Ok(next)
            }))
        }
        ListMethod::SolvedFirst(method) => match solve_by(method, problem, None, &work)?.board() {
            Some(first) => starting_with(first, problem.clone(), work),
            None => Box::new(iter::empty()),
        },
    })
}

/// Makes the count that a method waits for, if any, and returns what then lists the solutions.
fn after_any_count(method: ListMethod, problem: &Problem, work: &Work) -> Result<ListMethod> {
    let ListMethod::CountedFirst { count, search } = method else { return Ok(method) };
    let solutions = count_by(count, problem, &work.unwatched())?;
    let solutions = usize::try_from(solutions).unwrap_or(usize::MAX);
    Ok(route::listing_after_count(problem, solutions, search))
}

/// The first solution that is not listed yet. There must be one. Each square in turn gets a piece
/// if more solutions have one there than are listed, so it never has to go back.
fn least_unlisted(problem: &Problem, listed: &[Board], work: &Work) -> Result<Board> {
    let mut so_far = problem.clone();
    let mut alike: Vec<_> = listed.iter().collect();
    for square in problem.size().squares() {
        let Some(piece) = so_far.missing().only_kind() else { break };
        let is_taken = so_far.board.piece_at(square).is_some() || so_far.board.is_blocked(square);
        if is_taken || so_far.is_attacked(square) {
            continue;
        }
        let with_piece = so_far.clone().place_pieces([(square, piece)])?;
        let has_piece = |board: &&Board| board.piece_at(square).is_some();
        let listed_with_piece = alike.iter().copied().filter(has_piece).count();
        if with_piece.count(work)?.0 > listed_with_piece.into() {
            so_far = with_piece;
            alike.retain(has_piece);
        }
    }
    Ok(so_far.completed([]))
}

/// One solution, and then all the others. Their search is set up only if it is needed.
fn starting_with(first: Board, problem: Problem, work: Work) -> Source {
    let all = iter::once_with(move || {
        let all =
            route::listing_the_rest(&problem, &work).and_then(|it| list_by(it, &problem, &work));
        all.unwrap_or_else(|error| Box::new(iter::once(Err(error))))
    });
    let given = first.clone();
    let others = all.flatten().filter(move |solution| solution.as_ref().ok() != Some(&given));
    Box::new(iter::once(Ok(first)).chain(others))
}
