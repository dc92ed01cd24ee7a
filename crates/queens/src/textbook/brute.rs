//! `brute`: put n queens on any n of the n² squares, and only then look for attacks. That is C(n²,
//! n) boards.

use super::{Classic, Memory, is_peaceful};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Brute {
    n: u32,
    queens: Vec<Square>,
}

/// The squares from one on, in reading order.
pub struct SquaresFrom {
    n: u32,
    numbers: std::ops::Range<u32>,
}

impl Iterator for SquaresFrom {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        self.numbers.next().map(|number| Square::new(number / self.n, number % self.n))
    }
}

impl Backtrack for Brute {
    type Choice = Square;
    type Choices = SquaresFrom;

    /// Only squares after the last queen, or the same board would come once for every order of its
    /// queens.
    fn choices(&self) -> SquaresFrom {
        let first = self.queens.last().map_or(0, |last| last.row * self.n + last.col + 1);
        let end = if self.queens.len() < self.n as usize { self.n * self.n } else { 0 };
        SquaresFrom { n: self.n, numbers: first..end }
    }

    fn allowed(&self, _: Square) -> bool {
        true
    }

    fn apply(&mut self, square: Square) {
        self.queens.push(square);
    }

    fn undo(&mut self, _: Square) {
        self.queens.pop();
    }

    fn solved(&self) -> bool {
        self.queens.len() == self.n as usize && is_peaceful(&self.queens)
    }
}

impl Classic for Brute {
    fn new(n: u32) -> Self {
        Self { n, queens: Vec::new() }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        vec![(
            "squares",
            Memory::numbers(self.queens.iter().map(|queen| queen.row * self.n + queen.col)),
        )]
    }
}
