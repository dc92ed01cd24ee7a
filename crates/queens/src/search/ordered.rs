//! Lists the completions of any position in lexicographic order.
//!
//! It branches on the first open row only until what is left is small. That part is searched in whatever order is
//! quickest, and its solutions are sorted. A large part that shows no solution goes to the solver, which may cut it off.

use super::complete::complete;
use super::fewest::{Fewest, Step};
use super::position::{Open, Position};
use crate::{Result, Work};

/// A part is small if searching it takes fewer nodes than this.
const SMALL: u64 = 1 << 17;

pub struct Ordered {
    position: Position,
    work: Work,
    /// The rows branched on, and the column to try next in each. Each holds a queen between calls.
    stack: Vec<(u32, u32)>,
    started: bool,
    /// A small part's lines and solutions, the least last.
    lines: Open,
    ready: Vec<Vec<u8>>,
}

impl Ordered {
    pub fn new(position: Position, work: Work) -> Self {
        Self { lines: position.open(), position, work, stack: Vec::new(), started: false, ready: Vec::new() }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u32>>> {
        loop {
            if let Some(choices) = self.ready.pop() {
                return Ok(Some(self.position.filled(&self.lines, choices.into_iter().map(usize::from))));
            }
            self.work.check()?;
            if std::mem::replace(&mut self.started, true) && !self.move_on(true) {
                return Ok(None);
            }
            while self.is_worth_splitting()? {
                self.stack.push((self.lines.rows[0], 0));
                if !self.move_on(false) {
                    return Ok(None);
                }
            }
        }
    }

    /// Moves the last queen to her next free square, backing up where she has none. False when all is tried.
    fn move_on(&mut self, mut is_placed: bool) -> bool {
        while let Some((row, from)) = self.stack.pop() {
            if std::mem::replace(&mut is_placed, true) {
                self.position.lift(row);
            }
            let cols = self.position.open().cols;
            if let Some(col) = cols.into_iter().find(|&col| col >= from && self.position.is_free(row, col)) {
                self.position.place(row, col);
                self.stack.push((row, col + 1));
                return true;
            }
        }
        false
    }

    /// Makes the solutions of a small part ready. A large one is worth splitting if it has a solution.
    fn is_worth_splitting(&mut self) -> Result<bool> {
        self.work.check()?;
        self.lines = self.position.open();
        if let Some(mut search) = Fewest::for_queens(&self.position, &self.lines) {
            // Where the part is plainly large, one solution is all that is worth looking for.
            let (is_large, mut budget) = (search.estimate() > 2.0 * SMALL as f64, SMALL);
            let is_small = loop {
                match search.next(&mut budget, &self.work)? {
                    Step::Found if is_large => return Ok(true),
                    Step::Found => self.ready.push(search.choices().map(|col| col as u8).collect()),
                    Step::Exhausted => break true,
                    Step::OutOfBudget => break false,
                }
            };
            if is_small {
                self.ready.sort_unstable_by(|a, b| b.cmp(a));
                return Ok(false);
            }
            if !std::mem::take(&mut self.ready).is_empty() {
                return Ok(true);
            }
        }
        Ok(complete(&self.position, None, &self.work)?.is_some())
    }
}
