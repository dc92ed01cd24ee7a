//! The side of the join that is read one placement at a time, and the filter that thins it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lists::Placements;
use crate::bits::grow;

/// The filter takes this many probes a step. It loads them all before it stores any, because on
/// some CPUs a load must wait until the address of every earlier store is known.
const STEP: usize = 32;

/// Placements in order of column set, as parallel arrays that a vector filter can thin together.
#[derive(Default)]
pub struct Probes {
    /// The 32 most central diagonals.
    central: Vec<u32>,
    /// The table entries for the first four pairs of rows, a byte each.
    pub head: Vec<u32>,
    /// The entries for any further pairs. Unused unless `long`.
    pub tail: Vec<u32>,
    long: bool,
    /// The probes on column set `i` are those from `starts[i]` to `starts[i + 1]`.
    pub starts: Vec<u32>,
    /// For each step of the last filtering, a bit for each probe kept, and how many were kept
    /// before it.
    steps: Vec<(u32, u32)>,
}

/// The head and the tail of each probe on one column set.
pub trait Codes: Iterator<Item = (u32, u32)> + Clone {}

impl<T: Iterator<Item = (u32, u32)> + Clone> Codes for T {}

impl Probes {
    pub fn sets(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn len(&self) -> usize {
        self.starts[self.sets()] as usize
    }

    #[inline(always)]
    pub fn by_set(&self) -> impl Iterator<Item = impl Codes> {
        let heads = &self.head[..self.len()];
        let tails = &self.tail[..self.len()];
        self.starts.windows(2).map(move |ends| {
            let these = ends[0] as usize..ends[1] as usize;
            heads[these.clone()].iter().copied().zip(tails[these].iter().copied())
        })
    }

    /// Writes down the index of each probe's column set.
    #[inline(always)]
    pub fn write_sets(&self, sets: &mut Vec<u16>) {
        grow(sets, self.len());
        for (ends, set) in self.starts.windows(2).zip(0..) {
            // What this writes past the set's end, the next sets write over.
            let mut at = ends[0] as usize;
            loop {
                sets[at..at + STEP].fill(set);
                at += STEP;
                if at >= ends[1] as usize {
                    break;
                }
            }
        }
    }

    /// Becomes the placements on some of a list's column sets.
    #[inline(always)]
    pub fn fill(&mut self, list: &Placements, sets: Range<usize>, rows: usize) {
        let these = list.starts[sets.start]..list.starts[sets.end];
        let starts = &list.starts[sets.start..=sets.end];
        self.starts.clear();
        self.starts.extend(starts.iter().map(|&start| (start - these.start) as u32));
        self.long = rows > 8;
        self.make_room(these.len());
        narrow(&mut self.central, &list.diagonals[these.clone()], 0);
        narrow(&mut self.head, &list.codes[these.clone()], 0);
        if self.long {
            narrow(&mut self.tail, &list.codes[these], 32);
        }
    }

    /// Becomes those probes of `all` that use none of the `taken` diagonals.
    /// Unless `again`, the result cannot itself be filtered, which saves half of the work.
    #[inline(always)]
    pub fn keep_avoiding<S: Simd>(&mut self, simd: S, all: &Self, taken: u32, again: bool) {
        let len = all.len();

        let steps = len / STEP + 1;
        self.long = all.long;
        self.make_room(len);
        grow(&mut self.steps, steps);
        let filter = Filter { simd, central: &all.central.as_chunks().0[..steps], taken };
        filter.copy(&all.head, &mut self.head, &mut self.steps);
        if again {
            filter.copy(&all.central, &mut self.central, &mut self.steps);
        }
        if all.long {
            filter.copy(&all.tail, &mut self.tail, &mut self.steps);
        }
        self.starts.resize(all.starts.len(), 0);
        for (kept, &start) in self.starts.iter_mut().zip(&all.starts) {
            let (bits, before) = self.steps[start as usize / STEP];
            *kept = before + (bits & ((1 << (start as usize % STEP)) - 1)).count_ones();
        }
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        for buffer in [&mut self.central, &mut self.head, &mut self.tail] {
            grow(buffer, len + 2 * STEP);
        }
    }
}

#[inline(always)]
fn narrow(to: &mut [u32], from: &[u64], shift: u32) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = (from >> shift) as u32;
    }
}

struct Filter<'a, S: Simd> {
    simd: S,
    central: &'a [[u32; STEP]],
    taken: u32,
}

impl<S: Simd> Filter<'_, S> {
    #[inline(always)]
    fn copy(&self, from: &[u32], to: &mut [u32], steps: &mut [(u32, u32)]) {
        let (simd, lanes) = (self.simd, S::u32s::LEN);
        let mut kept = 0;
        for ((central, values), step) in
            self.central.iter().zip(from.as_chunks::<STEP>().0).zip(steps)
        {
            let mut packed = [(S::u32s::splat(simd, 0), 0); STEP / 4];
            let mut bits = 0;
            for (packed, at) in packed.iter_mut().zip((0..STEP).step_by(lanes)) {
                let keep =
                    (S::u32s::from_slice(simd, &central[at..at + lanes]) & self.taken).simd_eq(0);
                *packed = (
                    S::u32s::from_slice(simd, &values[at..at + lanes]).compress(keep),
                    u32::count_ones(bits),
                );
                bits |= (keep.to_bitmask() as u32) << at;
            }
            let space = &mut to[kept..kept + 2 * STEP];
            for (values, at) in &packed[..STEP / lanes] {
                values.store_slice(&mut space[*at as usize..][..lanes]);
            }
            *step = (bits, kept as u32);
            kept += bits.count_ones() as usize;
        }
    }
}
