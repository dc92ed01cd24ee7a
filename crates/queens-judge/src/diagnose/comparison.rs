//! Runs a broken search beside a program's answers.
//!
//! Our searches go down the rows and along each from the left. A program that goes up, from the
//! right or by columns gives the same boards turned or mirrored, so all eight images are tried.

use queens::{Board, Result, Work};

use super::facts::answered;
use super::flawed::{Flawed, drawn};
use crate::size_result::SizeResult;

/// Past these, a hundred broken searches would keep the user waiting.
pub const LARGEST_COMPARED: usize = 10;
pub const MOST_COMPARED_BOARDS: i128 = 100_000;
/// A search may make this many tests, which is three times a right one's at the largest size,
const BASIC_TESTS: u64 = 1_000_000;
/// and this many more for each board that the program found.
const TESTS_PER_BOARD: u64 = 20;
/// All the searches together may make this many, which takes a few seconds.
const TESTS_IN_ALL: u64 = 40_000_000;
/// Programs often answer these sizes by a special case, and never search them.
const LARGEST_SPECIAL_CASE: usize = 3;

/// The work that is left for one diagnosis.
pub struct Budget<'a> {
    tests: u64,
    work: &'a Work,
}

impl<'a> Budget<'a> {
    pub fn new(work: &'a Work) -> Self {
        Self { tests: TESTS_IN_ALL, work }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Orientation {
    ByRows,
    ByColumns,
}

/// A broken search whose counts are the program's.
pub struct Comparison<'a> {
    /// The sizes at which the counts agree, and our boards there if the program gave boards.
    agreed: Vec<(&'a SizeResult, Vec<Board>)>,
    /// Tiny sizes at which the program is right, and the search is not.
    pub special_cases: Vec<usize>,
}

impl<'a> Comparison<'a> {
    /// None once a count differs. It ends before a size that would take too long.
    pub fn new(
        flawed: Flawed,
        sizes: &'a [SizeResult],
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let mut comparison = Self { agreed: Vec::new(), special_cases: Vec::new() };
        for (size, given) in answered(sizes) {
            let Some((count, boards)) = run_beside(flawed, size, given, budget)? else { break };
            if count == given {
                comparison.agreed.push((size, boards));
            } else if size.n <= LARGEST_SPECIAL_CASE && size.has_right_answer() {
                comparison.special_cases.push(size.n);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(comparison))
    }

    /// Those at which the counts agree.
    pub fn sizes(&self) -> impl Iterator<Item = &'a SizeResult> {
        self.agreed.iter().map(|&(size, _)| size)
    }

    /// How the program searches, if one turn or mirror makes our boards its own at every size.
    pub fn orientation(&self) -> Option<Orientation> {
        let matches_under = |&turn: &usize| {
            self.agreed.iter().all(|(size, ours)| {
                let mut ours: Vec<_> = ours.iter().map(|board| board.image(turn)).collect();
                let mut theirs: Vec<_> = size.all_boards().iter().collect();
                ours.sort_unstable();
                theirs.sort_unstable();
                ours.iter().eq(theirs)
            })
        };
        let turn = (0..8).find(matches_under)?;
        Some(if turn < 4 { Orientation::ByRows } else { Orientation::ByColumns })
    }
}

/// The search's count, and its boards if the program gave any. It stops once it has found more than
/// the program did. None if it would take too long.
fn run_beside(
    flawed: Flawed,
    size: &SizeResult,
    given: i128,
    budget: &mut Budget,
) -> Result<Option<(i128, Vec<Board>)>> {
    if size.n > LARGEST_COMPARED || given > MOST_COMPARED_BOARDS {
        return Ok(None);
    }
    let n = size.n as u32;
    let most_tests = budget.tests.min(BASIC_TESTS + TESTS_PER_BOARD * given.max(0) as u64);
    let mut count = 0;
    let mut boards = Vec::new();
    let tests = flawed.run(n, most_tests, budget.work, |queens| {
        count += 1;
        if size.boards.is_some() {
            boards.push(drawn(n, queens));
        }
        count <= given
    })?;
    budget.tests -= tests.unwrap_or(most_tests);
    Ok(tests.map(|_| (count, boards)))
}
