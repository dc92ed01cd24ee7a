//! The side of the join that is bit-sliced: one placement in each bit of a vector.

use fearless_simd::prelude::*;

use super::cluster::{FILLER, Member};
use super::field::{MAX_HALF, Quarter};
use super::lists::MAX_PAIRS;
use crate::bits::ones;

/// One bit for each lane of a block.
pub type Bits<S> = <S as Simd>::u64s;

/// How many lanes a block has: the bits in a vector.
pub const fn lanes<S: Simd>() -> usize {
    Bits::<S>::LEN * 64
}

/// Up to `DEPTH` placements in each lane, transposed so that each diagonal has the vectors of those
/// that use it.
pub struct Block<S: Simd, const DEPTH: usize> {
    users: Vec<[Bits<S>; DEPTH]>,
    occupied: [Bits<S>; DEPTH],
    /// The group of each lane.
    pub groups: Vec<u16>,
}

impl<S: Simd, const DEPTH: usize> Block<S, DEPTH> {
    pub fn new(simd: S, n: usize, members: &[Member]) -> Self {
        let nobody = [Bits::<S>::splat(simd, 0); DEPTH];
        let mut block =
            Self { users: vec![nobody; 2 * n], occupied: nobody, groups: vec![0; lanes::<S>()] };
        for (index, member) in
            members.iter().enumerate().filter(|(_, member)| member.diagonals != FILLER)
        {
            let (lane, level) = (index / DEPTH, index % DEPTH);
            block.groups[lane] = member.group;
            block.occupied[level][lane / 64] |= 1 << (lane % 64);
            for diagonal in ones(member.diagonals) {
                block.users[diagonal][level][lane / 64] |= 1 << (lane % 64);
            }
        }
        block
    }
}

/// For each pair of the probes' rows and each choice of two columns, the members of a block that
/// survive both queens.
pub struct Tables<S: Simd, const DEPTH: usize> {
    pairs: Vec<Table<S, DEPTH>>,
}

/// Aligned so that no entry straddles more cache lines than it must.
#[derive(Clone)]
#[repr(align(128))]
struct Table<S: Simd, const DEPTH: usize>([[Bits<S>; DEPTH]; 256]);

impl<S: Simd, const DEPTH: usize> Tables<S, DEPTH> {
    pub fn new() -> Self {
        Self { pairs: Vec::new() }
    }

    /// Tabulates `block` for probes on the rows of `quarter`, which make `PAIRS` pairs.
    #[inline(always)]
    pub fn fill<const PAIRS: usize>(
        &mut self,
        block: &Block<S, DEPTH>,
        quarter: &Quarter,
    ) -> Lookup<'_, S, DEPTH, PAIRS> {
        const { assert!(PAIRS <= MAX_PAIRS) };
        if self.pairs.len() < PAIRS {
            self.pairs.resize(PAIRS, Table([block.occupied; 256]));
        }
        // With no rows at all, the one probe meets every member.
        self.pairs[0].0[0] = block.occupied;
        let width = quarter.width;
        let mut safe = [[block.occupied; MAX_HALF]; 2];
        for (Table(table), rows) in self.pairs.iter_mut().zip(quarter.rows.chunks(2)) {
            for (safe, row) in safe.iter_mut().zip(rows) {
                for (safe, &diagonals) in safe.iter_mut().zip(&row.diagonals[..width]) {
                    let one = &block.users[diagonals.trailing_zeros() as usize];
                    let other = &block.users[diagonals.ilog2() as usize];
                    for level in 0..DEPTH {
                        safe[level] = block.occupied[level] & !(one[level] | other[level]);
                    }
                }
            }
            if rows.len() == 1 {
                table[..width].copy_from_slice(&safe[0][..width]);
                continue;
            }
            for (entries, second) in table.chunks_exact_mut(width).zip(&safe[1][..width]) {
                for (entry, first) in entries.iter_mut().zip(&safe[0]) {
                    for level in 0..DEPTH {
                        entry[level] = first[level] & second[level];
                    }
                }
            }
        }
        Lookup(self.pairs.first_chunk().expect("resized above"))
    }
}

#[derive(Clone, Copy)]
pub struct Lookup<'a, S: Simd, const DEPTH: usize, const PAIRS: usize>(
    &'a [Table<S, DEPTH>; PAIRS],
);

impl<S: Simd, const DEPTH: usize, const PAIRS: usize> Lookup<'_, S, DEPTH, PAIRS> {
    /// The members that share no diagonal with a probe: one load and one AND for each pair of its
    /// queens.
    #[inline(always)]
    pub fn survivors(self, head: u32, tail: u32) -> [Bits<S>; DEPTH] {
        let mut alive = self.0[0].0[usize::from(head as u8)];
        for pair in 1..PAIRS {
            let entry = if pair < 4 { head >> (8 * pair) } else { tail >> (8 * (pair - 4)) } as u8;
            for (alive, &safe) in alive.iter_mut().zip(&self.0[pair].0[usize::from(entry)]) {
                *alive &= safe;
            }
        }
        alive
    }
}

/// Calls `visit` with each lane whose bit is set.
#[inline(always)]
pub fn for_each_lane<S: Simd>(bits: Bits<S>, mut visit: impl FnMut(usize)) {
    for word in ones(bits.simd_ne(0).to_bitmask()) {
        ones(bits[word]).for_each(|bit| visit(64 * word + bit));
    }
}
