//! Lists the completions of any position with no regard for order, so that the first come at once on any board.
//!
//! One solution, the witness, splits all the others by the first open row in which they differ from it. The parts that
//! keep most of it are smallest, so they go first. A part too large for plain search gets a witness of its own.

use super::complete::complete;
use super::fewest::{Fewest, Step};
use super::position::{Open, Position};
use crate::{Result, Square, Work};

/// Parts with at most this many open rows are searched whole.
const SMALL: usize = 22;

/// A witness whose last few open rows have been taken up.
struct Frame {
    position: Position,
    /// The open rows that still hold the witness's queens.
    held: Vec<u32>,
}

pub struct AnyOrder {
    work: Work,
    /// The whole problem and its witness, until that is handed out.
    first: Option<(Position, Vec<u32>)>,
    frames: Vec<Frame>,
    small: Option<(Position, Open, Fewest)>,
}

impl AnyOrder {
    pub fn new(position: Position, witness: Vec<u32>, work: Work) -> Self {
        Self { work, first: Some((position, witness)), frames: Vec::new(), small: None }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u32>>> {
        if let Some((position, witness)) = self.first.take() {
            return Ok(Some(self.split(position, witness)));
        }
        loop {
            self.work.check()?;
            if let Some((position, open, search)) = &mut self.small {
                if let Step::Found = search.next(&mut { u64::MAX }, &self.work)? {
                    return Ok(Some(position.filled(open, search.choices())));
                }
                self.small = None;
            }
            let Some(frame) = self.frames.last_mut() else { return Ok(None) };
            let Some(row) = frame.held.pop() else {
                self.frames.pop();
                continue;
            };
            let col = frame.position.lift(row);
            let part = frame.position.without(Square { row, col });
            let open = part.open();
            if open.rows.len() <= SMALL {
                self.small = Fewest::for_queens(&part, &open).map(|search| (part, open, search));
            } else if let Some(witness) = complete(&part, None, &self.work)? {
                return Ok(Some(self.split(part, witness)));
            }
        }
    }

    fn split(&mut self, mut position: Position, witness: Vec<u32>) -> Vec<u32> {
        let held = position.open().rows;
        held.iter().for_each(|&row| position.place(row, witness[row as usize]));
        self.frames.push(Frame { position, held });
        witness
    }
}
