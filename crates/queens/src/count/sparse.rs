//! The kernel for a colour in which almost no pair survives. It tests for any survivor, and visits
//! the few.
//!
//! Nobody can foresee which probes have one, so a branch on that would often be guessed wrong, and
//! a store whose address hung on it would hold up the loads behind it. So it takes the probes in
//! rounds: it tests them all, lists the hits, and then finds their cells.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::block::{Bits, Block, Lookup};
use super::probes::Probes;
use super::tally::Tally;
use crate::bits::{low, ones};

/// Two vectors to a lane halve the filtering for each test; four would skip too little.
pub const DEPTH: usize = 2;
/// The words of flags in a round. Its survivors then take a quarter of the nearest cache.
const FLAG_WORDS: usize = 8;
const FLAGS: usize = 64 * FLAG_WORDS;
/// So many flags of each word are taken out without asking whether it has them.
const USUAL_FLAGS: usize = 4;

/// What a round hands from one step to the next.
pub struct Survivors<S: Simd> {
    /// For each probe of the round.
    survivors: Vec<[Bits<S>; DEPTH]>,
    /// Set for each word of each probe's survivors that is not empty.
    flags: [u64; FLAG_WORDS],
    hits: [u16; FLAGS + USUAL_FLAGS],
    /// The column set of each of the block's probes.
    sets: Vec<u16>,
    /// The group and the set of each of the block's survivors.
    cells: Vec<(u16, u16)>,
}

impl<S: Simd> Survivors<S> {
    const WORDS: usize = S::u64s::LEN;
    const ROUND: usize = FLAGS / Self::WORDS;

    pub fn new(simd: S) -> Self {
        let survivors = vec![[Bits::<S>::splat(simd, 0); DEPTH]; Self::ROUND];
        Self { survivors, flags: [0; _], hits: [0; _], sets: Vec::new(), cells: Vec::new() }
    }

    /// Returns how many words of flags it has written.
    #[inline(always)]
    fn test<const PAIRS: usize>(
        &mut self,
        lookup: Lookup<S, DEPTH, PAIRS>,
        probes: &Probes,
        round: Range<usize>,
    ) -> usize {
        let batch = 64 / Self::WORDS;
        let batches = round.len().div_ceil(batch);
        let padded = round.start..round.start + batches * batch;
        let heads = probes.head[padded.clone()].chunks_exact(batch);
        let tails = probes.tail[padded].chunks_exact(batch);
        let results = self.survivors.chunks_exact_mut(batch).zip(&mut self.flags);
        for ((heads, tails), (survivors, flags)) in heads.zip(tails).zip(results) {
            let mut empty = 0;
            for probe in 0..batch {
                survivors[probe] = lookup.survivors(heads[probe], tails[probe]);
                let [lower, upper] = survivors[probe];
                empty |= (lower | upper).simd_eq(0).to_bitmask() << (Self::WORDS * probe);
            }
            *flags = !empty;
        }
        let in_last_batch = round.len() - (batches - 1) * batch;
        self.flags[batches - 1] &= low(Self::WORDS * in_last_batch);
        batches
    }
}

#[inline(always)]
pub fn join<S: Simd, const PAIRS: usize>(
    block: &Block<S, DEPTH>,
    lookup: Lookup<S, DEPTH, PAIRS>,
    probes: &Probes,
    scratch: &mut Survivors<S>,
    tally: &mut Tally<S>,
) {
    let mut has_sets = false;
    for first in (0..probes.len()).step_by(Survivors::<S>::ROUND) {
        let round = first..probes.len().min(first + Survivors::<S>::ROUND);
        let flag_words = scratch.test(lookup, probes, round);
        let hits = list_hits(&scratch.flags[..flag_words], &mut scratch.hits);
        if !has_sets && !hits.is_empty() {
            probes.write_sets(&mut scratch.sets);
            has_sets = true;
        }
        for &hit in hits {
            let probe = usize::from(hit) / Survivors::<S>::WORDS;
            let word = usize::from(hit) % Survivors::<S>::WORDS;
            let set = scratch.sets[first + probe];
            let [lower, upper] = &scratch.survivors[probe];
            let mut alive = u128::from(upper[word]) << 64 | u128::from(lower[word]);
            while alive != 0 {
                let bit = alive.trailing_zeros() as usize;
                let member = DEPTH * (64 * word + bit % 64) + bit / 64;
                scratch.cells.push((block.groups[member], set));
                alive &= alive - 1;
            }
        }
    }
    // The tally is too large for the near caches. In so short a loop, many of its misses overlap.
    for (group, set) in scratch.cells.drain(..) {
        tally.add(group, set.into(), 1);
    }
}

/// The positions of the flags that are set.
#[inline(always)]
fn list_hits<'a>(flags: &[u64], hits: &'a mut [u16]) -> &'a [u16] {
    let mut len = 0;
    for (&word, base) in flags.iter().zip((0..).step_by(64)) {
        let mut rest = word;
        for hit in &mut hits[len..len + USUAL_FLAGS] {
            *hit = base + rest.trailing_zeros() as u16;
            rest &= rest.wrapping_sub(1);
        }
        for (at, bit) in (len + USUAL_FLAGS..).zip(ones(rest)) {
            hits[at] = base + bit as u16;
        }
        len += word.count_ones() as usize;
    }
    &hits[..len]
}
