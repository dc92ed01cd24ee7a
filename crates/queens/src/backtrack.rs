//! The backtracking template: describe a puzzle by five methods, and [`explore`] or [`Search`]
//! walks its tree.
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
//! use queens::backtrack::{Backtrack, Search, explore};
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
//! assert_eq!(Search::new(Bits::default()).try_count()?, 5);
//!
//! let mut found = Vec::new();
//! explore(&mut Bits::default(), &mut |bits| found.push(bits.0.clone()));
//! assert_eq!(found, Search::new(Bits::default()).collect::<Result<Vec<_>, _>>()?);
//! # Ok::<(), queens::Error>(())
//! ```

use std::ops::ControlFlow;

use crate::{Result, Work, knuth, too_large};

/// A puzzle that is solved by making one choice after another.
pub trait Backtrack {
    /// One step towards a solution.
    type Choice: Copy;
    /// The candidates for a step. It must not borrow from the puzzle, which changes while they
    /// wait.
    type Choices: Iterator<Item = Self::Choice>;

    /// The candidates for the next step. This is asked of a solution too: give none, unless it may
    /// be extended.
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

/// The template as plain recursion. Read this first: [`Search`] is its twin, and visits the same
/// solutions in the same order, but keeps its own stack so that it can pause, count and go deep.
pub fn explore<B: Backtrack>(puzzle: &mut B, report: &mut impl FnMut(&B)) {
    if puzzle.solved() {
        report(puzzle);
    }
    for choice in puzzle.choices() {
        if puzzle.allowed(choice) {
            puzzle.apply(choice);
            explore(puzzle, report);
            puzzle.undo(choice);
        }
    }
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
/// As an iterator it gives the choices of each solution, lazily. Nothing follows an error. That
/// error is an item too, so count with [`try_count`](Self::try_count), not [`Iterator::count`].
#[must_use]
pub struct Search<B: Backtrack> {
    puzzle: B,
    path: Vec<B::Choice>,
    /// The untried candidates at each depth above the current one.
    waiting: Vec<B::Choices>,
    state: State<B::Choices>,
    stats: Stats,
    work: Work,
    most_tests: u64,
}

enum State<Choices> {
    Fresh,
    /// The listener broke off, with these candidates untried at the current depth.
    Paused(Choices),
    Ended,
}

/// A test may be slow in somebody's puzzle, so the clock is read fairly often.
const TESTS_PER_LOOK: u64 = 1 << 12;

impl<B: Backtrack> Search<B> {
    /// A search from the puzzle as it stands.
    pub fn new(puzzle: B) -> Self {
        Self {
            puzzle,
            path: Vec::new(),
            waiting: Vec::new(),
            state: State::Fresh,
            stats: Stats::default(),
            work: Work::new(),
            most_tests: u64::MAX,
        }
    }

    /// Obeys this time limit and cancellation.
    pub fn work(self, work: &Work) -> Self {
        Self { work: work.clone(), ..self }
    }

    /// Gives up with [`Error::TooLarge`](crate::Error::TooLarge) rather than test more candidates
    /// than this.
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

    /// Runs to the end without keeping any solution. After an error, [`stats`](Self::stats) says
    /// how far it got.
    ///
    /// ```
    /// # use queens::backtrack::{Backtrack, Search};
    /// # struct Endless;
    /// # impl Backtrack for Endless {
    /// #     type Choice = u8;
    /// #     type Choices = std::ops::Range<u8>;
    /// #     fn choices(&self) -> Self::Choices { 0..1 }
    /// #     fn allowed(&self, _: u8) -> bool { true }
    /// #     fn apply(&mut self, _: u8) {}
    /// #     fn undo(&mut self, _: u8) {}
    /// #     fn solved(&self) -> bool { false }
    /// # }
    /// let mut search = Search::new(Endless).most_tests(1000);
    /// assert!(search.try_run().is_err());
    /// assert_eq!(search.stats().tested, 1000);
    /// ```
    pub fn try_run(&mut self) -> Result<Stats> {
        self.explore(|_, _, _, _| ControlFlow::Continue(()))?;
        Ok(self.stats)
    }

    /// Counts the solutions that are still to come, or gives the error that stopped the search.
    pub fn try_count(&mut self) -> Result<u64> {
        let already_given = self.stats.solutions;
        Ok(self.try_run()?.solutions - already_given)
    }

    /// Hands over each further solution, until `take` breaks. Returns whether it did.
    pub(crate) fn take_solutions(
        &mut self,
        mut take: impl FnMut(&B, &[B::Choice]) -> ControlFlow<()>,
    ) -> Result<bool> {
        self.explore(|event, puzzle, choices, _| match event {
            Event::Solution => take(puzzle, choices),
            _ => ControlFlow::Continue(()),
        })
    }

    /// The choices of the next solution, lent rather than copied.
    pub(crate) fn next_solution(&mut self) -> Result<Option<&[B::Choice]>> {
        let is_found = self.take_solutions(|_, _| ControlFlow::Break(()))?;
        Ok(is_found.then_some(&self.path))
    }

    /// Runs until the end, or until the listener breaks. It hears each event, with the puzzle, the
    /// choices in force and the work so far.
    pub fn listen(
        mut self,
        listener: impl FnMut(Event<B::Choice>, &B, &[B::Choice], Stats) -> ControlFlow<()>,
    ) -> Result<Stats> {
        self.explore(listener)?;
        Ok(self.stats)
    }

    /// The template itself. Returns whether the listener broke off, which can be resumed only after
    /// a solution. The listener is a type parameter, so one that ignores an event compiles to
    /// nothing.
    #[inline]
    fn explore(
        &mut self,
        mut listener: impl FnMut(Event<B::Choice>, &B, &[B::Choice], Stats) -> ControlFlow<()>,
    ) -> Result<bool> {
        let is_fresh = matches!(self.state, State::Fresh);
        let mut untried = match std::mem::replace(&mut self.state, State::Ended) {
            State::Fresh => self.puzzle.choices(),
            State::Paused(untried) => untried,
            State::Ended => return Ok(false),
        };
        // As local variables, these can stay in the CPU's registers.
        let mut stats = self.stats;
        let mut path = std::mem::take(&mut self.path);
        let mut waiting = std::mem::take(&mut self.waiting);
        let mut next_look = 0;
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
                // Go back up until some depth has a candidate left.
                let mut next = untried.next();
                let choice = loop {
                    if let Some(choice) = next {
                        break choice;
                    }
                    let Some((above, last)) = waiting.pop().zip(path.pop()) else {
                        break 'search Ok(false);
                    };
                    untried = above;
                    self.puzzle.undo(last);
                    tell!(Event::Undo(last));
                    next = untried.next();
                };
                if stats.tested >= next_look {
                    next_look = self.most_tests.min(stats.tested + TESTS_PER_LOOK);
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

                // Go down. The other candidates at this depth wait, as in a recursive call.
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
        self.stats = stats;
        self.path = path;
        self.waiting = waiting;
        if matches!(outcome, Ok(true)) {
            self.state = State::Paused(untried);
        }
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
        let solution = self.next_solution().transpose()?;
        Some(solution.map(<[_]>::to_vec))
    }
}

/// About how many tests a whole search would make.
pub(crate) fn estimate_tests<B: Backtrack>(mut puzzle: B) -> f64 {
    knuth::estimate(knuth::USUAL_DESCENTS, |descent| {
        let mut path = Vec::new();
        loop {
            let mut choices: Vec<_> = puzzle.choices().collect();
            descent.spend(choices.len());
            choices.retain(|&choice| puzzle.allowed(choice));
            let Some(index) = descent.choose(choices.len()) else { break };
            puzzle.apply(choices[index]);
            path.push(choices[index]);
        }
        while let Some(choice) = path.pop() {
            puzzle.undo(choice);
        }
    })
}
