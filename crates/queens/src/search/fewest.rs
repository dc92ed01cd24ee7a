//! Bitmask search that always branches on the row or the column with the fewest free squares.
//!
//! It puts one piece in each row of a [`Matrix`], which may be a whole board or only the lines that are left open on a
//! huge one. It can stop after a budget of nodes and go on later.

use std::ops::{BitAnd, BitOr, Not};
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::position::{Open, Position};
use crate::random::Random;
use crate::{Result, Work};

/// The most rows and columns.
pub const MAX_LINES: usize = 128;
/// The clock is read after this many nodes.
const STINT: u64 = 1 << 16;

/// A set of columns.
trait Word: Copy + Eq + Default + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Send + Sync {
    fn narrow(wide: u128) -> Self;
    fn bit(col: usize) -> Self;
    fn len(self) -> u32;
    fn first(self) -> usize;
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::default()
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn narrow(wide: u128) -> Self { wide as Self }
            #[inline(always)]
            fn bit(col: usize) -> Self { 1 << col }
            #[inline(always)]
            fn len(self) -> u32 { self.count_ones() }
            #[inline(always)]
            fn first(self) -> usize { self.trailing_zeros() as usize }
        }
    )*};
}
words!(u64, u128);

struct Matrix<W> {
    rows: usize,
    cols: usize,
    /// For each square and each row, the columns that a piece on the square leaves free.
    spared: Vec<W>,
}

/// A row without a piece, and its free columns.
#[derive(Clone, Copy, Default)]
struct Row<W> {
    free: W,
    index: u8,
}

/// The untried ways to fill one line: columns of the row at `slot`, or slots in the column `col`.
#[derive(Clone, Copy, Default)]
struct Branch<W> {
    untried: W,
    slot: u8,
    col: Option<u8>,
}

pub enum Step {
    /// A solution is in [`Fewest::choices`].
    Found,
    Exhausted,
    OutOfBudget,
}

#[derive(Clone)]
struct Walk<W> {
    matrix: Arc<Matrix<W>>,
    /// For each depth, the rows that are left, `matrix.rows` apart, and the columns that are left.
    rows: Vec<Row<W>>,
    cols: Vec<W>,
    stack: Vec<Branch<W>>,
    /// The walk stays below this depth.
    floor: usize,
    choices: Vec<u8>,
    started: bool,
}

impl<W: Word> Walk<W> {
    fn new(free: &[u128], cols: usize, attacked: &dyn Fn(usize, usize, usize) -> u128) -> Self {
        let height = free.len();
        let mut spared = vec![W::default(); height * cols * height];
        for (square, others) in spared.chunks_mut(height.max(1)).enumerate() {
            let (row, col) = (square / cols, square % cols);
            if free[row] >> col & 1 != 0 {
                others.iter_mut().zip(0..).for_each(|(spared, other)| *spared = W::narrow(!attacked(row, col, other)));
            }
        }
        let mut rows: Vec<_> =
            free.iter().zip(0..).map(|(&free, index)| Row { free: W::narrow(free), index }).collect();
        rows.resize((height + 1) * height, Row::default());
        // With columns to spare, none is bound to take a piece.
        let needed = if cols == height && cols > 0 { u128::MAX >> (128 - cols) } else { 0 };
        let matrix = Arc::new(Matrix { rows: height, cols, spared });
        let cols = vec![W::narrow(needed); height + 1];
        Self { matrix, rows, cols, stack: Vec::new(), floor: 0, choices: vec![0; height], started: false }
    }

    /// Picks the line to fill at a depth. Columns are counted in parallel, in planes of "at least 1, 2, 3 and 4".
    #[inline(always)]
    fn branch(&self, depth: usize) -> Branch<W> {
        let rows = &self.rows[depth * self.matrix.rows..][..self.matrix.rows - depth];
        let (mut best, mut at_least) = (u32::MAX, [W::default(); 4]);
        for (row, slot) in rows.iter().zip(0..) {
            best = best.min(row.free.len() << 8 | slot);
            let [one, two, three, four] = at_least;
            at_least = [one | row.free, two | one & row.free, three | two & row.free, four | three & row.free];
        }
        for (plane, count) in at_least.into_iter().zip(0..best >> 8) {
            let scarce = self.cols[depth] & !plane;
            if !scarce.is_empty() {
                let (col, mut untried) = (scarce.first(), W::default());
                for (slot, row) in rows.iter().enumerate().take(if count == 0 { 0 } else { usize::MAX }) {
                    untried = untried | if (row.free & W::bit(col)).is_empty() { W::default() } else { W::bit(slot) };
                }
                return Branch { untried, slot: 0, col: Some(col as u8) };
            }
        }
        Branch { untried: rows[best as u8 as usize].free, slot: best as u8, col: None }
    }

    /// Makes one of a branch's choices, and sets up the next depth.
    #[inline(always)]
    fn place(&mut self, depth: usize, branch: Branch<W>, choice: usize) {
        let (slot, col) = branch.col.map_or((branch.slot.into(), choice), |col| (choice, col.into()));
        let Matrix { rows: height, cols: width, spared } = &*self.matrix;
        let (above, below) = self.rows[depth * height..].split_at_mut(*height);
        let (left, row) = (height - depth - 1, usize::from(above[slot].index));
        let spared = &spared[(row * width + col) * height..][..*height];
        let narrowed = |row: &Row<W>| Row { free: row.free & spared[usize::from(row.index)], index: row.index };
        below.iter_mut().zip(&above[..left]).for_each(|(below, above)| *below = narrowed(above));
        below[slot] = narrowed(&above[left]);
        self.cols[depth + 1] = self.cols[depth] & !W::bit(col);
        self.choices[row] = col as u8;
    }

    #[inline(always)]
    fn next(&mut self, budget: &mut u64) -> Step {
        if !std::mem::replace(&mut self.started, true) {
            if self.floor == self.matrix.rows {
                return Step::Found;
            }
            self.stack.push(self.branch(self.floor));
        }
        loop {
            let depth = self.floor + self.stack.len();
            let Some(top) = self.stack.last_mut() else { return Step::Exhausted };
            if top.untried.is_empty() {
                self.stack.pop();
                continue;
            }
            if *budget == 0 {
                return Step::OutOfBudget;
            }
            *budget -= 1;
            let choice = top.untried.first();
            top.untried = top.untried & !W::bit(choice);
            let branch = *top;
            self.place(depth - 1, branch, choice);
            if depth == self.matrix.rows {
                return Step::Found;
            }
            let branch = self.branch(depth);
            if !branch.untried.is_empty() {
                self.stack.push(branch);
            }
        }
    }

    /// The walks below each choice at the top of this one, which must not have started.
    fn children(&self) -> Vec<Self> {
        if self.floor == self.matrix.rows {
            return vec![self.clone()];
        }
        let branch = self.branch(self.floor);
        let child = |choice| {
            let mut child = Self { floor: self.floor + 1, ..self.clone() };
            child.place(self.floor, branch, choice);
            child
        };
        members(branch.untried).map(child).collect()
    }

    /// Knuth's estimate of the nodes below the top: along a random path, the product of the numbers of choices.
    fn probe(&mut self, random: &mut Random) -> f64 {
        let (mut width, mut nodes) = (1.0, 1.0);
        for depth in self.floor..self.matrix.rows {
            let branch = self.branch(depth);
            let Some(choice) = members(branch.untried).nth(random.below(branch.untried.len() as usize)) else { break };
            width *= f64::from(branch.untried.len());
            nodes += width;
            self.place(depth, branch, choice);
        }
        nodes
    }
}

fn members<W: Word>(mut set: W) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (!set.is_empty()).then(|| set.first())?;
        set = set & !W::bit(first);
        Some(first)
    })
}

#[derive(Clone)]
enum Width {
    Narrow(Walk<u64>),
    Wide(Walk<u128>),
}

macro_rules! either {
    ($width:expr, $walk:ident => $body:expr) => {
        match $width {
            Width::Narrow($walk) => $body,
            Width::Wide($walk) => $body,
        }
    };
}

#[derive(Clone)]
pub struct Fewest(Width);

impl Fewest {
    /// `attacked(row, col, other)` gives the columns of row `other` that a piece on (row, col) rules out, `col` among
    /// them. There must be at least as many columns as rows.
    pub fn new(free: &[u128], cols: usize, attacked: &dyn Fn(usize, usize, usize) -> u128) -> Self {
        Self(match cols {
            0..=64 => Width::Narrow(Walk::new(free, cols, attacked)),
            _ => Width::Wide(Walk::new(free, cols, attacked)),
        })
    }

    /// The queens that a position lacks, if they are few enough.
    pub fn for_queens(position: &Position, Open { rows, cols }: &Open) -> Option<Self> {
        if rows.len() > MAX_LINES {
            return None;
        }
        let mut sorted: Vec<(u32, u128)> = cols.iter().zip(0..).map(|(&col, index)| (col, 1 << index)).collect();
        sorted.sort_unstable();
        let bit = |col: u32| sorted.binary_search_by_key(&col, |it| it.0).map_or(0, |at| sorted[at].1);
        let free_in = |&row: &u32| sorted.iter().filter(|it| position.is_free(row, it.0)).map(|it| it.1).sum();
        let attacked = |row: usize, col: usize, other: usize| {
            let distance = rows[row].abs_diff(rows[other]);
            1 << col | bit(cols[col] + distance) | bit(cols[col].wrapping_sub(distance))
        };
        Some(Self::new(&rows.iter().map(free_in).collect::<Vec<_>>(), cols.len(), &attacked))
    }

    /// Searches on, and takes the nodes that it visits from the budget.
    pub fn next(&mut self, budget: &mut u64, work: &Work) -> Result<Step> {
        loop {
            let mut stint = STINT.min(*budget);
            let before = *budget;
            *budget -= stint;
            // Only for the CPU's own instruction to count bits.
            let step = dispatch!(Level::new(), _simd => either!(&mut self.0, walk => walk.next(&mut stint)));
            *budget += stint;
            if before / STINT != *budget / STINT {
                work.check()?;
            }
            if *budget == 0 || !matches!(step, Step::OutOfBudget) {
                return Ok(step);
            }
        }
    }

    /// Each row's column in the solution just found.
    pub fn choices(&self) -> impl Iterator<Item = usize> {
        either!(&self.0, walk => walk.choices.iter()).map(|&col| col.into())
    }

    /// About how many nodes the whole search has.
    pub fn estimate(&self) -> f64 {
        const PROBES: usize = 200;
        let (mut probe, mut random) = (self.clone(), Random::new(0));
        (0..PROBES).map(|_| either!(&mut probe.0, walk => walk.probe(&mut random))).sum::<f64>() / PROBES as f64
    }

    fn children(&self) -> Vec<Self> {
        match &self.0 {
            Width::Narrow(walk) => walk.children().into_iter().map(|it| Self(Width::Narrow(it))).collect(),
            Width::Wide(walk) => walk.children().into_iter().map(|it| Self(Width::Wide(it))).collect(),
        }
    }

    /// Counts the solutions, on all threads if there are enough nodes to share.
    pub fn count(&self, work: &Work) -> Result<u128> {
        let mut tasks = vec![self.clone()];
        for _ in 0..if self.estimate() > 1e5 { MAX_LINES } else { 0 } {
            if tasks.len() < 200 {
                tasks = tasks.iter().flat_map(Self::children).collect();
            }
        }
        work.sum(&tasks, |task| {
            let (mut search, mut total, mut budget) = (task.clone(), 0, u64::MAX);
            while let Step::Found = search.next(&mut budget, work)? {
                total += 1;
            }
            Ok(total)
        })
    }
}
