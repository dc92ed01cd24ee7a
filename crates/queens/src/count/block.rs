//! The side of the join that is bit-sliced: one placement in each bit of a vector.
//!
//! ```text
//! a block                    member 0 1 2 3 4 5 …
//!   users of diagonal 0             1 0 0 1 0 0      it lasts as long as the pool
//!   users of diagonal 1             0 0 1 0 0 1
//!
//! a table, for two rows of the probes
//!   safe from columns (0, 0)        0 1 0 0 1 0      it is filled afresh for each block
//!   safe from columns (1, 0)        1 1 0 0 0 0      and each set of odd rows
//! ```

use fearless_simd::prelude::*;

use super::byte_tally::LANES_AT_ONCE;
use super::crowd::{FILLER, Member, shared_diagonals};
use super::field::{MAX_HALF, Quarter, Row};
use super::lists::MAX_PAIRS;
use crate::bits::{ones, vectorized};

/// One bit for each lane of a block.
pub type Bits<S> = <S as Simd>::u64s;

/// How many lanes a block has: the bits in a vector.
pub const fn lanes<S: Simd>() -> usize {
    Bits::<S>::LEN * 64
}

/// The members in a lane.
pub const SHALLOW: usize = 2;
pub const USUAL: usize = 4;
pub const DEEP: usize = 8;

/// With narrower vectors the other depths' gain is unmeasured, and their code would lengthen the
/// page's load.
pub const fn has_depth<S: Simd>(depth: usize) -> bool {
    depth == USUAL || lanes::<S>() >= 256
}

/// Up to `DEPTH` placements in each lane, transposed so that each diagonal has the vectors of those
/// that use it.
pub struct Block<S: Simd, const DEPTH: usize> {
    users: Vec<[Bits<S>; DEPTH]>,
    occupied: [Bits<S>; DEPTH],
    /// The group of each lane in use. If its members need not share one, of each member.
    pub groups: Vec<u16>,
    /// The central diagonals that every member uses. No probe that gets here has one.
    pub shared: u32,
}

impl<S: Simd, const DEPTH: usize> Block<S, DEPTH> {
    /// Each so many members in a row, `together`, are of one group.
    pub fn new(simd: S, n: usize, members: &[Member], together: usize) -> Self {
        let nobody = [Bits::<S>::splat(simd, 0); DEPTH];
        let users = vec![nobody; 2 * n];
        let mut groups: Vec<_> = members.iter().step_by(together).map(|it| it.group).collect();
        groups.resize(groups.len().next_multiple_of(LANES_AT_ONCE), 0);
        let shared = shared_diagonals(members);
        let mut block = Self { users, occupied: nobody, groups, shared };
        for (index, member) in
            members.iter().enumerate().filter(|(_, member)| member.diagonals != FILLER)
        {
            let (lane, level) = (index / DEPTH, index % DEPTH);
            block.occupied[level][lane / 64] |= 1 << (lane % 64);
            for diagonal in ones(member.diagonals) {
                block.users[diagonal][level][lane / 64] |= 1 << (lane % 64);
            }
        }
        block
    }

    /// Writes down who survives a queen in each column of a row, and returns those columns. They
    /// are the ones on no shared diagonal.
    #[inline(always)]
    fn survivors_in(&self, row: &Row, safe: &mut [[Bits<S>; DEPTH]]) -> u64 {
        let mut open = 0;
        for (column, &diagonals) in row.diagonals.iter().enumerate() {
            open |= u64::from(diagonals as u32 & self.shared == 0) << column;
        }
        open &= u64::from(row.free);
        for column in ones(open) {
            let diagonals = row.diagonals[column];
            let one = &self.users[diagonals.trailing_zeros() as usize];
            let other = &self.users[diagonals.ilog2() as usize];
            for level in 0..DEPTH {
                safe[column][level] = self.occupied[level] & !(one[level] | other[level]);
            }
        }
        open
    }
}

/// For each pair of the probes' rows and each choice of two columns, the members of a block that
/// survive both queens.
pub struct Tables<S: Simd, const DEPTH: usize> {
    pairs: Vec<Table<S, DEPTH>>,
    /// For each of two rows and each column, the members that survive one queen there.
    safe: [[[Bits<S>; DEPTH]; MAX_HALF]; 2],
}

/// Aligned so that no entry straddles more cache lines than it must.
#[derive(Clone)]
#[repr(align(128))]
struct Table<S: Simd, const DEPTH: usize>([[Bits<S>; DEPTH]; 256]);

impl<S: Simd, const DEPTH: usize> Tables<S, DEPTH> {
    pub fn new(simd: S) -> Self {
        let nobody = [Bits::<S>::splat(simd, 0); DEPTH];
        Self { pairs: Vec::new(), safe: [[nobody; MAX_HALF]; 2] }
    }

    /// The tables for probes whose rows make `PAIRS` pairs.
    #[inline(always)]
    pub fn lookup<const PAIRS: usize>(&self) -> Lookup<'_, S, DEPTH, PAIRS> {
        const { assert!(PAIRS <= MAX_PAIRS) };
        Lookup(self.pairs.first_chunk().expect("they have been filled"))
    }

    /// Tabulates `block` for probes on the rows of `quarter`.
    pub fn fill(&mut self, simd: S, block: &Block<S, DEPTH>, quarter: &Quarter) {
        vectorized!(simd, self.fill_pairs(block, quarter));
    }

    #[inline(always)]
    fn fill_pairs(&mut self, block: &Block<S, DEPTH>, quarter: &Quarter) {
        let pairs = quarter.pairs();
        if self.pairs.len() < pairs {
            self.pairs.resize(pairs, Table([block.occupied; 256]));
        }
        // With no rows at all, the one probe meets every member.
        self.pairs[0].0[0] = block.occupied;
        let width = quarter.width;
        for (Table(table), rows) in self.pairs.iter_mut().zip(quarter.rows.chunks(2)) {
            let [first_row, second_row] = rows else {
                block.survivors_in(&rows[0], &mut table[..MAX_HALF]);
                break;
            };
            let [first_safe, second_safe] = &mut self.safe;
            let firsts = block.survivors_in(first_row, first_safe);
            let seconds = block.survivors_in(second_row, second_safe);
            for second in ones(seconds) {
                let other = second_safe[second % MAX_HALF];
                for first in ones(firsts & !(1 << second)) {
                    let entry = &mut table[(first + width * second) % 256];
                    for level in 0..DEPTH {
                        entry[level] = first_safe[first % MAX_HALF][level] & other[level];
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Lookup<'a, S: Simd, const DEPTH: usize, const PAIRS: usize>(
    &'a [Table<S, DEPTH>; PAIRS],
);

impl<'a, S: Simd, const DEPTH: usize, const PAIRS: usize> Lookup<'a, S, DEPTH, PAIRS> {
    /// The members that share no diagonal with a probe: one load and one AND for each pair of its
    /// queens.
    #[inline(always)]
    pub fn survivors(self, head: u32, tail: u32) -> [Bits<S>; DEPTH] {
        let mut alive = *self.entry(0, head, tail);
        for pair in 1..PAIRS {
            for (alive, &safe) in alive.iter_mut().zip(self.entry(pair, head, tail)) {
                *alive &= safe;
            }
        }
        alive
    }

    #[inline(always)]
    fn entry(self, pair: usize, head: u32, tail: u32) -> &'a [Bits<S>; DEPTH] {
        let code = if pair < 4 { head >> (8 * pair) } else { tail >> (8 * (pair - 4)) };
        &self.0[pair].0[usize::from(code as u8)]
    }
}

/// Calls `visit` with each lane whose bit is set.
#[inline(always)]
pub fn for_each_lane<S: Simd>(bits: Bits<S>, mut visit: impl FnMut(usize)) {
    for word in ones(bits.simd_ne(0).to_bitmask()) {
        for bit in ones(bits[word]) {
            visit(64 * word + bit);
        }
    }
}
