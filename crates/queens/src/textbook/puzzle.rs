//! Adds given queens and blocked squares to a strategy, by one more test.

use super::{Lesson, shared_line};
use crate::backtrack::Backtrack;
use crate::{Board, Square};

pub(super) struct Puzzle<L> {
    pub lesson: L,
    /// For each row, the columns that are neither blocked nor attacked by a given queen, above or
    /// below.
    permitted: [u64; 64],
}

impl<L: Lesson> Puzzle<L> {
    pub fn new(board: &Board) -> Self {
        let mut permitted = [0; 64];
        for square in board.size().squares().filter(|&square| !board.is_blocked(square)) {
            let is_safe = board.pieces().all(|(given, _)| shared_line(given, square).is_none());
            permitted[square.row as usize] |= u64::from(is_safe) << square.col;
        }
        Self { lesson: L::new(board.size().rows), permitted }
    }
}

impl<L: Lesson> Backtrack for Puzzle<L> {
    type Choice = Square;
    type Choices = L::Choices;

    fn choices(&self) -> Self::Choices {
        self.lesson.choices()
    }

    fn allowed(&self, square: Square) -> bool {
        // The remainder changes nothing, but shows the compiler that the index is in range.
        let permitted = self.permitted[square.row as usize % 64];
        permitted >> square.col & 1 != 0 && self.lesson.allowed(square)
    }

    fn apply(&mut self, square: Square) {
        self.lesson.apply(square);
    }

    fn undo(&mut self, square: Square) {
        self.lesson.undo(square);
    }

    fn solved(&self) -> bool {
        self.lesson.solved()
    }
}
