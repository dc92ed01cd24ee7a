//! Runs a kernel on a block. The block's depth and the number of look-ups are constants in each
//! copy of the kernel, so that its loops unroll and its vectors stay in registers.

use fearless_simd::prelude::*;

use super::block::{Block, DEEP, Lookup, SHALLOW, Tables, USUAL, has_depth};
use super::field::Quarter;
use super::pool::AnyBlock;
use super::probes::Probes;
use crate::bits::vectorized;

/// The dense kernel, or the sparse one.
pub trait BlockKernel<S: Simd> {
    /// Tallies the pairs, of a member and a probe, that survive.
    fn meet<const DEPTH: usize, const PAIRS: usize>(
        &mut self,
        block: &Block<S, DEPTH>,
        lookup: Lookup<S, DEPTH, PAIRS>,
        probes: &Probes,
    );
}

/// The tables for blocks of each depth.
pub struct AllTables<S: Simd> {
    simd: S,
    shallow: Tables<S, SHALLOW>,
    usual: Tables<S, USUAL>,
    deep: Tables<S, DEEP>,
}

impl<S: Simd> AllTables<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, shallow: Tables::new(simd), usual: Tables::new(simd), deep: Tables::new(simd) }
    }

    /// The probes stand on the rows of `quarter`.
    pub fn run(
        &mut self,
        kernel: &mut impl BlockKernel<S>,
        block: &AnyBlock<S>,
        quarter: &Quarter,
        probes: &Probes,
    ) {
        let Self { simd, shallow, usual, deep } = self;
        match block {
            AnyBlock::Shallow(block) => run(*simd, kernel, shallow, block, quarter, probes),
            AnyBlock::Usual(block) => run(*simd, kernel, usual, block, quarter, probes),
            AnyBlock::Deep(block) => run(*simd, kernel, deep, block, quarter, probes),
        }
    }
}

fn run<S: Simd, const DEPTH: usize>(
    simd: S,
    kernel: &mut impl BlockKernel<S>,
    tables: &mut Tables<S, DEPTH>,
    block: &Block<S, DEPTH>,
    quarter: &Quarter,
    probes: &Probes,
) {
    if const { !has_depth::<S>(DEPTH) } {
        unreachable!("no pool has such a block");
    }
    tables.fill(simd, block, quarter);
    match quarter.pairs() {
        1 => vectorized!(simd, kernel.meet(block, tables.lookup::<1>(), probes)),
        2 => vectorized!(simd, kernel.meet(block, tables.lookup::<2>(), probes)),
        3 => vectorized!(simd, kernel.meet(block, tables.lookup::<3>(), probes)),
        4 => vectorized!(simd, kernel.meet(block, tables.lookup::<4>(), probes)),
        5 => vectorized!(simd, kernel.meet(block, tables.lookup::<5>(), probes)),
        6 => vectorized!(simd, kernel.meet(block, tables.lookup::<6>(), probes)),
        _ => unreachable!("the spread bound rules out quarters of over twelve queens"),
    }
}
