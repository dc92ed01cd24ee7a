//! Adds given queens and blocked squares to a strategy, by one more test.

use super::{Classic, Memory};
use crate::backtrack::Backtrack;
use crate::{Board, Square};

pub(super) struct Puzzle<L> {
    pub classic: L,
    /// For each row, the columns that are neither blocked nor attacked by a given queen, above or
    /// below.
    permitted: [u64; 64],
}

impl<L: Classic> Puzzle<L> {
    pub fn new(board: &Board) -> Self {
        let mut permitted = [0; 64];
        for square in board.size().squares().filter(|&square| !board.is_blocked(square)) {
            let is_safe = board.pieces().all(|(given, _)| given.line_to(square).is_none());
            permitted[square.row as usize] |= u64::from(is_safe) << square.col;
        }
        Self { classic: L::new(board.size().rows), permitted }
    }

    /// What the strategy remembers, and the given queens: they bar squares from the first step on.
    pub fn memory(&self, given: &Board, placed: &[Square]) -> Vec<(&'static str, Memory)> {
        if given.pieces().len() == 0 {
            return self.classic.memory();
        }
        if L::TAKES_ANY_ORDER {
            let mut with_all = L::new(given.size().rows);
            let unreached = given.occupied().filter(|queen| !placed.contains(queen));
            for queen in unreached.chain(placed.iter().copied()) {
                with_all.apply(queen);
            }
            return with_all.memory();
        }
        let mut memory = self.classic.memory();
        memory.push(("given rows", Memory::numbers(given.occupied().map(|queen| queen.row))));
        memory.push(("given columns", Memory::numbers(given.occupied().map(|queen| queen.col))));
        memory
    }
}

impl<L: Classic> Backtrack for Puzzle<L> {
    type Choice = Square;
    type Choices = L::Choices;

    fn choices(&self) -> Self::Choices {
        self.classic.choices()
    }

    fn allowed(&self, square: Square) -> bool {
        // The remainder changes nothing, but shows the compiler that the index is in range.
        let permitted = self.permitted[square.row as usize % 64];
        permitted >> square.col & 1 != 0 && self.classic.allowed(square)
    }

    fn apply(&mut self, square: Square) {
        self.classic.apply(square);
    }

    fn undo(&mut self, square: Square) {
        self.classic.undo(square);
    }

    fn solved(&self) -> bool {
        self.classic.solved()
    }
}
