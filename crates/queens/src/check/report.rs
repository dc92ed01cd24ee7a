//! The verdict on a board, and the reasons for it.

use std::fmt;

use crate::Square;
use crate::setting::{self, Wording};

/// One reason why a board is not a solution. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: &'static str,
    squares: Vec<Square>,
    message: String,
}

impl Fault {
    /// For two pieces that attack: `row`, `column`, `diagonal` or `leap`. Otherwise `missing`,
    /// `extra`, `blocked`, `given` or `size`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The squares concerned: two for an attack, one for `blocked` and `given`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The sentence, with any [`Setting`](crate::Setting) that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        setting::reword(&self.message, wording)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(setting::in_rust))
    }
}

/// The checker's verdict on one board.
///
/// It prints as `a solution`, or as `not a solution` and a line for each fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    faults: Vec<Fault>,
    fault_count: usize,
}

impl Report {
    /// The most faults that are described.
    pub const MAX_FAULTS: usize = 100;

    /// Whether nothing is wrong.
    pub fn is_solution(&self) -> bool {
        self.fault_count == 0
    }

    /// What is wrong, up to [`Report::MAX_FAULTS`]. Along a line, each piece is paired with the
    /// next.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How many faults there are, described or not.
    pub fn fault_count(&self) -> usize {
        self.fault_count
    }

    /// The verdict, with any [`Setting`](crate::Setting) that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        let mut text = if self.is_solution() { "a solution" } else { "not a solution" }.to_owned();
        for fault in &self.faults {
            text += &format!("\n  {}", fault.worded(wording));
        }
        let undescribed = self.fault_count - self.faults.len();
        if undescribed > 0 {
            text += &format!("\n  and {undescribed} more");
        }
        text
    }

    /// The message is written only if it will be kept, since a board may have millions of faults.
    pub(super) fn add(
        &mut self,
        kind: &'static str,
        squares: &[Square],
        message: impl FnOnce() -> String,
    ) {
        self.fault_count += 1;
        if self.faults.len() < Self::MAX_FAULTS {
            self.faults.push(Fault { kind, squares: squares.to_vec(), message: message() });
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(setting::in_rust))
    }
}
