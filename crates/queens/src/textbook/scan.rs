//! `scan`: test each queen against the earlier ones before she is placed. This is backtracking
//! proper: one attack rules out every board that starts this way.

use super::{Classic, Memory, RowSquares};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Scan {
    n: u32,
    queens: Vec<Square>,
}

impl Backtrack for Scan {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        RowSquares::whole(self.queens.len() as u32, self.n)
    }

    /// Two squares share a diagonal when they are as far apart in rows as in columns.
    fn allowed(&self, square: Square) -> bool {
        self.queens.iter().all(|queen| {
            let rows_apart = queen.row.abs_diff(square.row);
            let columns_apart = queen.col.abs_diff(square.col);
            columns_apart != 0 && columns_apart != rows_apart
        })
    }

    fn apply(&mut self, square: Square) {
        self.queens.push(square);
    }

    fn undo(&mut self, _: Square) {
        self.queens.pop();
    }

    fn solved(&self) -> bool {
        self.queens.len() as u32 == self.n
    }
}

impl Classic for Scan {
    fn new(n: u32) -> Self {
        Self { n, queens: Vec::new() }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        vec![("columns", Memory::numbers(self.queens.iter().map(|queen| queen.col)))]
    }

    fn objection(&self, square: Square) -> Option<String> {
        let queen = self.queens.iter().rfind(|&&queen| queen.line_to(square).is_some())?;
        let apart = queen.col.abs_diff(square.col);
        let how = match apart {
            0 => "the same column".to_owned(),
            _ => format!("{apart} away in both rows and columns"),
        };
        Some(format!("columns[{}] = {} is {how}", queen.row, queen.col))
    }
}
