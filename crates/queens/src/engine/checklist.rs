//! Holds somebody's list of solutions, in any order, against the true one.

use std::fmt;

use crate::board::Symmetry;
use crate::{Board, Count, Problem, Report, Result, Size, Work};

/// Checks a whole answer: each board as it comes, and at the end which are repeated and which are missing.
///
/// ```
/// use queens::{Checklist, Problem, Work};
///
/// let mut list = Checklist::new(Problem::queens(4)?);
/// for text in ["2 0 3 1", "0 1 2 3", "2 0 3 1"] {
///     list.add(&text.parse()?);
/// }
/// let omissions = list.finish(10, &Work::new())?;
/// assert_eq!(omissions.repeated, [(2, 0)]);
/// assert_eq!(omissions.missing, ["1 3 0 2".parse()?]);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Checklist {
    problem: Problem,
    group: Vec<Symmetry>,
    added: usize,
    /// The right boards, packed end to end, and each one's place in the list.
    keys: Vec<u8>,
    places: Vec<usize>,
}

/// What a list of boards has twice, and what it lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omissions {
    /// The place in the list, from 0, of each solution that came before, and the place where it first came.
    pub repeated: Vec<(usize, usize)>,
    /// Solutions that the list lacks, in order.
    pub missing: Vec<Board>,
    /// How many it lacks in all. None if that is more than were named, and would take long to count.
    pub missing_count: Option<Count>,
    /// How many solutions the problem has. None in the same case.
    pub total: Option<Count>,
}

impl Checklist {
    /// An empty list. If the problem is up to symmetry, any one member stands for its class.
    pub fn new(problem: Problem) -> Self {
        Self { group: problem.identified(), problem, added: 0, keys: Vec::new(), places: Vec::new() }
    }

    /// Checks the next board. A right one is remembered, in about a byte a queen.
    pub fn add(&mut self, board: &Board) -> Report {
        let report = self.problem.check(board);
        if report.is_solution() {
            pack(&self.problem.least_of_class(&self.group, board.clone()), &mut self.keys);
            self.places.push(self.added);
        }
        self.added += 1;
        report
    }

    /// Compares the list with the true one, and names at most `most_named` missing solutions.
    pub fn finish(self, most_named: usize, work: &Work) -> Result<Omissions> {
        let width = self.keys.len().checked_div(self.places.len()).unwrap_or(0);
        let key = |&index: &usize| &self.keys[index * width..][..width];
        let mut order: Vec<_> = (0..self.places.len()).collect();
        order.sort_unstable_by_key(|index| (key(index), *index));
        let mut repeated = Vec::new();
        order.dedup_by(|later, first| {
            let is_repeat = key(later) == key(first);
            repeated.extend(is_repeat.then(|| (self.places[*later], self.places[*first])));
            is_repeat
        });
        repeated.sort_unstable();

        let is_missing = |solution: &Result<Board>| {
            let mut packed = Vec::new();
            solution.iter().for_each(|board| pack(board, &mut packed));
            solution.is_err() || order.binary_search_by(|index| key(index).cmp(&packed)).is_err()
        };
        let unlisted = self.problem.solutions_in_any_order(work)?.filter(is_missing);
        let mut missing: Vec<_> = unlisted.take(most_named.saturating_add(1)).collect::<Result<_>>()?;
        let total = if missing.len() <= most_named {
            Some(((order.len() + missing.len()) as u128).into())
        } else {
            self.quick_count(work)?
        };
        missing.truncate(most_named);
        missing.sort();
        let missing_count = total.as_ref().map(|total: &Count| Count(&total.0 - order.len()));
        Ok(Omissions { repeated, missing, missing_count, total })
    }

    /// The list is known to be incomplete by now, so saying by how much is not worth a long wait.
    fn quick_count(&self, work: &Work) -> Result<Option<Count>> {
        let Size { rows, cols } = self.problem.size();
        let widest = if !self.problem.is_n_queens() {
            10
        } else if self.problem.board.is_bare() {
            19
        } else {
            17
        };
        (rows.max(cols) <= widest).then(|| self.problem.count(work)).transpose()
    }
}

/// All solutions of one problem take the same number of bytes.
fn pack(board: &Board, keys: &mut Vec<u8>) {
    let bytes = (board.size().rows.max(board.size().cols).max(1).ilog2() / 8 + 1) as usize;
    let mut push = |number: u32| keys.extend_from_slice(&number.to_le_bytes()[..bytes]);
    match board.columns() {
        Some(columns) => columns.iter().copied().for_each(push),
        None => board.pieces().flat_map(|(at, piece)| [at.row, at.col, piece as u32]).for_each(&mut push),
    }
}

impl fmt::Debug for Checklist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checklist").field("added", &self.added).finish_non_exhaustive()
    }
}
