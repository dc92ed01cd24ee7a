//! `rows`: every solution has one queen in each row, so try only such boards. Attacks are still
//! looked for at the end. That is nⁿ boards.

use super::{Classic, Memory, RowSquares, is_peaceful};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Rows {
    n: u32,
    queens: Vec<Square>,
}

impl Backtrack for Rows {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        RowSquares::whole(self.queens.len() as u32, self.n)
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
        self.queens.len() as u32 == self.n && is_peaceful(&self.queens)
    }
}

impl Classic for Rows {
    fn new(n: u32) -> Self {
        Self { n, queens: Vec::new() }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        vec![("columns", Memory::numbers(self.queens.iter().map(|queen| queen.col)))]
    }
}
