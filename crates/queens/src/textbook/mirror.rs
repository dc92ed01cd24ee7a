//! `mirror`: solutions come in left-right pairs, so find the one of each pair that leans left, and
//! mirror it.
//!
//! The first queen decides the lean, unless she is in the middle column of an odd board. Then the
//! second does. Doubling everything with a first queen in the middle is the usual mistake: those
//! solutions are already each other's mirrors.

use super::bitmask::Bitmask;
use super::{Lesson, Memory, RowSquares};
use crate::backtrack::Backtrack;
use crate::bits::low;
use crate::{Board, Square};

pub struct Mirror {
    n: u32,
    search: Bitmask,
    first_column: u32,
}

impl Backtrack for Mirror {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        let RowSquares { row, columns } = self.search.choices();
        let width = match row {
            0 => self.n.div_ceil(2),
            1 if 2 * self.first_column + 1 == self.n => self.n / 2,
            _ => self.n,
        };
        RowSquares { row, columns: columns & low(width as usize) }
    }

    fn allowed(&self, square: Square) -> bool {
        self.search.allowed(square)
    }

    fn apply(&mut self, square: Square) {
        if square.row == 0 {
            self.first_column = square.col;
        }
        self.search.apply(square);
    }

    fn undo(&mut self, square: Square) {
        self.search.undo(square);
    }

    fn solved(&self) -> bool {
        self.search.solved()
    }
}

/// The other solution of a pair: each queen as far from the right edge as she was from the left.
pub fn image(solution: &Board) -> Board {
    let size = solution.size();
    Board::of_queens(size, solution.occupied().map(|queen| size.cols - 1 - queen.col).collect())
}

impl Lesson for Mirror {
    fn new(n: u32) -> Self {
        Self { n, search: Bitmask::new(n), first_column: 0 }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        self.search.memory()
    }
}
