//! The dense kernel's running counts, at a byte for each cell.
//!
//! Every lane of every block adds to some row of a tally, so the wait is for memory. Bytes halve
//! both the memory and the additions. They move to the real tally when one is half full, and at the
//! end of a pass.

use std::mem::replace;

use fearless_simd::prelude::*;

use super::tally::{SATURATED, Tally};
use crate::bits::vectorized;

/// The lanes whose counts are added between two looks for a full byte.
pub const LANES_AT_ONCE: usize = 8;
/// Each lane adds at most 15, so a byte that starts below this cannot wrap. Unit tests lower it, to
/// take that path on small boards.
const HALF_FULL: u8 = if cfg!(test) { 4 } else { 128 };

/// It is laid out as a [`Tally`] is, with strips twice as wide.
pub struct ByteTally<'a, S: Simd> {
    simd: S,
    vectors: Vec<S::u8s>,
    /// Whether each has moved to the tally yet. The first move overwrites, which saves clearing it.
    has_moved: Vec<bool>,
    tally: Tally<'a, S>,
}

impl<'a, S: Simd> ByteTally<'a, S> {
    /// The columns in one vector.
    pub const WIDTH: usize = S::u8s::LEN;

    /// `zeros` is memory to use again, of any length.
    pub fn new(simd: S, tally: Tally<'a, S>, mut zeros: Vec<S::u8s>) -> Self {
        let len = tally.groups() * tally.strips().div_ceil(2);
        if zeros.len() < len {
            zeros = Vec::new();
            zeros.resize(len, S::u8s::splat(simd, 0));
        }
        Self { simd, vectors: zeros, has_moved: vec![false; len], tally }
    }

    /// Adds the counts of some lanes, each a vector over one strip's sets, to their groups' rows.
    #[inline(always)]
    pub fn add_lanes(
        &mut self,
        groups: &[u16; LANES_AT_ONCE],
        strip: usize,
        counts: [S::u8s; LANES_AT_ONCE],
    ) {
        let rows = &mut self.vectors[strip * self.tally.groups()..];
        let mut largest = S::u8s::splat(self.simd, 0);
        for (&group, counts) in groups.iter().zip(counts) {
            let sums = &mut rows[usize::from(group)];
            *sums += counts;
            largest = largest.max(*sums);
        }
        if largest.simd_ge(HALF_FULL).any_true() {
            self.make_room(groups, strip);
        }
    }

    /// A lane's counter has passed 15.
    #[inline(always)]
    pub fn add_sixteen(&mut self, group: u16, probe_set: usize) {
        let strip = probe_set / Self::WIDTH;
        let vector = &mut self.vectors[strip * self.tally.groups() + usize::from(group)];
        let cell = &mut vector[probe_set % Self::WIDTH];
        *cell += 16;
        if *cell >= HALF_FULL {
            self.make_room(&[group], strip);
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self, groups: &[u16], strip: usize) {
        vectorized!(self.simd, {
            for &group in groups {
                self.move_to_tally(group.into(), strip);
            }
        });
    }

    /// Completes the tally, and gives the zeros back.
    #[inline(always)]
    pub fn finish(mut self) -> Vec<S::u8s> {
        for strip in 0..self.tally.strips().div_ceil(2) {
            for group in 0..self.tally.groups() {
                self.move_to_tally(group, strip);
            }
        }
        self.vectors
    }

    #[inline(always)]
    fn move_to_tally(&mut self, group: usize, strip: usize) {
        let index = strip * self.tally.groups() + group;
        let has_moved = replace(&mut self.has_moved[index], true);
        let bytes = replace(&mut self.vectors[index], S::u8s::splat(self.simd, 0));
        let (first, second) = bytes.widen();
        for (strip, amounts) in [(2 * strip, first), (2 * strip + 1, second)] {
            // The tally may end after the first.
            if let Some(sums) = self.tally.vector(group, strip) {
                *sums = if has_moved { sums.saturating_add(amounts) } else { amounts };
                if cfg!(test) {
                    *sums = sums.min(SATURATED);
                }
            }
        }
    }
}
