//! Finds every way to fill the last few rows, a whole level of the tree at a time.
//!
//! A depth-first search spends most of its time on branches that the CPU guessed wrong. Going level by level turns it
//! into vector filters. That loses the order, so the few solutions are sorted at the end.

use std::ops::{BitOr, Shl, Shr};

use fearless_simd::{Level, dispatch, prelude::*};

use crate::bits::{grow, low};

/// The most rows in a subtree. Their columns, at five bits each, make one sort key.
pub const MAX_ROWS: usize = 12;

/// The squares of one row that the queens above attack, as masks or as vectors of masks.
#[derive(Clone, Copy, Default)]
pub struct Attacks<Mask = u32> {
    cols: Mask,
    left: Mask,
    right: Mask,
}

impl<Mask: Copy + BitOr<Output = Mask> + Shl<u32, Output = Mask> + Shr<u32, Output = Mask>> Attacks<Mask> {
    /// The attacks on the next row, once this one has its queen.
    #[inline(always)]
    pub fn below(self, queen: Mask) -> Self {
        Self { cols: self.cols | queen, left: (self.left | queen) >> 1, right: (self.right | queen) << 1 }
    }

    /// The attacked squares of the row that is `ahead` rows further down.
    #[inline(always)]
    pub fn on_row(self, ahead: u32) -> Mask {
        self.cols | self.left >> ahead | self.right << ahead
    }
}

/// The nodes of one level, as parallel arrays.
#[derive(Default)]
struct Nodes {
    attacks: Attacks<Vec<u32>>,
    parents: Vec<u32>,
    len: usize,
}

impl Nodes {
    #[inline(always)]
    fn arrays(&mut self, room: usize) -> [&mut Vec<u32>; 4] {
        let Attacks { cols, left, right } = &mut self.attacks;
        let mut arrays = [cols, left, right, &mut self.parents];
        arrays.iter_mut().for_each(|array| grow(array, room));
        arrays
    }
}

pub struct Subtree {
    n: usize,
    levels: [Nodes; MAX_ROWS + 1],
    keys: Vec<u64>,
    /// How many nodes all searches so far have visited.
    pub nodes: usize,
}

impl Subtree {
    pub fn new(n: usize) -> Self {
        Self { n, levels: Default::default(), keys: Vec::new(), nodes: 0 }
    }

    /// Appends the columns of every solution that starts with `prefix`, in order.
    pub fn complete(&mut self, prefix: &[u8], Attacks { cols, left, right }: Attacks, found: &mut Vec<u8>) {
        let (rows, all) = (self.n - prefix.len(), low(self.n) as u32);
        for (array, root) in self.levels[0].arrays(1).into_iter().zip([cols, left, right]) {
            array[0] = root;
        }
        self.levels[0].len = 1;
        for row in 0..rows {
            let [above, below] = self.levels.get_disjoint_mut([row, row + 1]).expect("a subtree has few rows");
            dispatch!(Level::new(), simd => expand(simd, above, below, all, rows - row - 1));
            self.nodes += above.len;
            if below.len == 0 {
                return;
            }
        }
        self.keys.clear();
        for mut node in 0..self.levels[rows].len {
            let mut key = 0;
            for (place, pair) in self.levels[..=rows].windows(2).rev().enumerate() {
                let parent = pair[1].parents[node] as usize;
                let queen = pair[1].attacks.cols[node] ^ pair[0].attacks.cols[parent];
                key |= u64::from(queen.trailing_zeros()) << (5 * place);
                node = parent;
            }
            self.keys.push(key);
        }
        self.keys.sort_unstable();
        for key in &self.keys {
            found.extend_from_slice(prefix);
            found.extend((0..rows).rev().map(|place| (key >> (5 * place)) as u8 & 31));
        }
    }
}

/// Makes `below` the children of `above` that leave a free square in each of the next three of `rows_left`.
#[inline(always)]
fn expand<S: Simd>(simd: S, above: &Nodes, below: &mut Nodes, all: u32, rows_left: usize) {
    let lanes = S::u32s::LEN;
    let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
    // Every node has a column in use, so none matches the 0 that stands for a row past the last.
    let full_if = [0, 1, 2].map(|ahead| if ahead < rows_left { all } else { 0 });
    let mut len = 0;
    for at in (0..above.len).step_by(lanes) {
        let cols = S::u32s::from_slice(simd, &above.attacks.cols[at..at + lanes]);
        let left = S::u32s::from_slice(simd, &above.attacks.left[at..at + lanes]);
        let right = S::u32s::from_slice(simd, &above.attacks.right[at..at + lanes]);
        let (attacks, parents) = (Attacks { cols, left, right }, lane_numbers + at as u32);
        let mut untried = parents.simd_lt(above.len as u32).select(!attacks.on_row(0) & all, S::u32s::splat(simd, 0));
        let mut arrays = below.arrays(len + lanes * MAX_ROWS);
        while untried.simd_ne(0).any_true() {
            let queen = untried & !(untried - 1);
            untried ^= queen;
            let next = attacks.below(queen);
            let mut dead = queen.simd_eq(0);
            for (ahead, full) in (0..).zip(full_if) {
                dead |= (next.on_row(ahead) & all).simd_eq(full);
            }
            for (array, values) in arrays.iter_mut().zip([next.cols, next.left, next.right, parents]) {
                values.compress(!dead).store_slice(&mut array[len..len + lanes]);
            }
            len += (!dead).to_bitmask().count_ones() as usize;
        }
    }
    below.len = len;
}
