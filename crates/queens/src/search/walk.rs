//! The inner loop of [`super::fewest_first`], for one width of word.
//!
//! The state is a word for each line: a row's has a bit for each of its free columns, and a
//! column's a bit for each of its free rows. Placing a piece is one AND of all the words with a
//! table, in vectors. Rows and columns alternate, so that ties go to whichever lines come first:
//!
//! ```text
//! line:    0      1         2      3         4      …
//! word:    row 0  column 0  row 1  column 1  row 2  …
//! ```

use std::sync::Arc;

use fearless_simd::{Fallback, prelude::*, u32x8};

use super::word::{LANES, Word};
use crate::knuth::Descent;

/// Gives the columns of another row that a piece rules out, its own among them. The arguments are
/// the piece's row and column, and the other row.
pub type Attacked<'a> = &'a dyn Fn(usize, usize, usize) -> u128;

/// A word for each line, padded with finished lines to whole vectors.
type Words<W> = Vec<[W; LANES]>;

/// What never changes during a search.
struct Matrix<W> {
    rows: usize,
    cols: usize,
    /// How many vectors make a state.
    state_len: usize,
    /// For each square, where its part of `spared` starts.
    starts: Vec<u32>,
    /// For each free square, what a piece on it leaves of every line.
    spared: Words<W>,
}

/// A line, and its squares that are still to be tried.
#[derive(Clone, Copy)]
struct Branch<W> {
    line: usize,
    untried: W,
}

/// Why a search has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Found,
    Exhausted,
    OutOfBudget,
}

#[derive(Clone)]
pub struct Walk<W> {
    matrix: Arc<Matrix<W>>,
    /// A state for each depth, end to end.
    states: Words<W>,
    /// The first `waiting` of these are branches to come back to, with their depths. Forced moves
    /// leave none.
    above: Vec<(Branch<W>, usize)>,
    waiting: usize,
    branch: Branch<W>,
    depth: usize,
    /// Every row has its piece already, and that one solution is not yet reported.
    is_whole: bool,
    /// Each row's column.
    pub choices: Vec<u8>,
}

impl<W: Word> Walk<W> {
    pub fn new(free: &[u128], cols: usize, attacked: Attacked) -> Self {
        let rows = free.len();
        let matrix = Matrix::new(free, cols, attacked);
        let mut states = matrix.words(free, W::needy);
        let keys = states.as_flattened().iter().zip(0..).map(|(&word, line)| key(word, line));
        let branch = Branch::new(&states, keys.min().unwrap_or(0));
        states.resize(matrix.state_len * (rows + 1), [W::default(); LANES]);
        Self {
            matrix: Arc::new(matrix),
            states,
            above: vec![(branch, 0); rows + 1],
            waiting: 0,
            branch,
            depth: 0,
            is_whole: rows == 0,
            choices: vec![0; rows],
        }
    }

    /// Searches on, and takes the nodes that it visits from the budget.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, budget: &mut u64) -> Stop {
        if std::mem::take(&mut self.is_whole) {
            return Stop::Found;
        }
        // As local variables, these can stay in the CPU's registers.
        let Self { mut branch, mut depth, mut waiting, .. } = *self;
        let mut nodes_left = *budget;
        let matrix = &*self.matrix;
        let states = &mut self.states[..];
        let above = &mut self.above[..];
        let choices = &mut self.choices[..];
        let stop = loop {
            if branch.untried == W::default() {
                let Some(last) = waiting.checked_sub(1) else { break Stop::Exhausted };
                (branch, depth) = above[last];
                waiting = last;
            }
            if nodes_left == 0 {
                break Stop::OutOfBudget;
            }
            nodes_left -= 1;
            let choice = branch.untried.pop_first().expect("only branches with choices wait");
            // Always writing it, and only sometimes keeping it, saves a badly guessed jump.
            above[waiting] = (branch, depth);
            waiting += usize::from(branch.untried != W::default());
            branch = matrix.place(simd, states, depth, branch.line, choice, choices);
            depth += 1;
            if depth == matrix.rows {
                break Stop::Found;
            }
        };
        self.branch = branch;
        self.depth = depth;
        self.waiting = waiting;
        *budget = nodes_left;
        stop
    }

    /// Makes one of the choices at the top for good. The walk must not have started.
    fn descend(&mut self, choice: usize) {
        let Self { matrix, states, depth, branch, choices, .. } = self;
        *branch = matrix.place(Fallback::new(), states, *depth, branch.line, choice, choices);
        self.depth += 1;
        self.is_whole = self.depth == self.matrix.rows;
    }

    fn top_choices(&self) -> impl Iterator<Item = usize> + use<W> {
        let mut untried = self.branch.untried;
        std::iter::from_fn(move || untried.pop_first())
    }

    /// The walks below each choice at the top of this one.
    pub fn children(&self) -> Vec<Self> {
        let child = |choice| {
            let mut child = self.clone();
            child.descend(choice);
            child
        };
        if self.is_whole { vec![self.clone()] } else { self.top_choices().map(child).collect() }
    }

    /// Goes down one random path, and comes back.
    pub fn scout(&mut self, descent: &mut Descent) {
        let Self { branch, depth, is_whole, .. } = *self;
        loop {
            descent.spend(1);
            let index = descent.choose(self.branch.untried.ones() as usize);
            let Some(choice) = index.and_then(|index| self.top_choices().nth(index)) else { break };
            self.descend(choice);
        }
        self.branch = branch;
        self.depth = depth;
        self.is_whole = is_whole;
    }
}

impl<W: Word> Matrix<W> {
    fn new(free: &[u128], cols: usize, attacked: Attacked) -> Self {
        let rows = free.len();
        let state_len = (2 * rows).div_ceil(LANES).max(1);
        let mut matrix =
            Self { rows, cols, state_len, starts: vec![0; rows * cols], spared: Vec::new() };
        for (row, &free) in free.iter().enumerate() {
            for col in (0..cols).filter(|col| free >> col & 1 != 0) {
                let lost_in = |other| if other == row { free } else { attacked(row, col, other) };
                let lost: Vec<_> = (0..rows).map(lost_in).collect();
                let mut spared = matrix.words(&lost, |lost| W::needy(!lost));
                // The piece's own row and column are finished.
                spared.as_flattened_mut()[2 * row] = W::default();
                spared.as_flattened_mut()[2 * col.min(rows - 1) + 1] = W::default();
                matrix.starts[row * cols + col] = matrix.spared.len() as u32;
                matrix.spared.extend(spared);
            }
        }
        matrix
    }

    /// A set of squares, given by rows, as a word for each line.
    fn words(&self, by_row: &[u128], to_word: impl Fn(u128) -> W) -> Words<W> {
        let mut by_col = vec![0; self.cols];
        for (row, mut squares) in by_row.iter().copied().enumerate() {
            while let Some(col) = squares.pop_first() {
                by_col[col] |= 1 << row;
            }
        }
        let mut words = vec![[W::default(); LANES]; self.state_len];
        let lines = words.as_flattened_mut();
        for index in 0..self.rows {
            lines[2 * index] = to_word(by_row[index]);
            // With columns to spare, none is bound to take a piece, so they are left out.
            if self.rows == self.cols {
                lines[2 * index + 1] = to_word(by_col[index]);
            }
        }
        words
    }

    /// Puts a piece on one square of a line. Writes the state below `depth`, and returns its line
    /// with the fewest free squares.
    #[inline(always)]
    fn place<S: Simd>(
        &self,
        simd: S,
        states: &mut [[W; LANES]],
        depth: usize,
        line: usize,
        choice: usize,
        choices: &mut [u8],
    ) -> Branch<W> {
        let is_row = line.is_multiple_of(2);
        let (row, col) =
            std::hint::select_unpredictable(is_row, (line / 2, choice), (choice, line / 2));
        choices[row] = col as u8;

        let len = self.state_len;
        let (before, after) = states[depth * len..][..2 * len].split_at_mut(len);
        let spared = &self.spared[self.starts[row * self.cols + col] as usize..][..len];
        let mut least_keys = u32x8::splat(simd, u32::MAX);
        let mut lines = u32x8::from_fn(simd, |lane| lane as u32);
        for ((after, before), spared) in after.iter_mut().zip(&*before).zip(spared) {
            *after = std::array::from_fn(|lane| before[lane] & spared[lane]);
            // As `key`, for eight lines at once.
            least_keys = least_keys.min((W::ones_of_each(simd, after) - 1) << 8 | lines);
            lines += LANES as u32;
        }
        Branch::new(after, least_keys.reduce_min())
    }
}

/// A line's free squares above its number. Taking one off for the flag makes a finished line wrap
/// round, so that it sorts last.
fn key<W: Word>(word: W, line: u32) -> u32 {
    word.ones().wrapping_sub(1) << 8 | line
}

impl<W: Word> Branch<W> {
    #[inline(always)]
    fn new(state: &[[W; LANES]], key: u32) -> Self {
        let line = usize::from(key as u8);
        Self { line, untried: state.as_flattened()[line] & !W::NEEDY }
    }
}
