//! Lists the completions of any position in lexicographic order.
//!
//! It branches on the first open row only until what is left is small. That part is searched in
//! whatever order is quickest, and its solutions are sorted. A large part that shows no solution
//! goes to the solver, which may cut it off.

use super::complete::complete_unless_dead;
use super::fewest_first::{FewestFirst, Stop};
use super::position::{OpenLines, Position};
use crate::{Result, Square, Work};

/// A part is small if searching it takes fewer nodes than this: a few milliseconds' wait.
const SMALL: u64 = 1 << 17;
/// An estimate this high is trusted, and the search of the whole part is not even tried.
const PLAINLY_LARGE: f64 = 2.0 * SMALL as f64;

pub struct InOrder {
    position: Position,
    work: Work,
    /// The queens that this search has placed, from the top row down.
    placed: Vec<Square>,
    has_started: bool,
    /// A small part's lines, and its solutions with the least last.
    lines: OpenLines,
    ready: Vec<Vec<u8>>,
}

impl InOrder {
    pub fn new(position: Position, work: Work) -> Self {
        let lines = position.open_lines();
        Self { position, work, placed: Vec::new(), has_started: false, lines, ready: Vec::new() }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u32>>> {
        loop {
            if let Some(choices) = self.ready.pop() {
                let choices = choices.into_iter().map(usize::from);
                return Ok(Some(self.position.filled(&self.lines, choices)));
            }
            self.work.check()?;
            if self.has_started && !self.move_last_queen() {
                return Ok(None);
            }
            self.has_started = true;
            while self.is_worth_splitting()? {
                let has_moved = self.place_from(self.lines.rows[0], 0) || self.move_last_queen();
                if !has_moved {
                    return Ok(None);
                }
            }
        }
    }

    /// Puts a queen on the first free square of a row from this column on. False if there is none.
    fn place_from(&mut self, row: u32, first_col: u32) -> bool {
        let mut cols = self.position.open_lines().cols.into_iter();
        let Some(col) = cols.find(|&col| col >= first_col && self.position.is_free(row, col))
        else {
            return false;
        };
        self.position.place(row, col);
        self.placed.push(Square { row, col });
        true
    }

    /// Moves the last queen to her next free square, backing up where she has none. False when all
    /// is tried.
    fn move_last_queen(&mut self) -> bool {
        while let Some(Square { row, col }) = self.placed.pop() {
            self.position.lift(row);
            if self.place_from(row, col + 1) {
                return true;
            }
        }
        false
    }

    /// Makes the solutions of a small part ready. A large one is worth splitting if it has a
    /// solution.
    fn is_worth_splitting(&mut self) -> Result<bool> {
        self.work.check()?;
        self.lines = self.position.open_lines();
        if let Some(mut search) = FewestFirst::for_queens(&self.position, &self.lines) {
            let is_plainly_large = search.estimate_nodes() > PLAINLY_LARGE;
            let mut found = Vec::new();
            let mut budget = SMALL;
            loop {
                match search.next_within(&mut budget, &self.work)? {
                    Stop::Found if is_plainly_large => return Ok(true),
                    Stop::Found => found.push(search.choices().map(|col| col as u8).collect()),
                    Stop::OutOfBudget if found.is_empty() => break,
                    Stop::OutOfBudget => return Ok(true),
                    Stop::Exhausted => {
                        self.ready = found;
                        self.ready.sort_unstable_by(|a, b| b.cmp(a));
                        return Ok(false);
                    }
                }
            }
        }
        Ok(complete_unless_dead(&self.position, &self.work)?.is_some())
    }
}
