//! The kernel for a colour in which almost no pair survives. It tests for any survivor, and visits
//! the few.

use fearless_simd::prelude::*;

use super::block::{Block, Lookup};
use super::probes::Probes;
use super::tally::Tally;
use crate::bits::{low, ones};

/// Two vectors to a lane halve the filtering for each test; four would skip too little.
pub const DEPTH: usize = 2;

#[inline(always)]
pub fn join<S: Simd, const PAIRS: usize>(
    block: &Block<S, DEPTH>,
    lookup: Lookup<S, DEPTH, PAIRS>,
    probes: &Probes,
    tally: &mut Tally<S>,
) {
    // A bit for each word of each probe's survivors is gathered first, so that the testing loop
    // never branches.
    let words = S::u64s::LEN;
    let batch = 64 / words;
    let padded = probes.len().next_multiple_of(batch);
    let batches =
        probes.head[..padded].chunks_exact(batch).zip(probes.tail[..padded].chunks_exact(batch));
    for (index, (heads, tails)) in batches.enumerate() {
        let mut empty = 0;
        for probe in 0..batch {
            let alive = lookup.survivors(heads[probe], tails[probe]);
            empty |= (alive[0] | alive[1]).simd_eq(0).to_bitmask() << (words * probe);
        }
        let real = batch.min(probes.len() - index * batch);
        for found in ones(!empty & low(words * real)) {
            let (probe, word) = (found / words, found % words);
            let set = probes.set_of(index * batch + probe);
            for alive in lookup.survivors(heads[probe], tails[probe]) {
                ones(alive[word]).for_each(|bit| tally.add(block.groups[64 * word + bit], set, 1));
            }
        }
    }
}
