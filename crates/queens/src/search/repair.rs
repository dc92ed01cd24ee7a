//! Local repair: a random solution in linear time, where much of the board is free. It can prove nothing.
//!
//! As in the method of Rok Sosič and Jun Gu, nearly every queen is placed greedily, and the last few by exchanges with
//! random others. Here no two placed queens ever attack, so the diagonals need only a bit each.

use super::position::{OPEN, Open, Position};
use crate::random::Random;
use crate::work::Pulse;
use crate::{Board, Result, Work};

/// How many spare columns a row tries before it is left for the exchanges.
const TRIES: usize = 256;

/// Adds some queens to a board of any shape, in rows chosen at random. It makes only a few attempts.
pub fn add_queens(board: &Board, count: usize, random: &mut Random, work: &Work) -> Result<Option<Board>> {
    let (position, size, mut pulse) = (Position::new(board), board.size(), Pulse::new(work));
    let mut lines = position.open();
    lines.rows.retain(|&row| row < size.rows);
    lines.cols.retain(|&col| col < size.cols);
    for _ in 0..4 {
        random.shuffle(&mut lines.rows);
        let open = Open { rows: lines.rows[..count].to_vec(), cols: lines.cols.clone() };
        if let Some(columns) = complete(&position, &open, 30 * count as u64 + 10_000, random, &mut pulse)? {
            return Ok(Some(super::position::board_of(size, columns)));
        }
    }
    Ok(None)
}

/// Fills the open rows, from at least as many open columns. Gives up after about `exchanges` attempts at an exchange.
pub fn complete(
    given: &Position,
    open: &Open,
    exchanges: u64,
    random: &mut Random,
    pulse: &mut Pulse,
) -> Result<Option<Vec<u32>>> {
    let (mut position, mut spare, mut homeless) = (given.clone(), open.cols.clone(), Vec::new());
    // Shuffled once and then read in order, the columns come from the cache.
    for last in (1..spare.len()).rev() {
        pulse.step()?;
        spare.swap(last, random.below(last + 1));
    }
    let mut cursor = 0;
    for &row in &open.rows {
        pulse.step()?;
        let found = (0..TRIES.min(spare.len())).any(|_| {
            cursor = if cursor + 1 < spare.len() { cursor + 1 } else { 0 };
            position.is_free(row, spare[cursor])
        });
        if found { position.place(row, spare.swap_remove(cursor)) } else { homeless.push(row) }
    }

    for _ in 0..exchanges {
        if homeless.is_empty() {
            break;
        }
        pulse.step()?;
        let (row_at, col_at) = (random.below(homeless.len()), random.below(spare.len()));
        let (row, col) = (homeless[row_at], spare[col_at]);
        if position.is_free(row, col) {
            position.place(homeless.swap_remove(row_at), spare.swap_remove(col_at));
            continue;
        }
        // Move some other queen into this row or this column. That leaves a different gap, which may be free.
        let other_row = open.rows[random.below(open.rows.len())];
        if position.columns[other_row as usize] == OPEN {
            continue;
        }
        let other_col = position.lift(other_row);
        if position.is_free(row, other_col) {
            position.place(row, other_col);
            homeless[row_at] = other_row;
        } else if position.is_free(other_row, col) {
            position.place(other_row, col);
            spare[col_at] = other_col;
        } else {
            position.place(other_row, other_col);
        }
    }
    Ok(homeless.is_empty().then_some(position.columns))
}
