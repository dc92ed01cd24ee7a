//! Finds every way to fill the last few rows, a whole level of the tree at a time.
//!
//! A depth-first search spends most of its time on branches that the CPU guessed wrong. Going level
//! by level turns it into vector filters. That loses the order, so the few solutions are sorted at
//! the end.

use std::ops::{BitOr, Shl, Shr};

use fearless_simd::{Level, dispatch, prelude::*};

use crate::bits::{grow, low};

/// The most rows in a subtree. Their columns, at five bits each, make one sort key.
pub const MAX_ROWS: usize = 12;
const BITS_PER_COLUMN: usize = 5;
/// A node is dropped if any of so many rows below it has no free square.
const ROWS_AHEAD: usize = 3;

/// The squares of one row that the queens above attack, as masks or as vectors of masks.
#[derive(Clone, Copy, Default)]
pub struct RowAttacks<Mask = u32> {
    cols: Mask,
    left: Mask,
    right: Mask,
}

impl<Mask: Copy + BitOr<Output = Mask> + Shl<u32, Output = Mask> + Shr<u32, Output = Mask>>
    RowAttacks<Mask>
{
    /// The attacks on the next row, once this one has its queen.
    #[inline(always)]
    pub fn below(self, queen: Mask) -> Self {
        Self {
            cols: self.cols | queen,
            left: (self.left | queen) >> 1,
            right: (self.right | queen) << 1,
        }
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
    attacks: RowAttacks<Vec<u32>>,
    parents: Vec<u32>,
    len: usize,
}

impl Nodes {
    #[inline(always)]
    fn arrays(&mut self, room: usize) -> [&mut Vec<u32>; 4] {
        let RowAttacks { cols, left, right } = &mut self.attacks;
        let mut arrays = [cols, left, right, &mut self.parents];
        for array in &mut arrays {
            grow(array, room);
        }
        arrays
    }
}

pub struct Subtree {
    n: usize,
    levels: [Nodes; MAX_ROWS + 1],
    /// The solutions of one search, each as its columns packed into a number.
    keys: Vec<u64>,
    /// How many nodes all searches so far have visited.
    pub nodes: usize,
}

impl Subtree {
    pub fn new(n: usize) -> Self {
        Self { n, levels: Default::default(), keys: Vec::new(), nodes: 0 }
    }

    /// Appends the columns of every solution that starts with `prefix`, in order.
    pub fn complete(&mut self, prefix: &[u8], attacks: RowAttacks, found: &mut Vec<u8>) {
        let rows = self.n - prefix.len();
        let whole_row = low(self.n) as u32;
        let root = [attacks.cols, attacks.left, attacks.right];
        for (array, mask) in self.levels[0].arrays(1).into_iter().zip(root) {
            array[0] = mask;
        }
        self.levels[0].len = 1;
        for row in 0..rows {
            let [above, below] =
                self.levels.get_disjoint_mut([row, row + 1]).expect("a subtree has few rows");
            dispatch!(Level::new(), simd => expand(simd, above, below, whole_row, rows - row - 1));
            self.nodes += above.len;
            if below.len == 0 {
                return;
            }
        }

        self.keys.clear();
        let levels = &self.levels[..=rows];
        self.keys.extend((0..levels[rows].len).map(|leaf| key_of(levels, leaf)));
        self.keys.sort_unstable();
        for key in &self.keys {
            let column = |place| (key >> (BITS_PER_COLUMN * place) & low(BITS_PER_COLUMN)) as u8;
            found.extend_from_slice(prefix);
            found.extend((0..rows).rev().map(column));
        }
    }
}

/// The columns on the path up from a node of the last level, with the top row's highest.
fn key_of(levels: &[Nodes], mut node: usize) -> u64 {
    let mut key = 0;
    for (place, pair) in levels.windows(2).rev().enumerate() {
        let parent = pair[1].parents[node] as usize;
        let queen = pair[1].attacks.cols[node] ^ pair[0].attacks.cols[parent];
        key |= u64::from(queen.trailing_zeros()) << (BITS_PER_COLUMN * place);
        node = parent;
    }
    key
}

/// Makes `below` the children of `above` that leave a free square in each of the next few rows.
#[inline(always)]
fn expand<S: Simd>(simd: S, above: &Nodes, below: &mut Nodes, whole_row: u32, rows_left: usize) {
    let lanes = S::u32s::LEN;
    let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
    // Every node has a column in use, so none matches the 0 that stands for a row past the last.
    let dead_rows: [u32; ROWS_AHEAD] =
        std::array::from_fn(|ahead| if ahead < rows_left { whole_row } else { 0 });
    let mut len = 0;
    for at in (0..above.len).step_by(lanes) {
        let attacks = RowAttacks {
            cols: S::u32s::from_slice(simd, &above.attacks.cols[at..at + lanes]),
            left: S::u32s::from_slice(simd, &above.attacks.left[at..at + lanes]),
            right: S::u32s::from_slice(simd, &above.attacks.right[at..at + lanes]),
        };
        let parents = lane_numbers + at as u32;
        let is_a_node = parents.simd_lt(above.len as u32);
        let mut untried = is_a_node.select(!attacks.on_row(0) & whole_row, S::u32s::splat(simd, 0));
        let mut arrays = below.arrays(len + lanes * MAX_ROWS);
        // Each pass makes one child of every node that has one left.
        while untried.simd_ne(0).any_true() {
            let queen = untried & !(untried - 1);
            untried ^= queen;
            let next = attacks.below(queen);
            let mut is_dead = queen.simd_eq(0);
            for (ahead, dead_row) in (0..).zip(dead_rows) {
                is_dead |= (next.on_row(ahead) & whole_row).simd_eq(dead_row);
            }
            let children = [next.cols, next.left, next.right, parents];
            for (array, values) in arrays.iter_mut().zip(children) {
                values.compress(!is_dead).store_slice(&mut array[len..len + lanes]);
            }
            len += (!is_dead).to_bitmask().count_ones() as usize;
        }
    }
    below.len = len;
}
