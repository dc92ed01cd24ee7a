//! `arrays`: the values in the three sets are small numbers, so each set can be an array of flags.
//! Adding n − 1 keeps r − c from going negative.

use super::{Classic, Memory, RowSquares};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Arrays {
    n: u32,
    row: u32,
    columns: Vec<bool>,
    sums: Vec<bool>,
    differences: Vec<bool>,
}

impl Arrays {
    fn lines(&self, Square { row, col }: Square) -> [usize; 3] {
        [col, row + col, row + self.n - 1 - col].map(|index| index as usize)
    }

    fn mark(&mut self, square: Square, is_taken: bool) {
        let [column, sum, difference] = self.lines(square);
        self.columns[column] = is_taken;
        self.sums[sum] = is_taken;
        self.differences[difference] = is_taken;
    }
}

impl Backtrack for Arrays {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        RowSquares::whole(self.row, self.n)
    }

    fn allowed(&self, square: Square) -> bool {
        let [column, sum, difference] = self.lines(square);
        !self.columns[column] && !self.sums[sum] && !self.differences[difference]
    }

    fn apply(&mut self, square: Square) {
        self.mark(square, true);
        self.row += 1;
    }

    fn undo(&mut self, square: Square) {
        self.mark(square, false);
        self.row -= 1;
    }

    fn solved(&self) -> bool {
        self.row == self.n
    }
}

impl Classic for Arrays {
    const TAKES_ANY_ORDER: bool = true;

    fn new(n: u32) -> Self {
        let diagonals = vec![false; (2 * n as usize).saturating_sub(1)];
        Self {
            n,
            row: 0,
            columns: vec![false; n as usize],
            sums: diagonals.clone(),
            differences: diagonals,
        }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        let flags = |flags: &[bool]| Memory::Flags(flags.to_vec());
        vec![
            ("columns", flags(&self.columns)),
            ("r + c", flags(&self.sums)),
            ("r − c + n − 1", flags(&self.differences)),
        ]
    }

    fn objection(&self, square: Square) -> Option<String> {
        let [column, sum, difference] = self.lines(square);
        let lookups = [
            ("c", column, &self.columns),
            ("r + c", sum, &self.sums),
            ("r − c + n − 1", difference, &self.differences),
        ];
        let taken = lookups.iter().filter(|(_, index, flags)| flags[*index]);
        let taken =
            taken.map(|(name, index, _)| format!("{name} is {index}, and that flag is set"));
        taken.reduce(|one, other| format!("{one}; {other}"))
    }
}
