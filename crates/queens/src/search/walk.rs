//! The inner loop of [`super::fewest`], for one width of word.
//!
//! The state is a word for each line: a row's has a bit for each of its free columns, and a column's a bit for each of
//! its free rows. Placing a piece is one AND of all the words with a table, in vectors.

use std::ops::{BitAnd, Not};
use std::sync::Arc;

use fearless_simd::{Fallback, prelude::*, u32x8};

use crate::random::Random;

/// Lines are padded to whole vectors.
const LANES: usize = 8;

/// A line's free squares. The top bit says that the line still needs a piece, so a finished line is 0.
pub trait Word: Copy + Eq + Default + BitAnd<Output = Self> + Not<Output = Self> + Send + Sync {
    const NEEDY: Self;
    /// The low bits of `wide`, and the top bit.
    fn needy(wide: u128) -> Self;
    fn ones(self) -> u32;
    fn ones_of_each<S: Simd>(simd: S, words: &[Self; LANES]) -> u32x8<S>;
    fn pop_first(&mut self) -> Option<usize>;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const NEEDY: Self = 1 << (Self::BITS - 1);
            fn needy(wide: u128) -> Self { wide as Self | Self::NEEDY }
            #[inline(always)]
            fn ones(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn ones_of_each<S: Simd>(simd: S, words: &[Self; LANES]) -> u32x8<S> {
                let mut ones = u32x8::splat(simd, 0);
                for shift in (0..Self::BITS).step_by(32) {
                    ones += u32x8::from_fn(simd, |lane| (words[lane] >> shift) as u32).count_ones();
                }
                ones
            }
            #[inline(always)]
            fn pop_first(&mut self) -> Option<usize> {
                let first = (*self != 0).then_some(self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(first)
            }
        }
    )*};
}
words!(u32, u64, u128);

/// Gives the columns of row `other` that a piece on (row, col) rules out, `col` among them.
pub type Attacked<'a> = &'a dyn Fn(usize, usize, usize) -> u128;

/// Row r is line 2r and column c is line 2c + 1, so that ties go to whichever lines come first.
struct Matrix<W> {
    rows: usize,
    cols: usize,
    /// Vectors in a state.
    len: usize,
    /// For each square, where its part of `spared` starts.
    starts: Vec<u32>,
    /// For each free square, what a piece on it leaves of every line.
    spared: Vec<[W; LANES]>,
}

/// A line, and its squares that are still to be tried.
#[derive(Clone, Copy)]
struct Branch<W> {
    line: usize,
    untried: W,
}

pub enum Step {
    /// A solution is in `choices`.
    Found,
    Exhausted,
    OutOfBudget,
}

#[derive(Clone)]
pub struct Walk<W> {
    matrix: Arc<Matrix<W>>,
    /// A state for each depth, end to end.
    states: Vec<[W; LANES]>,
    /// The first `waiting` of these are branches to come back to, with their depths. Forced moves leave none.
    above: Vec<(Branch<W>, usize)>,
    waiting: usize,
    branch: Branch<W>,
    depth: usize,
    /// Every row has its piece already, and that one solution is not yet reported.
    is_whole: bool,
    pub choices: Vec<u8>,
}

impl<W: Word> Walk<W> {
    pub fn new(free: &[u128], cols: usize, attacked: Attacked) -> Self {
        let (rows, len) = (free.len(), (2 * free.len()).div_ceil(LANES).max(1));
        // With columns to spare, none is bound to take a piece, so they are left out.
        let lines = |by_row: &[u128], finish: fn(u128) -> W| {
            let (mut by_col, mut lines) = (vec![0; cols], vec![[W::default(); LANES]; len]);
            for (row, mut squares) in by_row.iter().copied().enumerate() {
                std::iter::from_fn(|| squares.pop_first()).for_each(|col| by_col[col] |= 1 << row);
            }
            for (index, pair) in lines.as_flattened_mut().chunks_mut(2).take(rows).enumerate() {
                pair[0] = finish(by_row[index]);
                pair[1] = if rows == cols { finish(by_col[index]) } else { W::default() };
            }
            lines
        };
        let (mut starts, mut spared) = (vec![0; rows * cols], Vec::new());
        for (row, col) in
            (0..rows * cols).map(|at| (at / cols, at % cols)).filter(|&(row, col)| free[row] >> col & 1 != 0)
        {
            let lost: Vec<_> =
                (0..rows).map(|other| if other == row { free[row] } else { attacked(row, col, other) }).collect();
            let mut left = lines(&lost, |lost| W::needy(!lost));
            left.as_flattened_mut()[2 * row] = W::default();
            left.as_flattened_mut()[2 * col.min(rows - 1) + 1] = W::default();
            starts[row * cols + col] = spared.len() as u32;
            spared.extend(left);
        }
        let mut states = lines(free, W::needy);
        let first = states.as_flattened().iter().zip(0..).map(|(&word, line)| key(word, line)).min().unwrap_or(0);
        let branch = branch(&states, first);
        states.resize(len * (rows + 1), [W::default(); LANES]);
        let (matrix, above) = (Arc::new(Matrix { rows, cols, len, starts, spared }), vec![(branch, 0); rows + 1]);
        Self { matrix, states, above, branch, depth: 0, waiting: 0, is_whole: rows == 0, choices: vec![0; rows] }
    }

    /// Searches on, and takes the nodes that it visits from the budget.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S, budget: &mut u64) -> Step {
        if std::mem::take(&mut self.is_whole) {
            return Step::Found;
        }
        let len = self.matrix.len;
        let (matrix, states, above, choices) =
            (&*self.matrix, &mut self.states[..], &mut self.above[..], &mut self.choices[..]);
        let (mut branch, mut depth, mut waiting, mut left) = (self.branch, self.depth, self.waiting, *budget);
        let step = loop {
            if branch.untried == W::default() {
                let Some(last) = waiting.checked_sub(1) else { break Step::Exhausted };
                ((branch, depth), waiting) = (above[last], last);
            }
            if left == 0 {
                break Step::OutOfBudget;
            }
            left -= 1;
            let choice = branch.untried.pop_first().expect("only branches with choices wait");
            above[waiting] = (branch, depth);
            waiting += usize::from(branch.untried != W::default());
            branch = matrix.place(simd, &mut states[depth * len..][..2 * len], branch.line, choice, choices);
            depth += 1;
            if depth == matrix.rows {
                break Step::Found;
            }
        };
        (self.branch, self.depth, self.waiting, *budget) = (branch, depth, waiting, left);
        step
    }

    /// Makes one of the choices at the top for good. The walk must not have started.
    fn descend(&mut self, choice: usize) {
        let states = &mut self.states[self.depth * self.matrix.len..][..2 * self.matrix.len];
        self.branch = self.matrix.place(Fallback::new(), states, self.branch.line, choice, &mut self.choices);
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

    /// Knuth's estimate of the nodes: along a random path, the sum of the products of the numbers of choices.
    pub fn probe(&mut self, random: &mut Random) -> f64 {
        let (start, mut width, mut nodes) = ((self.branch, self.depth, self.is_whole), 1.0, 1.0);
        while let Some(choice) = self.top_choices().nth(random.below(self.branch.untried.ones() as usize)) {
            width *= f64::from(self.branch.untried.ones());
            nodes += width;
            self.descend(choice);
        }
        (self.branch, self.depth, self.is_whole) = start;
        nodes
    }
}

impl<W: Word> Matrix<W> {
    /// Writes the second of two states, and returns its line with the fewest free squares.
    #[inline(always)]
    fn place<S: Simd>(
        &self,
        simd: S,
        states: &mut [[W; LANES]],
        line: usize,
        choice: usize,
        choices: &mut [u8],
    ) -> Branch<W> {
        let (row, col) =
            std::hint::select_unpredictable(line.is_multiple_of(2), (line / 2, choice), (choice, line / 2));
        choices[row] = col as u8;
        let (before, after) = states.split_at_mut(states.len() / 2);
        let spared = &self.spared[self.starts[row * self.cols + col] as usize..][..after.len()];
        let (mut least, mut lines) = (u32x8::splat(simd, u32::MAX), u32x8::from_fn(simd, |lane| lane as u32));
        for ((after, before), spared) in after.iter_mut().zip(&*before).zip(spared) {
            *after = std::array::from_fn(|lane| before[lane] & spared[lane]);
            least = least.min((W::ones_of_each(simd, after) - 1) << 8 | lines);
            lines += LANES as u32;
        }
        branch(after, least.reduce_min())
    }
}

/// Sorts lines by their free squares, and finished lines last.
#[inline(always)]
fn key<W: Word>(word: W, line: u32) -> u32 {
    word.ones().wrapping_sub(1) << 8 | line
}

#[inline(always)]
fn branch<W: Word>(state: &[[W; LANES]], key: u32) -> Branch<W> {
    let line = key as u8 as usize;
    Branch { line, untried: state.as_flattened()[line] & !W::NEEDY }
}
