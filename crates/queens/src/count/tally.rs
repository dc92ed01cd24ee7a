//! What a join yields: how many pairs survive, for each group of members and each set of probes.
//!
//! ```text
//!                      the probes' column sets, a strip of them to a vector
//!                      ┌───────────────┬───────────────┐
//! a group: the members │ 3  0  7  2  … │ 1  4  0  0  … │    each cell is one choice of a
//! on one set of rows   │ 0  5  1  9  … │ 2  0  6  0  … │    colour's rows and columns
//! and one of columns   │ …             │               │
//! ```
//!
//! It is stored a strip at a time, because that is how a block delivers its counts.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::bits::vectorized;

/// Cells stop here, so no count wraps, and one that gets here is counted again in wider integers.
/// Unit tests lower it, to take that path on small boards.
pub const SATURATED: u16 = if cfg!(test) { 10 } else { u16::MAX };

/// For a cell, or for a sum of cells.
pub fn is_saturated(count: u16) -> bool {
    !(0..SATURATED).contains(&count)
}

pub struct Tally<'a, S: Simd> {
    vectors: &'a mut [S::u16s],
    groups: usize,
}

impl<'a, S: Simd> Tally<'a, S> {
    /// The columns in one vector.
    pub const WIDTH: usize = S::u16s::LEN;

    pub fn new(vectors: &'a mut [S::u16s], groups: usize) -> Self {
        Self { vectors, groups }
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    pub fn strips(&self) -> usize {
        self.vectors.len() / self.groups.max(1)
    }

    /// The strips that hold some columns, the first of which starts a strip.
    pub fn columns(&mut self, probe_sets: Range<usize>) -> Tally<'_, S> {
        let start = probe_sets.start / Self::WIDTH * self.groups;
        let end = probe_sets.end.div_ceil(Self::WIDTH) * self.groups;
        Tally::new(&mut self.vectors[start..end], self.groups)
    }

    pub fn clear(&mut self, simd: S) {
        clear(simd, self.vectors);
    }

    /// One row's part of one strip, if there is such a strip.
    #[inline(always)]
    pub fn vector(&mut self, group: usize, strip: usize) -> Option<&mut S::u16s> {
        self.vectors.get_mut(strip * self.groups + group)
    }

    #[inline(always)]
    pub fn add(&mut self, group: u16, probe_set: usize, amount: u16) {
        let vector = &mut self.vectors[probe_set / Self::WIDTH * self.groups + usize::from(group)];
        let cell = &mut vector[probe_set % Self::WIDTH];
        *cell = cell.saturating_add(amount);
        #[cfg(test)]
        {
            *cell = SATURATED.min(*cell);
        }
    }
}

pub fn clear<S: Simd>(simd: S, vectors: &mut [S::u16s]) {
    vectorized!(simd, vectors.iter_mut().for_each(|vector| *vector = S::u16s::splat(simd, 0)));
}

pub fn largest<S: Simd>(simd: S, vectors: &[S::u16s]) -> u16 {
    vectorized!(simd, {
        let mut largest = S::u16s::splat(simd, 0);
        for &vector in vectors {
            largest = largest.max(vector);
        }
        largest.reduce_max()
    })
}
