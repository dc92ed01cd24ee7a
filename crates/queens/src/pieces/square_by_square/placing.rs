//! Places pieces on the backtracking template, kind by kind, and each kind in reading order.
//!
//! A choice is a square's number. It places a piece on the square's whole orbit, so only solutions
//! that the symmetry keeps are found. With the identity, that is all of them.

use std::ops::Range;

use crate::backtrack::Backtrack;
use crate::board::Symmetry;
use crate::pieces::occupancy::{Occupancy, UndoRecord};
use crate::{Piece, Pieces, Problem, Size, Square};

pub struct Placing {
    size: Size,
    symmetry: Symmetry,
    occupancy: Occupancy,
    missing: Pieces,
    /// For each choice so far, its number and the pieces that it put down.
    made: Vec<(u64, Vec<UndoRecord>)>,
}

impl Placing {
    pub fn new(problem: &Problem, symmetry: Symmetry) -> Self {
        let occupancy = Occupancy::new(problem);
        let missing = problem.missing();
        Self { size: problem.size(), symmetry, occupancy, missing, made: Vec::new() }
    }

    pub fn added(&self) -> Vec<(Square, Piece)> {
        let records = self.made.iter().flat_map(|(_, records)| records);
        records.map(|record| (record.square, record.piece)).collect()
    }

    /// The kind whose turn it is, and how many of it are missing.
    fn next_kind(&self) -> (Piece, usize) {
        self.missing.kinds().next().expect("a solution offers no choices")
    }
}

impl Backtrack for Placing {
    type Choice = u64;
    type Choices = Range<u64>;

    fn choices(&self) -> Range<u64> {
        if self.solved() {
            return 0..0;
        }
        let first = match self.made.last() {
            Some((last, records)) if records[0].piece == self.next_kind().0 => last + 1,
            _ => 0,
        };
        first..self.size.area()
    }

    fn allowed(&self, number: u64) -> bool {
        let (piece, left) = self.next_kind();
        let square = self.size.square_at(number);
        // The board so far is symmetric, so what holds for one square holds for its orbit.
        if !self.occupancy.allows(square, piece) {
            return false;
        }
        let orbit = self.symmetry.orbit(square, self.size);
        let geometry = self.occupancy.geometry();
        let suits = |&other: &Square| square < other && !geometry.attacks(piece, square, other);
        orbit.len() <= left && orbit[1..].iter().all(suits)
    }

    fn apply(&mut self, number: u64) {
        let (piece, left) = self.next_kind();
        let orbit = self.symmetry.orbit(self.size.square_at(number), self.size);
        self.missing = self.missing.with(left - orbit.len(), piece);
        let records = orbit.into_iter().map(|square| self.occupancy.put(square, piece));
        self.made.push((number, records.collect()));
    }

    fn undo(&mut self, _: u64) {
        let (_, records) = self.made.pop().expect("a choice was made");
        for record in records.into_iter().rev() {
            let piece = record.piece;
            self.missing = self.missing.with(self.missing.of(piece) + 1, piece);
            self.occupancy.take_back(record);
        }
    }

    fn solved(&self) -> bool {
        self.missing.total() == 0
    }
}
