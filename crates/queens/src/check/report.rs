//! The verdict on a board, and the reasons for it.

use std::fmt;

use crate::Square;
use crate::error::counted;
use crate::setting::{self, Wording};

/// One reason why a board is not a solution. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: &'static str,
    squares: Vec<Square>,
    pub(super) slant: Option<char>,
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

    /// For an attack along a diagonal, which way that runs: `╲` or `╱`.
    pub fn slant(&self) -> Option<char> {
        self.slant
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    faults: Vec<Fault>,
    fault_count: usize,
    pub(super) attacking_pairs: Option<u64>,
}

impl Default for Report {
    fn default() -> Self {
        Self { faults: Vec::new(), fault_count: 0, attacking_pairs: Some(0) }
    }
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

    /// How many pairs of pieces attack each other, whatever stands between them: the number that
    /// local search brings down to 0. None if it is not counted: on a board of the wrong size, or
    /// for attacks on a torus or among several kinds, where one pair may attack in two ways.
    pub fn attacking_pairs(&self) -> Option<u64> {
        self.attacking_pairs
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
        if let Some(pairs @ 1..) = self.attacking_pairs {
            text += &format!("\n  {} in all", counted(pairs as usize, "attacking pair"));
        }
        text
    }

    /// The message is written only if it will be kept, since a board may have millions of faults.
    pub(super) fn add(
        &mut self,
        kind: &'static str,
        squares: &[Square],
        message: impl FnOnce() -> String,
    ) -> Option<&mut Fault> {
        self.fault_count += 1;
        if self.faults.len() == Self::MAX_FAULTS {
            return None;
        }
        self.faults.push(Fault {
            kind,
            squares: squares.to_vec(),
            slant: None,
            message: message(),
        });
        self.faults.last_mut()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(setting::in_rust))
    }
}
