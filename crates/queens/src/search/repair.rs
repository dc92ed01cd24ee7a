//! Local repair: a random solution in linear time, where much of the board is free. It can prove
//! nothing.
//!
//! As in the method of Rok Sosič and Jun Gu, nearly every queen is placed greedily, and the last
//! few by exchanges with random others. Here no two placed queens ever attack, so the diagonals
//! need only a bit each. The numbers here decide which solution a seed gives, so they may not
//! change.

use super::position::{OpenLines, Position};
use crate::random::Random;
use crate::work::StepCounter;
use crate::{Board, Result, Work};

/// How many spare columns a row tries before it is left for the exchanges.
const GREEDY_TRIES: usize = 256;
/// The exchanges of one attempt cost about as much as its greedy part, or a moment on a small
/// board.
const EXCHANGES_PER_ROW: u64 = 30;
const EXCHANGES_ON_ANY_BOARD: u64 = 10_000;
/// On a rectangle a failure may be due to the rows that were drawn, so a few draws are tried.
const DRAWS_OF_ROWS: usize = 4;

/// Adds some queens to a board of any shape, in rows chosen at random.
pub fn add_queens(
    board: &Board,
    count: usize,
    random: &mut Random,
    work: &Work,
) -> Result<Option<Board>> {
    let size = board.size();
    Position::require_lists(size, 12.0)?;
    let position = Position::new(board);
    let OpenLines { mut rows, mut cols } = position.open_lines();
    rows.retain(|&row| row < size.rows);
    cols.retain(|&col| col < size.cols);
    let mut counter = StepCounter::new(work);
    for _ in 0..DRAWS_OF_ROWS {
        random.shuffle(&mut rows, &mut counter)?;
        let drawn = OpenLines { rows: rows[..count].to_vec(), cols: cols.clone() };
        if let Some(columns) = complete(&position, &drawn, 0, random, &mut counter)? {
            return Ok(Some(Board::of_some_queens(size, columns)));
        }
    }
    Ok(None)
}

/// Fills the open rows, from at least as many open columns. Each doubling makes it twice as
/// patient.
pub fn complete(
    given: &Position,
    open: &OpenLines,
    doublings: u32,
    random: &mut Random,
    counter: &mut StepCounter,
) -> Result<Option<Vec<u32>>> {
    let mut repair =
        Repair { position: given.clone(), empty_rows: Vec::new(), spare_cols: open.cols.clone() };
    // Shuffled once and then read in order, the columns come from the cache.
    random.shuffle(&mut repair.spare_cols, counter)?;
    repair.place_greedily(&open.rows, counter)?;

    let exchanges = EXCHANGES_PER_ROW * open.rows.len() as u64 + EXCHANGES_ON_ANY_BOARD;
    for _ in 0..exchanges << doublings {
        if repair.empty_rows.is_empty() {
            break;
        }
        counter.step()?;
        repair.exchange(&open.rows, random);
    }
    Ok(repair.empty_rows.is_empty().then_some(repair.position.columns))
}

struct Repair {
    position: Position,
    empty_rows: Vec<u32>,
    spare_cols: Vec<u32>,
}

impl Repair {
    fn place_greedily(&mut self, rows: &[u32], counter: &mut StepCounter) -> Result<()> {
        let Self { position, empty_rows, spare_cols } = self;
        let mut cursor = 0;
        for &row in rows {
            counter.step()?;
            let is_found = (0..GREEDY_TRIES.min(spare_cols.len())).any(|_| {
                cursor = if cursor + 1 < spare_cols.len() { cursor + 1 } else { 0 };
                position.is_free(row, spare_cols[cursor])
            });
            if is_found {
                position.place(row, spare_cols.swap_remove(cursor));
            } else {
                empty_rows.push(row);
            }
        }
        Ok(())
    }

    /// Tries to fill the square where an empty row meets a spare column.
    fn exchange(&mut self, movable_rows: &[u32], random: &mut Random) {
        let Self { position, empty_rows, spare_cols } = self;
        let row_index = random.below(empty_rows.len());
        let col_index = random.below(spare_cols.len());
        let row = empty_rows[row_index];
        let col = spare_cols[col_index];
        if position.is_free(row, col) {
            position.place(row, col);
            empty_rows.swap_remove(row_index);
            spare_cols.swap_remove(col_index);
            return;
        }
        // Move some other queen into this row or this column. That leaves a different gap, which
        // may be free.
        let other_row = movable_rows[random.below(movable_rows.len())];
        if position.is_open(other_row) {
            return;
        }
        let other_col = position.lift(other_row);
        if position.is_free(row, other_col) {
            position.place(row, other_col);
            empty_rows[row_index] = other_row;
        } else if position.is_free(other_row, col) {
            position.place(other_row, col);
            spare_cols[col_index] = other_col;
        } else {
            position.place(other_row, other_col);
        }
    }
}
