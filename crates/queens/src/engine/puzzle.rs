//! Makes a puzzle: takes the queens off a random solution, each only if the rest still fix it.

use std::collections::HashSet;

use crate::random::Random;
use crate::search::complete::{complete, complete_unless_dead};
use crate::search::position::Position;
use crate::work::StepCounter;
use crate::{Board, Result, Size, Square, Work, too_large};

/// Each queen costs a proof, and the proofs grow steeply harder with n.
const MAX_PUZZLE_SIDE: usize = 2000;

/// A batch is given up after this many repeats in a row, and this many more for each puzzle found.
const FEWEST_REPEATS: usize = 1000;
const REPEATS_PER_PUZZLE: usize = 10;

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
    random.shuffle(&mut rows, &mut StepCounter::new(work))?;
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

/// Puzzles without repeats, lazily. The first is the one that [`puzzle`] gives for this seed.
///
/// A small board has few puzzles, so they end once new ones stop turning up. That does not prove
/// that there are no more. Nothing follows an error.
pub fn puzzles(n: usize, seed: u64, work: &Work) -> impl Iterator<Item = Result<Board>> + use<> {
    let work = work.clone();
    // Not seed + 1, or the batches of neighbouring seeds would be nearly the same.
    let mut random = Random::new(seed);
    let mut next_seed = Some(seed);
    let mut seen = HashSet::new();
    std::iter::from_fn(move || {
        for _ in 0..FEWEST_REPEATS + REPEATS_PER_PUZZLE * seen.len() {
            let seed = next_seed.take()?;
            let made = match work.check().and_then(|()| puzzle(n, seed, &work)).transpose()? {
                Ok(made) => made,
                error => return Some(error),
            };
            next_seed = Some(random.word());
            if seen.insert(made.clone()) {
                return Some(Ok(made));
            }
        }
        next_seed = None;
        None
    })
}
