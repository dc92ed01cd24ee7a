//! Lists the placements of one quarter, grouped by the columns that they use.
//!
//! The list grows a row at a time. The placements on a set of columns are, for each column in it,
//! those on the rest of the set that leave that square of the new row unattacked. Each step is a
//! vector filter, so nothing backtracks.

use fearless_simd::prelude::*;

use super::field::{Quarter, Row};
use super::sets::Set;
use crate::bits::{grow, ones, vectorized};

/// A code has one byte for each pair of rows, which leaves room for twelve queens and the index of
/// their column set.
pub const MAX_PAIRS: usize = 6;

/// Non-attacking queens in every row of a quarter-board.
#[derive(Default)]
pub struct Placements {
    /// The diagonals that each placement uses.
    pub diagonals: Vec<u64>,
    /// Byte `p` is `first column + width × second column` for the rows `2p` and `2p + 1`.
    pub codes: Vec<u64>,
    /// The placements on column set `i` are those from `starts[i]` to `starts[i + 1]`.
    pub starts: Vec<usize>,
}

impl Placements {
    /// The diagonals of the placements on one column set.
    pub fn group(&self, index: usize) -> &[u64] {
        &self.diagonals[self.starts[index]..self.starts[index + 1]]
    }

    fn make_room(&mut self, len: usize) {
        grow(&mut self.diagonals, len);
        grow(&mut self.codes, len);
    }

    /// After the first `len`, writes each placement on one set of `shorter` that has room for the
    /// queen, with her. Returns the new length.
    #[inline(always)]
    fn append<S: Simd>(
        &mut self,
        simd: S,
        mut len: usize,
        shorter: &Self,
        set: usize,
        queen: Queen,
    ) -> usize {
        let lanes = S::u64s::LEN;
        let lane_numbers = S::i64s::from_fn(simd, |lane| lane as i64);
        let (mut at, end) = (shorter.starts[set], shorter.starts[set + 1]);
        // Even an empty set takes one step, which spares a branch that is hard to foresee.
        loop {
            let diagonals = S::u64s::from_slice(simd, &shorter.diagonals[at..at + lanes]);
            let codes = S::u64s::from_slice(simd, &shorter.codes[at..at + lanes]);
            let is_safe = (diagonals & queen.diagonals).simd_eq(0);
            let keep = is_safe & lane_numbers.simd_lt((end - at) as i64);
            let diagonals = (diagonals | queen.diagonals).compress(keep);
            let codes = (codes + queen.code).compress(keep);
            diagonals.store_slice(&mut self.diagonals[len..len + lanes]);
            codes.store_slice(&mut self.codes[len..len + lanes]);
            len += keep.to_bitmask().count_ones() as usize;
            at += lanes;
            if at >= end {
                return len;
            }
        }
    }
}

/// What one more queen adds to a placement.
#[derive(Clone, Copy)]
struct Queen {
    diagonals: u64,
    code: u64,
}

/// One placement's code, with what it takes to read it.
#[derive(Clone, Copy)]
pub struct Code {
    bytes: [u8; 8],
    width: u8,
}

impl Code {
    pub fn column(self, row: usize) -> u32 {
        let pair = self.bytes[row / 2];
        u32::from(if row.is_multiple_of(2) { pair % self.width } else { pair / self.width })
    }
}

/// Makes lists, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Lister {
    current: Placements,
    previous: Placements,
    needed: NeededSets,
}

impl Lister {
    /// The placements on each of `column_sets`, in that order.
    pub fn list<S: Simd>(
        &mut self,
        simd: S,
        quarter: &Quarter,
        column_sets: &[Set],
    ) -> &Placements {
        if !self.needed.serves(quarter, column_sets) {
            self.needed = NeededSets::new(quarter, column_sets);
        }
        self.current.make_room(1);
        (self.current.diagonals[0], self.current.codes[0]) = (0, 0);
        self.current.starts = (0..=self.needed.levels[0].len()).collect();
        for row in 0..quarter.rows.len() {
            std::mem::swap(&mut self.current, &mut self.previous);
            vectorized!(simd, self.add_row(simd, quarter, row));
        }
        &self.current
    }

    /// The list that was made last.
    pub fn last(&self) -> &Placements {
        &self.current
    }

    /// Thins the list that was made last, which was of these.
    pub fn retain(&mut self, quarter: &Quarter, sets: &[Set], keeps: impl Fn(Set, Code) -> bool) {
        let Placements { diagonals, codes, starts } = &mut self.current;
        let width = quarter.width as u8;
        let mut len = 0;
        for (index, &set) in sets.iter().enumerate() {
            let these = starts[index]..starts[index + 1];
            starts[index] = len;
            for at in these {
                let is_kept = keeps(set, Code { bytes: codes[at].to_le_bytes(), width });
                diagonals[len] = diagonals[at];
                codes[len] = codes[at];
                len += usize::from(is_kept);
            }
        }
        starts[sets.len()] = len;
    }

    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, quarter: &Quarter, row: usize) {
        let (from, to) = (&self.previous, &mut self.current);
        let Row { free, diagonals: squares } = &quarter.rows[row];
        let place_value =
            if row.is_multiple_of(2) { 1 } else { quarter.width as u64 } << (row / 2 * 8);
        let longest = from.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0);
        let mut len = 0;
        to.starts.clear();
        for &set in &self.needed.levels[row + 1] {
            to.starts.push(len);
            to.make_room(len + (row + 1) * longest);
            for column in ones((set & free).into()) {
                let rest = self.needed.index_of[(set ^ 1 << column) as usize] as usize;
                let queen = Queen { diagonals: squares[column], code: column as u64 * place_value };
                len = to.append(simd, len, from, rest, queen);
            }
        }
        to.starts.push(len);
        to.make_room(len);
    }
}

/// The column sets that lead to the wanted ones. Most lists need the same as the one before.
#[derive(Default)]
struct NeededSets {
    /// The free columns of each row.
    free: Vec<Set>,
    /// For each number of rows. The last are the wanted sets.
    levels: Vec<Vec<Set>>,
    /// Where each set stands in its level.
    index_of: Vec<u32>,
}

impl NeededSets {
    fn new(quarter: &Quarter, wanted: &[Set]) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let free: Vec<_> = quarter.rows.iter().map(|row| row.free).collect();
        let mut index_of = vec![UNSEEN; 1 << quarter.width];
        let mut levels = vec![wanted.to_vec()];
        for free in free.iter().rev() {
            let mut smaller = Vec::new();
            for &set in &levels[levels.len() - 1] {
                for column in ones((set & free).into()) {
                    let rest = set ^ 1 << column;
                    if index_of[rest as usize] == UNSEEN {
                        index_of[rest as usize] = smaller.len() as u32;
                        smaller.push(rest);
                    }
                }
            }
            levels.push(smaller);
        }
        levels.reverse();
        Self { free, levels, index_of }
    }

    fn serves(&self, quarter: &Quarter, wanted: &[Set]) -> bool {
        let has_same_rows = quarter.rows.iter().map(|row| &row.free).eq(&self.free);
        has_same_rows && self.levels.last().is_some_and(|sets| sets == wanted)
    }
}
