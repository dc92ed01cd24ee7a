//! `sets`: r + c is the same all along a ╱ diagonal, and r − c along a ╲ one. Remember which values
//! are taken, and a test is three lookups, however many queens there are.

use std::collections::{BTreeSet, HashSet};

use super::{Classic, Memory, RowSquares, Writing};
use crate::Square;
use crate::backtrack::Backtrack;

pub struct Sets {
    n: u32,
    columns: HashSet<i64>,
    sums: HashSet<i64>,
    differences: HashSet<i64>,
}

impl Backtrack for Sets {
    type Choice = Square;
    type Choices = RowSquares;

    fn choices(&self) -> RowSquares {
        RowSquares::whole(self.columns.len() as u32, self.n)
    }

    fn allowed(&self, square: Square) -> bool {
        let r = i64::from(square.row);
        let c = i64::from(square.col);
        !self.columns.contains(&c)
            && !self.sums.contains(&(r + c))
            && !self.differences.contains(&(r - c))
    }

    fn apply(&mut self, square: Square) {
        let r = i64::from(square.row);
        let c = i64::from(square.col);
        self.columns.insert(c);
        self.sums.insert(r + c);
        self.differences.insert(r - c);
    }

    fn undo(&mut self, square: Square) {
        let r = i64::from(square.row);
        let c = i64::from(square.col);
        self.columns.remove(&c);
        self.sums.remove(&(r + c));
        self.differences.remove(&(r - c));
    }

    fn solved(&self) -> bool {
        self.columns.len() as u32 == self.n
    }
}

impl Classic for Sets {
    const WRITING: Writing = Writing::Sets;
    const TAKES_ANY_ORDER: bool = true;

    fn new(n: u32) -> Self {
        Self { n, columns: HashSet::new(), sums: HashSet::new(), differences: HashSet::new() }
    }

    fn memory(&self) -> Vec<(&'static str, Memory)> {
        let sorted =
            |set: &HashSet<i64>| Memory::numbers(set.iter().copied().collect::<BTreeSet<_>>());
        vec![
            ("columns", sorted(&self.columns)),
            ("r + c", sorted(&self.sums)),
            ("r − c", sorted(&self.differences)),
        ]
    }

    fn objection(&self, square: Square) -> Option<String> {
        let r = i64::from(square.row);
        let c = i64::from(square.col);
        let lookups = [
            ("c", c, &self.columns),
            ("r + c", r + c, &self.sums),
            ("r − c", r - c, &self.differences),
        ];
        let taken = lookups.iter().filter(|(_, value, set)| set.contains(value));
        let taken = taken.map(|(name, value, _)| format!("{name} is {value}, which is in its set"));
        taken.reduce(|one, other| format!("{one}; {other}"))
    }
}
