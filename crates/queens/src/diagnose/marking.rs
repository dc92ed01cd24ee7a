//! A program's answer for one size, held against the truth.

use strum::IntoStaticStr;

use crate::{Board, Checklist, Count, Problem, Result, Work};

/// A way to give no proper answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Failure {
    /// It ended in an error.
    Crash,
    /// Its time ran out.
    Hang,
    /// It printed or returned more than is allowed.
    Flood,
    /// It needed input that never came.
    ReadsInput,
    /// It ended in an error before it had read n.
    IgnoresInput,
    /// What it gave is neither boards nor a count.
    Unreadable,
    /// Its boards could be read, but are not in the form that was asked for.
    WrongForm,
}

impl Failure {
    /// Its name in lower case, with hyphens between words.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How a program did at one size.
#[derive(Clone, Debug, Default)]
pub struct Marking {
    pub(crate) n: usize,
    pub(crate) expected: i128,
    given: Option<i128>,
    pub(crate) failure: Option<(Failure, String)>,
    /// None unless it gave boards.
    pub(crate) boards: Option<Vec<Board>>,
    /// The places among `boards` of those that are no solution.
    pub(crate) wrong: Vec<usize>,
    /// The place of each solution that came before, and where it first came.
    pub(crate) repeated: Vec<(usize, usize)>,
    pub(crate) missing: Vec<Board>,
}

impl Marking {
    pub(crate) fn of_count(n: usize, count: i128, work: &Work) -> Result<Self> {
        Ok(Self { n, expected: right_count(n, work)?, given: Some(count), ..Self::default() })
    }

    pub(crate) fn of_failure(n: usize, how: Failure, detail: String, work: &Work) -> Result<Self> {
        let failure = Some((how, detail));
        Ok(Self { n, expected: right_count(n, work)?, failure, ..Self::default() })
    }

    pub(crate) fn of_boards(n: usize, boards: Vec<Board>, work: &Work) -> Result<Self> {
        let mut list = Checklist::new(Problem::queens(n)?);
        let is_wrong = |&place: &usize| !list.add(&boards[place]).is_solution();
        let wrong = (0..boards.len()).filter(is_wrong).collect();
        let omissions = list.finish(usize::MAX, work)?;
        Ok(Self {
            n,
            expected: right_count(n, work)?,
            given: Some(boards.len() as i128),
            failure: None,
            boards: Some(boards),
            wrong,
            repeated: omissions.repeated,
            missing: omissions.missing,
        })
    }

    pub(crate) fn in_wrong_form(self, detail: String) -> Self {
        Self { failure: Some((Failure::WrongForm, detail)), ..self }
    }

    /// The side of the board.
    pub fn n(&self) -> usize {
        self.n
    }

    /// Whether it gave the right count, or every solution once and nothing else.
    pub fn is_right(&self) -> bool {
        self.failure.is_none() && self.has_right_answer()
    }

    /// How many solutions there are.
    pub fn expected(&self) -> Count {
        Count::from(self.expected.unsigned_abs())
    }

    /// The program's count, or the number of its boards. None if it gave neither.
    pub fn given(&self) -> Option<i128> {
        self.given
    }

    /// The program's boards, in its own order. None if it gave a count, or no answer.
    pub fn boards(&self) -> Option<&[Board]> {
        self.boards.as_deref()
    }

    /// Why there was no proper answer, with the program's own error.
    pub fn failure(&self) -> Option<(Failure, &str)> {
        self.failure.as_ref().map(|(how, detail)| (*how, &detail[..]))
    }

    /// Whether it is right but perhaps for its form.
    pub(crate) fn has_right_answer(&self) -> bool {
        self.given == Some(self.expected) && self.wrong.is_empty() && self.repeated.is_empty()
    }

    /// Whether the program's run ended here.
    pub(crate) fn has_stopped(&self) -> bool {
        let goes_on = |how| matches!(how, Failure::Unreadable | Failure::WrongForm);
        self.failure().is_some_and(|(how, _)| !goes_on(how))
    }

    pub(crate) fn all_boards(&self) -> &[Board] {
        self.boards().unwrap_or_default()
    }

    pub(crate) fn wrong_boards(&self) -> impl Iterator<Item = &Board> {
        self.wrong.iter().map(|&place| &self.all_boards()[place])
    }

    pub(crate) fn right_boards(&self) -> impl Iterator<Item = &Board> {
        let placed = self.all_boards().iter().enumerate();
        placed.filter(|(place, _)| self.wrong.binary_search(place).is_err()).map(|(_, board)| board)
    }

    /// Whether a board is n × n.
    pub(crate) fn fits(&self, board: &Board) -> bool {
        board.size().rows() == self.n && board.size().cols() == self.n
    }
}

pub(super) fn right_count(n: usize, work: &Work) -> Result<i128> {
    let count = Problem::queens(n)?.count(work)?;
    Ok(count.to_u128().expect("Q(32) fits in 127 bits") as i128)
}
