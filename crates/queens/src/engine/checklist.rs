//! Holds somebody's list of solutions, in any order, against the true one.

use crate::board::Symmetry;
use crate::machine::memory::MemoryGauge;
use crate::{Board, Count, Problem, Report, Result, Work};

/// Checks a whole answer: each board as it comes, and at the end which are repeated and which are
/// missing.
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
#[derive(derive_more::Debug)]
#[debug("Checklist")]
pub struct Checklist {
    problem: Problem,
    group: Vec<Symmetry>,
    added: usize,
    /// The right boards, packed end to end, and each one's place in the list.
    keys: Vec<u8>,
    places: Vec<usize>,
}

/// What a list of boards has twice, and what it lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omissions {
    /// The place in the list, from 0, of each solution that came before, and the place where it
    /// first came.
    pub repeated: Vec<(usize, usize)>,
    /// Solutions that the list lacks, in order.
    pub missing: Vec<Board>,
    /// How many it lacks in all. None if that is more than were named, and would take long to
    /// count.
    pub missing_count: Option<Count>,
    /// How many solutions the problem has. None in the same case.
    pub total: Option<Count>,
}

impl Checklist {
    /// An empty list. If the problem is up to symmetry, any one member stands for its class.
    pub fn new(problem: Problem) -> Self {
        let group = problem.identified_symmetries();
        Self { problem, group, added: 0, keys: Vec::new(), places: Vec::new() }
    }

    /// Checks the next board. A right one is remembered, in about a byte a queen.
    pub fn add(&mut self, board: &Board) -> Report {
        let report = self.problem.check(board);
        if report.is_solution() {
            pack(&board.clone().least_under(&self.group), &mut self.keys);
            self.places.push(self.added);
        }
        self.added += 1;
        report
    }

    /// Compares the list with the true one, and names at most `most_named` missing solutions.
    pub fn finish(self, most_named: usize, work: &Work) -> Result<Omissions> {
        let (distinct, repeated) = self.sorted();
        let listed = Count::from(distinct.len() as u128);
        // A quick count can show that none is missing, but saying how many are is not worth a wait.
        let mut total = self.problem.count_if_quick(work)?;

        let mut missing = Vec::new();
        if total.as_ref() != Some(&listed) {
            missing = self.first_missing(&distinct, most_named.saturating_add(1), work)?;
        }
        if missing.len() <= most_named {
            total = Some(Count(&listed.0 + missing.len()));
        }
        missing.truncate(most_named);
        missing.sort();
        let missing_count = total.as_ref().map(|total| Count(&total.0 - &listed.0));
        Ok(Omissions { repeated, missing, missing_count, total })
    }

    /// Up to so many solutions that are not among the sorted ones.
    fn first_missing(&self, sorted: &[usize], most: usize, work: &Work) -> Result<Vec<Board>> {
        let mut key = Vec::new();
        let mut is_listed = |solution: &Board| {
            key.clear();
            pack(solution, &mut key);
            sorted.binary_search_by(|&index| self.key(index).cmp(&key)).is_ok()
        };
        let solutions = self.problem.solutions_in_any_order(work)?;
        let mut gauge = MemoryGauge::for_lists("naming the missing boards");
        let mut missing = Vec::new();
        for solution in
            solutions.filter(|found| !found.as_ref().is_ok_and(&mut is_listed)).take(most)
        {
            missing.push(solution?);
            gauge.add(self.problem.pieces.total())?;
        }
        Ok(missing)
    }

    /// The packed form of the right board with this index.
    fn key(&self, index: usize) -> &[u8] {
        let width = self.keys.len() / self.places.len();
        &self.keys[index * width..][..width]
    }

    /// The indices of the different right boards in the order of their keys, and the repeats.
    fn sorted(&self) -> (Vec<usize>, Vec<(usize, usize)>) {
        let mut order: Vec<_> = (0..self.places.len()).collect();
        order.sort_unstable_by_key(|&index| (self.key(index), index));
        let mut repeated = Vec::new();
        order.dedup_by(|&mut later, &mut first| {
            let is_repeat = self.key(later) == self.key(first);
            if is_repeat {
                repeated.push((self.places[later], self.places[first]));
            }
            is_repeat
        });
        repeated.sort_unstable();
        (order, repeated)
    }
}

/// All solutions of one problem take the same number of bytes.
fn pack(board: &Board, keys: &mut Vec<u8>) {
    let bytes_per_number = (board.size().longer_side().max(1).ilog2() / 8 + 1) as usize;
    let push = |number: u32| keys.extend_from_slice(&number.to_le_bytes()[..bytes_per_number]);
    match board.columns() {
        Some(columns) => columns.iter().copied().for_each(push),
        None => {
            board.pieces().flat_map(|(at, piece)| [at.row, at.col, piece as u32]).for_each(push)
        }
    }
}
