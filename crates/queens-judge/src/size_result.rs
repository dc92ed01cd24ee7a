//! A program's answer for one size, held against the truth.

use queens::{Board, Checklist, Omissions, Problem, Result, Work, too_large};
use serde::{Serialize, Serializer};
use strum::IntoStaticStr;
use ts_rs::TS;

/// All the boards are held in memory, and the next size has over two million.
const MAX_LISTED_SIDE: usize = 14;

/// What a program gave for one size.
#[derive(Clone, Debug)]
pub enum Reply {
    Boards(Vec<Board>),
    Count(i128),
    /// Boards or a count. Which of the two is decided from all the sizes.
    Printed(String),
    /// Boards or a count in a form that was not asked for, and sentences that say how.
    Misshapen(Box<Reply>, String),
    /// No answer, and sentences that say what happened, with the program's own error.
    Failed(Failure, String),
}

/// A way to give no proper answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Failure {
    Crash,
    Hang,
    Flood,
    /// It needed input that never came.
    ReadsInput,
    /// It crashed before it had read n.
    IgnoresInput,
    /// What it gave is neither boards nor a count.
    Unreadable,
    /// Its boards could be read, but are not in the form that was asked for.
    WrongForm,
    /// Beside its boards, it states a total that is false.
    WrongTotal,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct SizeResult {
    /// What happened, if there is a `failure`.
    pub error: Option<String>,
    #[serde(serialize_with = "as_text")]
    #[ts(as = "String")]
    pub expected: i128,
    pub failure: Option<Failure>,
    /// The program's count, or the number of its boards.
    #[serde(rename = "got", serialize_with = "as_optional_text")]
    #[ts(as = "Option<String>")]
    pub given: Option<i128>,
    pub n: usize,
    pub ok: bool,
    /// None unless it gave boards.
    #[serde(skip)]
    pub boards: Option<Vec<Board>>,
    /// The places among `boards` of those that are no solution.
    #[serde(skip)]
    pub wrong: Vec<usize>,
    #[serde(skip)]
    pub omissions: Omissions,
}

/// JavaScript would round a large number.
fn as_text<S: Serializer>(number: &i128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

fn as_optional_text<S: Serializer>(
    number: &Option<i128>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    number.map(|number| number.to_string()).serialize(serializer)
}

impl SizeResult {
    pub(crate) fn of_count(n: usize, count: Option<i128>, work: &Work) -> Result<Self> {
        let expected = right_count(n, work)?;
        Ok(Self { n, expected, given: count, ok: count == Some(expected), ..Self::default() })
    }

    pub(crate) fn of_boards(n: usize, boards: Vec<Board>, work: &Work) -> Result<Self> {
        if n > MAX_LISTED_SIDE {
            too_large!(
                "boards are judged up to n = {MAX_LISTED_SIDE}; past that, give only a count"
            );
        }
        let mut list = Checklist::new(Problem::queens(n)?);
        let is_wrong = |&place: &usize| !list.add(&boards[place]).is_solution();
        let wrong = (0..boards.len()).filter(is_wrong).collect();
        let omissions = list.finish(usize::MAX, work)?;
        let counted = Self::of_count(n, Some(boards.len() as i128), work)?;
        let result = Self { boards: Some(boards), wrong, omissions, ..counted };
        Ok(Self { ok: result.has_right_answer(), ..result })
    }

    pub(crate) fn failing(self, how: Failure, error: String) -> Self {
        Self { ok: false, failure: Some(how), error: Some(error), ..self }
    }

    /// Whether its count or its boards are right, whatever else is wrong.
    pub(crate) fn has_right_answer(&self) -> bool {
        let are_boards_sound = self.wrong.is_empty() && self.omissions.repeated.is_empty();
        self.given == Some(self.expected) && are_boards_sound
    }

    /// Whether the program's run ended here.
    pub(crate) fn has_stopped(&self) -> bool {
        use Failure::{Unreadable, WrongForm, WrongTotal};
        self.failure.is_some_and(|how| !matches!(how, Unreadable | WrongForm | WrongTotal))
    }

    pub fn all_boards(&self) -> &[Board] {
        self.boards.as_deref().unwrap_or_default()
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
        board.size().rows() == self.n && board.size().is_square()
    }
}

pub fn right_count(n: usize, work: &Work) -> Result<i128> {
    let count = Problem::queens(n)?.count(work)?;
    Ok(count.to_u128().expect("Q(32) fits in 127 bits") as i128)
}
