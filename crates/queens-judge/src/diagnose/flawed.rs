//! A row-by-row search in which every part can be broken. A cause breaks one, and leaves the rest
//! as they are in [`Flawed::RIGHT`].

use std::collections::BTreeSet;
use std::ops::Range;

use queens::backtrack::{Backtrack, Search};
use queens::{Board, Error, Piece, Result, Size, Square, Work};

use super::pair::QueenPair;

/// Whether one queen rules out another's square.
pub type Clash = fn(QueenPair) -> bool;

#[derive(Clone, Copy)]
pub struct Flawed {
    /// The columns that a row's loop runs over, given the row and n.
    pub columns: fn(u32, u32) -> Range<u32>,
    /// Whether each queen may go in any row, rather than the next.
    pub any_row: bool,
    /// How many queens make a full board, given n.
    pub full: fn(u32) -> u32,
    /// The attack test, in three parts so that variants can mix them. Any one rules a square out.
    pub tests: [Clash; 3],
    /// How far a row's loop gets.
    pub row_loop: RowLoop,
    /// What a queen leaves behind when she is lifted.
    pub leftovers: Option<Leftovers>,
    /// The squares that a queen flags on a grid when placed, and clears when lifted, whoever else
    /// had flagged them.
    pub flags: Option<Clash>,
    /// How many times a full board is reported, given its queens and n.
    pub copies: fn(&[Square], u32) -> usize,
}

#[derive(Clone, Copy)]
pub enum RowLoop {
    Whole,
    EndsAtFirstSafe,
    EndsAtFirstUnsafe,
}

/// Queens that were lifted, but not wholly.
#[derive(Clone, Copy)]
pub struct Leftovers {
    /// The squares that one still rules out.
    pub clash: Clash,
    /// Whether they show on the boards.
    pub are_seen: bool,
    /// Whether they go when their row's call returns, as a local variable does.
    pub are_local: bool,
}

pub const NEVER: Clash = |_| false;

impl Flawed {
    pub const RIGHT: Self = Self {
        columns: |_, n| 0..n,
        any_row: false,
        full: |n| n,
        tests: [QueenPair::attacks, NEVER, NEVER],
        row_loop: RowLoop::Whole,
        leftovers: None,
        flags: None,
        copies: |_, _| 1,
    };

    /// A search that never reports a board.
    pub const FINDS_NOTHING: Self = Self::testing(|_| true).reporting(|_, _| 0);

    pub const fn testing(clash: Clash) -> Self {
        Self { tests: [clash, NEVER, NEVER], ..Self::RIGHT }
    }

    pub const fn reporting(self, copies: fn(&[Square], u32) -> usize) -> Self {
        Self { copies, ..self }
    }

    /// Hands each board's queens to `take`, until it returns false. Returns the tests made, or
    /// None if it would need more than are allowed.
    pub fn run(
        self,
        n: u32,
        most_tests: u64,
        work: &Work,
        mut take: impl FnMut(&[Square]) -> bool,
    ) -> Result<Option<u64>> {
        let mut search = Search::new(FlawedRun::new(self, n)).work(work).most_tests(most_tests);
        loop {
            match search.next().transpose() {
                Ok(Some(_)) => {}
                Ok(None) => return Ok(Some(search.stats().tested)),
                Err(Error::TooLarge(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
            let run = search.puzzle();
            let shown = run.shown();
            for _ in 0..(self.copies)(&run.queens, n) {
                if !take(&shown) {
                    return Ok(Some(search.stats().tested));
                }
            }
        }
    }
}

/// The board that a program would draw for these queens: those off its edge do not show.
pub fn drawn(n: u32, queens: &[Square]) -> Board {
    let on_board: BTreeSet<_> = queens.iter().filter(|it| it.row < n && it.col < n).collect();
    let pieces = on_board.into_iter().map(|&square| (square, Piece::Queen));
    Size::square(n as usize).and_then(|size| Board::new(size, pieces, [])).expect("they are on it")
}

/// A flawed search under way.
struct FlawedRun {
    flawed: Flawed,
    n: u32,
    queens: Vec<Square>,
    leftovers: Vec<Square>,
    /// A flag for each square, by rows.
    flagged: Vec<bool>,
}

impl FlawedRun {
    fn new(flawed: Flawed, n: u32) -> Self {
        let flagged = vec![false; (n * n) as usize];
        Self { flawed, n, queens: Vec::new(), leftovers: Vec::new(), flagged }
    }

    fn any_rules_out(&self, queens: &[Square], clash: Clash, square: Square) -> bool {
        queens.iter().any(|&queen| clash(QueenPair::new(self.n, queen, square)))
    }

    fn set_flags(&mut self, queen: Square, is_flagged: bool) {
        let Some(reaches) = self.flawed.flags else { return };
        for (flag, index) in self.flagged.iter_mut().zip(0..) {
            let square = Square::new(index / self.n, index % self.n);
            if reaches(QueenPair::new(self.n, queen, square)) {
                *flag = is_flagged;
            }
        }
    }

    fn shown(&self) -> Vec<Square> {
        let are_leftovers_seen = self.flawed.leftovers.is_some_and(|leftovers| leftovers.are_seen);
        [&self.queens[..], if are_leftovers_seen { &self.leftovers[..] } else { &[] }].concat()
    }
}

impl Backtrack for FlawedRun {
    type Choice = Square;
    type Choices = std::vec::IntoIter<Square>;

    fn choices(&self) -> Self::Choices {
        let next = self.queens.len() as u32;
        let rows = match self.flawed.any_row {
            _ if self.solved() || next >= self.n => 0..0,
            true => 0..self.n,
            false => next..next + 1,
        };
        let in_row = |row| (self.flawed.columns)(row, self.n).map(move |col| Square { row, col });
        let squares = rows.flat_map(in_row);
        let tried: Vec<_> = match self.flawed.row_loop {
            RowLoop::Whole => squares.collect(),
            RowLoop::EndsAtFirstSafe => squares.filter(|&it| self.allowed(it)).take(1).collect(),
            RowLoop::EndsAtFirstUnsafe => squares.take_while(|&it| self.allowed(it)).collect(),
        };
        tried.into_iter()
    }

    fn allowed(&self, square: Square) -> bool {
        let Flawed { tests, leftovers, flags, .. } = self.flawed;
        let is_attacked = tests.iter().any(|&test| self.any_rules_out(&self.queens, test, square));
        let is_left_marked = || {
            leftovers.is_some_and(|leftovers| {
                self.any_rules_out(&self.leftovers, leftovers.clash, square)
            })
        };
        let is_flagged =
            || flags.is_some() && self.flagged[(square.row * self.n + square.col) as usize];
        !is_attacked && !is_left_marked() && !is_flagged()
    }

    fn apply(&mut self, square: Square) {
        self.queens.push(square);
        self.set_flags(square, true);
    }

    fn undo(&mut self, square: Square) {
        self.queens.pop();
        self.set_flags(square, false);
        let Some(leftovers) = self.flawed.leftovers else { return };
        if leftovers.are_local {
            self.leftovers.retain(|leftover| leftover.row <= square.row);
        }
        if !self.leftovers.contains(&square) {
            self.leftovers.push(square);
        }
    }

    fn solved(&self) -> bool {
        self.queens.len() as u32 == (self.flawed.full)(self.n)
    }
}
