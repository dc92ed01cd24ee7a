//! One moment of a traced search, and the explanation of it.

use std::fmt;

use super::shared_line;
use crate::backtrack::{Event, Stats};
use crate::{Board, Square};

/// Something that a strategy remembers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Memory {
    /// A list or a set.
    Numbers(Vec<i64>),
    /// An array of flags, or the bits of a mask from column 0 on.
    Flags(Vec<bool>),
    /// A number for each square, by rows.
    Grid(Vec<Vec<i64>>),
}

impl Memory {
    pub(super) fn numbers(numbers: impl IntoIterator<Item: Into<i64>>) -> Self {
        Self::Numbers(numbers.into_iter().map(Into::into).collect())
    }
}

/// Why a square, or a full board, fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objection {
    /// The square that fails.
    pub square: Square,
    /// The nearest queen that attacks it. None if it is blocked.
    pub queen: Option<Square>,
    /// `row`, `column`, `diagonal` or `blocked`.
    pub reason: &'static str,
}

/// An event of a search, and all that is needed to show it. It prints as a short sentence.
pub struct Step<'a> {
    /// What has just happened.
    pub event: Event<Square>,
    /// The queens that the search has on the board.
    pub queens: &'a [Square],
    /// The work so far.
    pub stats: Stats,
    pub(super) given: &'a Board,
    pub(super) is_mirrored: bool,
    pub(super) memory: &'a dyn Fn() -> Vec<(&'static str, Memory)>,
}

impl Step<'_> {
    /// What the strategy remembers now, by name.
    pub fn memory(&self) -> Vec<(&'static str, Memory)> {
        (self.memory)()
    }

    /// Why a square was rejected, or why the board that a queen has just filled is no solution.
    pub fn objection(&self) -> Option<Objection> {
        let against = |square: Square, queens: &[Square]| {
            let queens = queens.iter().copied().chain(self.given.pieces().map(|(given, _)| given));
            let attacks = queens.filter_map(|queen| Some((queen, shared_line(queen, square)?)));
            let distance =
                |queen: Square| queen.row.abs_diff(square.row).max(queen.col.abs_diff(square.col));
            let (queen, reason) = attacks.min_by_key(|&(queen, _)| distance(queen))?;
            Some(Objection { square, queen: Some(queen), reason })
        };
        match self.event {
            Event::Reject(square) if self.given.is_blocked(square) => {
                Some(Objection { square, queen: None, reason: "blocked" })
            }
            Event::Reject(square) => against(square, self.queens),
            Event::Apply(_) if self.queens.len() == self.given.size().rows() => {
                (0..self.queens.len())
                    .find_map(|last| against(self.queens[last], &self.queens[..last]))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |square: Square| square.name(self.given.size());
        match (self.event, self.objection()) {
            (Event::Try(square), _) => write!(f, "try {}", name(square)),
            (Event::Undo(square), _) => write!(f, "undo {}", name(square)),
            (Event::Apply(last), Some(Objection { square, queen: Some(queen), reason })) => {
                let last = name(last);
                let queen = name(queen);
                let square = name(square);
                write!(
                    f,
                    "place {last}: the board is full, but {queen} attacks {square} along a {reason}"
                )
            }
            (Event::Apply(square), _) => write!(f, "place {}", name(square)),
            (Event::Reject(square), Some(Objection { queen: Some(queen), reason, .. })) => {
                write!(
                    f,
                    "reject {}: the queen on {} attacks it along a {reason}",
                    name(square),
                    name(queen)
                )
            }
            (Event::Reject(square), _) => write!(f, "reject {}: it is blocked", name(square)),
            (Event::Solution, _) => {
                let number = self.stats.solutions;
                let queens = self.queens.iter().map(|&queen| name(queen));
                let queens = queens.collect::<Vec<_>>().join(" ");
                match self.is_mirrored {
                    true => write!(
                        f,
                        "solutions {} and {number}: {queens}, and its mirror image",
                        number - 1
                    ),
                    false => write!(f, "solution {number}: {queens}"),
                }
            }
        }
    }
}
