//! `attacks`: keep, for every square, how many queens attack it. A test is one lookup, but each
//! move walks the board.
//!
//! It has to be a count. With a flag, taking back one queen would clear squares that another still
//! attacks.

use super::{Classic, Memory, RowSquares};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Attacks {
    n: u32,
    row: u32,
    attackers: Vec<Vec<i64>>,
}

impl Attacks {
    /// Adds `change` to every square that a queen attacks, in all eight directions.
    fn spread(&mut self, queen: Square, change: i64) {
        let on_board = 0..self.n as i32;
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let mut row = queen.row as i32 + down;
            let mut col = queen.col as i32 + right;
            while on_board.contains(&row) && on_board.contains(&col) {
                self.attackers[row as usize][col as usize] += change;
                row += down;
                col += right;
            }
        }
    }
}

impl Backtrack for Attacks {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        RowSquares::whole(self.row, self.n)
    }

    fn allowed(&self, square: Square) -> bool {
        self.attackers[square.row as usize][square.col as usize] == 0
    }

    fn apply(&mut self, square: Square) {
        self.spread(square, 1);
        self.row += 1;
    }

    fn undo(&mut self, square: Square) {
        self.spread(square, -1);
        self.row -= 1;
    }

    fn solved(&self) -> bool {
        self.row == self.n
    }
}

impl Classic for Attacks {
    const TAKES_ANY_ORDER: bool = true;

    fn new(n: u32) -> Self {
        Self { n, row: 0, attackers: vec![vec![0; n as usize]; n as usize] }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        vec![("attackers", Memory::Grid(self.attackers.clone()))]
    }

    fn objection(&self, Square { row, col }: Square) -> Option<String> {
        let attackers = self.attackers[row as usize][col as usize];
        (attackers > 0).then(|| format!("attackers[{row}][{col}] is {attackers}"))
    }
}
