//! Makes a puzzle: takes the queens off a random solution, each only if the rest still fix it.

use crate::error::too_large;
use crate::random::Random;
use crate::search::complete::{complete, complete_unless_dead};
use crate::search::position::Position;
use crate::work::Pulse;
use crate::{Board, Result, Size, Square, Work};

/// Each queen costs a proof, and the proofs grow steeply harder with n.
const MAX_PUZZLE_SIDE: usize = 2000;

/// A partial n × n board with exactly one completion, in which no given queen can be spared. None
/// for n = 2 and 3.
///
/// ```
/// use queens::{Problem, Work};
///
/// let puzzle = queens::puzzle(12, 7, &Work::new())?.unwrap();
/// assert_eq!(Problem::from_board(puzzle).count(&Work::new())?, 1);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn puzzle(n: usize, seed: u64, work: &Work) -> Result<Option<Board>> {
    if n > MAX_PUZZLE_SIDE {
        too_large!("puzzles are limited to n = {MAX_PUZZLE_SIDE}, and n is {n}");
    }
    let size = Size::square(n)?;
    let mut random = Random::new(seed);
    let empty = Position::new(&Board::empty(size));
    let Some(solution) = complete(&empty, Some(random.word()), work)? else { return Ok(None) };

    let mut position = Position::new(&Board::of_queens(size, solution));
    let mut rows = Vec::from_iter(0..size.rows);
    random.shuffle(&mut rows, &mut Pulse::new(work))?;
    for (done, row) in rows.into_iter().enumerate() {
        work.set_progress(done as f64 / n as f64);
        // Any new completion must move this queen. One that is needed now stays needed as others
        // go.
        let col = position.lift(row);
        if complete_unless_dead(&position.without(Square { row, col }), work)?.is_some() {
            position.place(row, col);
        }
    }
    Ok(Some(Board::of_some_queens(size, position.columns)))
}
