//! The way out of a dead end: the fewest moves to take back so that a solution is left.
//!
//! This is backtracking too. Each move in turn, the earliest first, is kept or given up, and
//! keeping is tried first. So of two ways out that are as short, the one with the later moves is
//! found first, and only a shorter one replaces it.

use queens::{Board, Error, Result, Work};

use crate::game::{Game, Move};

/// Looking for a shorter way out stops after solving this many boards. Only a board strewn with
/// blocks or attacking queens needs so many.
const MOST_BOARDS_SOLVED: usize = 50_000;

/// The moves to take back, the earliest first. None if the puzzle itself has no solution.
pub fn fewest_and_latest(game: &Game, work: &Work) -> Result<Option<Vec<Move>>> {
    let Some(solution) = game.puzzle.solve(None, work)?.board() else { return Ok(None) };
    let mut search =
        TakeBack { game, work, kept: Vec::new(), given_up: Vec::new(), best: None, solved: 0 };
    match search.decide(&game.moves, &solution) {
        // A way out that may not be the shortest is better than none.
        Err(Error::TimedOut) if search.best.is_some() => {}
        outcome => outcome?,
    }
    Ok(search.best)
}

struct TakeBack<'a> {
    game: &'a Game,
    work: &'a Work,
    kept: Vec<Move>,
    given_up: Vec<Move>,
    best: Option<Vec<Move>>,
    solved: usize,
}

impl TakeBack<'_> {
    /// `solution` suits all the moves that are kept so far.
    fn decide(&mut self, undecided: &[Move], solution: &Board) -> Result<()> {
        let cannot_improve = |best: &Vec<Move>| {
            self.given_up.len() >= best.len() || self.solved >= MOST_BOARDS_SOLVED
        };
        if self.best.as_ref().is_some_and(cannot_improve) {
            return Ok(());
        }
        let Some((&next, later)) = undecided.split_first() else {
            self.best = Some(self.given_up.clone());
            return Ok(());
        };

        self.kept.push(next);
        if next.suits(solution) {
            self.decide(later, solution)?;
        } else if let Some(another) = self.solve_kept()? {
            self.decide(later, &another)?;
        }
        self.kept.pop();

        self.given_up.push(next);
        self.decide(later, solution)?;
        self.given_up.pop();
        Ok(())
    }

    fn solve_kept(&mut self) -> Result<Option<Board>> {
        self.work.check()?;
        self.solved += 1;
        Ok(self.game.after(&self.kept)?.solve(None, self.work)?.board())
    }
}
