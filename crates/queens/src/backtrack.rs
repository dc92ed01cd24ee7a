//! The backtracking template: describe a puzzle by five methods, and [`Search`] walks its tree.
//!
//! ```text
//! explore():
//!     if solved(): report a solution
//!     for choice in choices():
//!         if allowed(choice):
//!             apply(choice)
//!             explore()
//!             undo(choice)
//! ```
//!
//! The strings of three bits with no two 1s together:
//!
//! ```
//! use queens::backtrack::{Backtrack, Search};
//!
//! #[derive(Default)]
//! struct Bits(Vec<u8>);
//!
//! impl Backtrack for Bits {
//!     type Choice = u8;
//!     type Choices = std::ops::Range<u8>;
//!
//!     fn choices(&self) -> Self::Choices { if self.solved() { 0..0 } else { 0..2 } }
//!     fn allowed(&self, bit: u8) -> bool { bit == 0 || self.0.last() != Some(&1) }
//!     fn apply(&mut self, bit: u8) { self.0.push(bit) }
//!     fn undo(&mut self, _: u8) { self.0.pop(); }
//!     fn solved(&self) -> bool { self.0.len() == 3 }
//! }
//!
//! assert_eq!(Search::new(Bits::default()).nth(1).unwrap()?, [0, 0, 1]);
//! assert_eq!(Search::new(Bits::default()).run()?.solutions, 5);
//! # Ok::<(), queens::Error>(())
//! ```

use std::ops::ControlFlow;

use crate::error::too_large;
use crate::random::Random;
use crate::{Result, Work};

/// A puzzle that is solved by making one choice after another.
pub trait Backtrack {
    /// One step towards a solution.
    type Choice: Copy;
    /// The candidates for a step. It must not borrow from the puzzle, which changes while they wait.
    type Choices: Iterator<Item = Self::Choice>;

    /// The candidates for the next step. This is asked of a solution too: give none, unless it may be extended.
    fn choices(&self) -> Self::Choices;
    /// Whether a candidate could lead to a solution. Each `false` cuts off a whole branch.
    fn allowed(&self, choice: Self::Choice) -> bool;
    /// Makes a choice.
    fn apply(&mut self, choice: Self::Choice);
    /// Takes back the last choice, leaving everything as it was before.
    fn undo(&mut self, choice: Self::Choice);
    /// Whether the choices so far are a solution.
    fn solved(&self) -> bool;
}

/// What a search has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<C> {
    /// It is about to test a candidate.
    Try(C),
    /// The candidate is not allowed.
    Reject(C),
    /// The candidate was allowed, and has been applied.
    Apply(C),
    /// Everything below a choice is explored, and it has been taken back.
    Undo(C),
    /// The choices so far are a solution.
    Solution,
}

/// How much a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Solutions found.
    pub solutions: u64,
    /// Choices applied: the nodes of the tree, without its root. For queens, the queens placed.
    pub applied: u64,
    /// Candidates tested. For queens, the squares tested.
    pub tested: u64,
}

/// A depth-first search. Its stack is on the heap, so it may go as deep as memory allows.
///
/// As an iterator it gives the choices of each solution, lazily. Nothing follows an error.
#[must_use]
pub struct Search<B: Backtrack> {
    puzzle: B,
    path: Vec<B::Choice>,
    /// The untried candidates at each depth above the current one, and at that one.
    waiting: Vec<B::Choices>,
    untried: Option<B::Choices>,
    started: bool,
    stats: Stats,
    work: Work,
    most_tests: u64,
}

/// The clock is read after this many tests.
const STINT: u64 = 1 << 12;

impl<B: Backtrack> Search<B> {
    /// A search from the puzzle as it stands.
    pub fn new(puzzle: B) -> Self {
        let (path, waiting, stats, work) = Default::default();
        Self { puzzle, path, waiting, untried: None, started: false, stats, work, most_tests: u64::MAX }
    }

    /// Obeys this time limit and cancellation.
    pub fn work(self, work: &Work) -> Self {
        Self { work: work.clone(), ..self }
    }

    /// Gives up with [`Error::TooLarge`](crate::Error::TooLarge) rather than test more candidates than this.
    pub fn most_tests(self, most_tests: u64) -> Self {
        Self { most_tests, ..self }
    }

    /// The puzzle as it stands. Just after a solution is given, it is that solution.
    pub fn puzzle(&self) -> &B {
        &self.puzzle
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Runs to the end without keeping any solution.
    pub fn run(mut self) -> Result<Stats> {
        self.explore(|_, _, _, _| ControlFlow::Continue(())).map(|_| self.stats)
    }

    /// Runs until the end, or until the listener breaks. It hears each event, with the puzzle, the choices in force
    /// and the work so far.
    pub fn listen(
        mut self,
        listener: impl FnMut(Event<B::Choice>, &B, &[B::Choice], Stats) -> ControlFlow<()>,
    ) -> Result<Stats> {
        self.explore(listener).map(|_| self.stats)
    }

    /// The template itself. Returns whether the listener broke off, which can be resumed only after a solution.
    /// The listener is a type parameter, so one that ignores an event compiles to nothing.
    #[inline]
    fn explore(
        &mut self,
        mut listener: impl FnMut(Event<B::Choice>, &B, &[B::Choice], Stats) -> ControlFlow<()>,
    ) -> Result<bool> {
        let is_fresh = !std::mem::replace(&mut self.started, true);
        let Some(mut untried) = self.untried.take().or_else(|| is_fresh.then(|| self.puzzle.choices())) else {
            return Ok(false);
        };
        let (mut stats, mut next_look) = (self.stats, 0);
        let (mut path, mut waiting) = (std::mem::take(&mut self.path), std::mem::take(&mut self.waiting));
        let outcome = 'search: {
            macro_rules! tell {
                ($event:expr) => {
                    if listener($event, &self.puzzle, &path, stats).is_break() {
                        break 'search Ok(true);
                    }
                };
            }
            if is_fresh && self.puzzle.solved() {
                stats.solutions += 1;
                tell!(Event::Solution);
            }
            loop {
                let mut next = untried.next();
                let choice = loop {
                    if let Some(choice) = next {
                        break choice;
                    }
                    let Some((above, last)) = waiting.pop().zip(path.pop()) else { break 'search Ok(false) };
                    untried = above;
                    self.puzzle.undo(last);
                    tell!(Event::Undo(last));
                    next = untried.next();
                };
                if stats.tested >= next_look {
                    next_look = self.most_tests.min(stats.tested + STINT);
                    if let Err(error) = self.may_go_on(stats.tested) {
                        break Err(error);
                    }
                }
                stats.tested += 1;
                tell!(Event::Try(choice));
                if !self.puzzle.allowed(choice) {
                    tell!(Event::Reject(choice));
                    continue;
                }
                self.puzzle.apply(choice);
                path.push(choice);
                waiting.push(std::mem::replace(&mut untried, self.puzzle.choices()));
                stats.applied += 1;
                tell!(Event::Apply(choice));
                if self.puzzle.solved() {
                    stats.solutions += 1;
                    tell!(Event::Solution);
                }
            }
        };
        (self.stats, self.path, self.waiting) = (stats, path, waiting);
        self.untried = matches!(outcome, Ok(true)).then_some(untried);
        outcome
    }

    #[cold]
    fn may_go_on(&self, tested: u64) -> Result<()> {
        if tested >= self.most_tests {
            too_large!("the search reached its limit of {} tests", self.most_tests);
        }
        self.work.check()
    }
}

impl<B: Backtrack> Iterator for Search<B> {
    type Item = Result<Vec<B::Choice>>;

    fn next(&mut self) -> Option<Self::Item> {
        let stop = |event, _: &B, _: &[_], _| match event {
            Event::Solution => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        self.explore(stop).map(|found| found.then(|| self.path.clone())).transpose()
    }
}

/// Knuth's estimate of the tests in a whole search, from random paths.
pub(crate) fn estimate<B: Backtrack>(mut puzzle: B) -> f64 {
    const PROBES: usize = 200;
    let (mut random, mut tests) = (Random::new(0), 0.0);
    for _ in 0..PROBES {
        let (mut path, mut width) = (Vec::new(), 1.0);
        loop {
            let allowed: Vec<_> =
                puzzle.choices().inspect(|_| tests += width).filter(|&it| puzzle.allowed(it)).collect();
            let Some(&choice) = allowed.get(random.below(allowed.len())) else { break };
            width *= allowed.len() as f64;
            puzzle.apply(choice);
            path.push(choice);
        }
        path.into_iter().rev().for_each(|choice| puzzle.undo(choice));
    }
    tests / PROBES as f64
}
