//! The kernel for a colour in which almost no pair survives. It tests for any survivor, and visits
//! the few.
//!
//! Nobody can foresee which probes have one, so a branch on that would often be guessed wrong, and
//! a store whose address hung on it would hold up the loads behind it. So it takes the probes in
//! rounds: it tests them all, lists the hits, and then finds their cells.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::block::{Bits, Block, DEEP, Lookup};
use super::kernel::BlockKernel;
use super::probes::Probes;
use super::tally::Tally;
use crate::bits::{low, ones};

/// The words of flags in a round. Its survivors then fit in the nearest cache.
const FLAG_WORDS: usize = 8;
const FLAGS: usize = 64 * FLAG_WORDS;
/// So many flags of each word are taken out without asking whether it has them.
const USUAL_FLAGS: usize = 4;

/// What a round hands from one step to the next.
pub struct Survivors<S: Simd> {
    /// For each probe of the round, as many vectors as the block is deep.
    survivors: Vec<Bits<S>>,
    /// Set for each word of each probe's survivors that is not empty.
    flags: [u64; FLAG_WORDS],
    hits: [u16; FLAGS + USUAL_FLAGS],
    /// The column set of each of the block's probes.
    sets: Vec<u16>,
    /// The member and the set of each of the block's survivors.
    pairs: Vec<(u16, u16)>,
}

impl<S: Simd> Survivors<S> {
    const WORDS: usize = S::u64s::LEN;
    const ROUND: usize = FLAGS / Self::WORDS;

    pub fn new(simd: S) -> Self {
        let survivors = vec![Bits::<S>::splat(simd, 0); DEEP * Self::ROUND];
        Self { survivors, flags: [0; _], hits: [0; _], sets: Vec::new(), pairs: Vec::new() }
    }

    /// Returns how many words of flags it has written.
    #[inline(always)]
    fn test<const DEPTH: usize, const PAIRS: usize>(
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
        let results = self.survivors.as_chunks_mut().0.chunks_exact_mut(batch).zip(&mut self.flags);
        for ((heads, tails), (survivors, flags)) in heads.zip(tails).zip(results) {
            let mut empty = 0;
            for probe in 0..batch {
                survivors[probe] = lookup.survivors(heads[probe], tails[probe]);
                let mut any = survivors[probe][0];
                for &level in &survivors[probe][1..] {
                    any |= level;
                }
                empty |= any.simd_eq(0).to_bitmask() << (Self::WORDS * probe);
            }
            *flags = !empty;
        }
        let in_last_batch = round.len() - (batches - 1) * batch;
        self.flags[batches - 1] &= low(Self::WORDS * in_last_batch);
        batches
    }
}

pub struct Sparse<'a, S: Simd> {
    pub survivors: &'a mut Survivors<S>,
    pub tally: Tally<'a, S>,
}

impl<S: Simd> BlockKernel<S> for Sparse<'_, S> {
    #[inline(always)]
    fn meet<const DEPTH: usize, const PAIRS: usize>(
        &mut self,
        block: &Block<S, DEPTH>,
        lookup: Lookup<S, DEPTH, PAIRS>,
        probes: &Probes,
    ) {
        let Self { survivors: scratch, tally } = self;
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
                let survivors = &scratch.survivors.as_chunks::<DEPTH>().0[probe];
                let mut levels = 0;
                for (level, survivors) in survivors.iter().enumerate() {
                    levels |= u64::from(survivors[word] != 0) << level;
                }
                for level in ones(levels) {
                    for bit in ones(survivors[level % DEPTH][word]) {
                        let member = DEPTH * (64 * word + bit) + level;
                        scratch.pairs.push((member as u16, set));
                    }
                }
            }
        }
        // The groups and the tally are not in the near caches. In so short a loop, misses overlap.
        for (member, set) in scratch.pairs.drain(..) {
            tally.add(block.groups[usize::from(member)], set.into(), 1);
        }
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
