//! The verdict on a board, and the reasons for it.

use super::fault::{Fault, Kind};
use crate::message::in_rust;
use crate::words::counted;
use crate::{Size, Square, Wording};

/// The checker's verdict on one board.
///
/// It prints as `a solution`, or as `not a solution` and a line for each fault.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.worded(in_rust))]
pub struct Report {
    size: Size,
    faults: Vec<Fault>,
    fault_count: usize,
    pub(super) attacking_pairs: Option<u64>,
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

    /// The two squares of each attack among those faults.
    pub fn attacks(&self) -> impl Iterator<Item = [Square; 2]> {
        self.faults.iter().filter_map(|fault| fault.squares().try_into().ok())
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

    /// Fails a board that is not square too, for when nobody has said that it may be a rectangle.
    #[must_use]
    pub fn requiring_square(mut self) -> Self {
        if !self.size.is_square() {
            self.fault_count += 1;
            self.faults.truncate(Self::MAX_FAULTS - 1);
            let fault = Fault { kind: Kind::NotSquare, squares: Vec::new(), size: self.size };
            self.faults.insert(0, fault);
        }
        self
    }

    pub(super) fn new(size: Size) -> Self {
        Self { size, faults: Vec::new(), fault_count: 0, attacking_pairs: Some(0) }
    }

    /// A board may have millions of faults, so only the first are kept.
    pub(super) fn add(&mut self, kind: Kind, squares: &[Square]) {
        self.fault_count += 1;
        if self.faults.len() < Self::MAX_FAULTS {
            self.faults.push(Fault { kind, squares: squares.to_vec(), size: self.size });
        }
    }
}
