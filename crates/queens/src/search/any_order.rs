//! Lists the completions of any position with no regard for order, so that the first come at once
//! on any board.
//!
//! One solution, the witness, splits all the others by the first open row in which they differ from
//! it. The parts that keep most of it are smallest, so they go first. A part too large for plain
//! search gets a witness of its own.

use super::complete::complete_unless_dead;
use super::fewest_first::FewestFirst;
use super::position::{OpenLines, Position};
use crate::{Result, Square, Work};

/// Plain search meets a first solution soon in a part with at most this many open rows.
const MOST_ROWS_TO_SEARCH: usize = 22;

/// A witness whose last few open rows have been taken up.
struct Witness {
    position: Position,
    /// The open rows that still hold the witness's queens.
    held_rows: Vec<u32>,
}

/// A part that is being searched whole.
struct SmallPart {
    position: Position,
    lines: OpenLines,
    search: FewestFirst,
}

pub struct AnyOrder {
    work: Work,
    /// The whole problem and its witness, until that is handed out.
    first: Option<(Position, Vec<u32>)>,
    witnesses: Vec<Witness>,
    small_part: Option<SmallPart>,
}

impl AnyOrder {
    pub fn new(position: Position, witness: Vec<u32>, work: Work) -> Self {
        Self { work, first: Some((position, witness)), witnesses: Vec::new(), small_part: None }
    }

    pub fn next(&mut self) -> Result<Option<Vec<u32>>> {
        if let Some((position, witness)) = self.first.take() {
            self.split(position, &witness);
            return Ok(Some(witness));
        }
        loop {
            self.work.check()?;
            if let Some(SmallPart { position, lines, search }) = &mut self.small_part {
                if search.find_next(&self.work)? {
                    return Ok(Some(position.filled(lines, search.choices())));
                }
                self.small_part = None;
            }
            let Some(position) = self.next_part() else { return Ok(None) };
            let lines = position.open_lines();
            if lines.rows.len() <= MOST_ROWS_TO_SEARCH {
                let search = FewestFirst::for_queens(&position, &lines);
                self.small_part = search.map(|search| SmallPart { position, lines, search });
            } else if let Some(witness) = complete_unless_dead(&position, &self.work)? {
                self.split(position, &witness);
                return Ok(Some(witness));
            }
        }
    }

    /// The solutions that agree with the latest witness above its last held row, and differ there.
    fn next_part(&mut self) -> Option<Position> {
        loop {
            let witness = self.witnesses.last_mut()?;
            if let Some(row) = witness.held_rows.pop() {
                let col = witness.position.lift(row);
                return Some(witness.position.without(Square { row, col }));
            }
            self.witnesses.pop();
        }
    }

    fn split(&mut self, mut position: Position, witness: &[u32]) {
        let held_rows = position.open_lines().rows;
        for &row in &held_rows {
            position.place(row, witness[row as usize]);
        }
        self.witnesses.push(Witness { position, held_rows });
    }
}
