//! The direct loop's tallies, on the CPU.
//!
//! Members stand on even rows, so the two colours see the columns the other way round:
//!
//! ```text
//! even colour's tally: [place, even columns][odd columns]
//! odd colour's tally:  [place, odd columns][even columns]
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;

use super::tallier::{Capacity, Pooled, Sheet, Tallier, Term};
use crate::bits::vectorized;
use crate::count::join::Joiner;
use crate::count::parity::Colour;
use crate::count::parity::Parity::{self, Even, Odd};
use crate::count::pool::{Pool, PoolSpec};
use crate::count::products::ProductSum;
use crate::count::sets::Set;
use crate::count::split::Split;
use crate::count::squares::{CellSquare, transpose};
use crate::count::tally::{SATURATED, Tally, largest};
use crate::count::{cost, tuning};
use crate::{Result, Work};

pub struct CpuTallier<S: Simd> {
    simd: S,
    placements_in_hand: f64,
    joiner: Joiner<S>,
    /// For each colour.
    members: [Option<KeptMembers<S>>; 2],
    tallies: [Vec<S::u16s>; 2],
    sums: Vec<u128>,
}

/// A colour's members, and the pool and the column sets that they were made for.
struct KeptMembers<S: Simd> {
    pool: Vec<Pooled>,
    sets: Range<usize>,
    sliced: Pool<S>,
}

impl<S: Simd> Tallier for CpuTallier<S> {
    fn capacity(&self, split: &Split) -> Capacity {
        Capacity {
            row_sets: cost::rows_in_hand(split, self.placements_in_hand, tuning::POOL_ROWS),
            column_sets: tuning::SETS_IN_HAND,
            placements: self.placements_in_hand,
        }
    }

    fn start(&mut self, sums: usize) -> Result<()> {
        self.sums = vec![0; sums];
        Ok(())
    }

    fn add(&mut self, sheet: &Sheet, odd_rows: Set, terms: &[Term], work: &Work) -> Result<()> {
        // The crowded colour goes first: when it has no placement at all, the other is not needed.
        let crowded = sheet.split.crowded();
        let crowded_largest = self.tally(sheet, crowded, odd_rows, work)?;
        if crowded_largest == 0 {
            return Ok(());
        }
        let light_largest = self.tally(sheet, crowded.other(), odd_rows, work)?;
        let largest = crowded_largest.max(light_largest);
        for term in terms {
            self.sums[term.sum] += if largest == SATURATED {
                self.add_up_exactly(sheet, odd_rows, term)
            } else {
                vectorized!(self.simd, self.add_up(sheet, term, largest))
            };
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Option<Vec<u128>>> {
        Ok(Some(std::mem::take(&mut self.sums)))
    }
}

impl<S: Simd> CpuTallier<S> {
    const WIDTH: usize = S::u16s::LEN;

    pub fn new(simd: S, placements_in_hand: f64) -> Self {
        Self {
            simd,
            placements_in_hand,
            joiner: Joiner::new(simd),
            members: [None, None],
            tallies: [Vec::new(), Vec::new()],
            sums: Vec::new(),
        }
    }

    /// The rows of a colour's tally that each place takes. Whole squares can then be transposed.
    #[inline(always)]
    fn height(sheet: &Sheet, colour: Colour) -> usize {
        sheet.window[colour.across(Even)].len().next_multiple_of(Self::WIDTH)
    }

    /// Fills one colour's tally for the whole pool, and returns its largest cell.
    fn tally(&mut self, sheet: &Sheet, colour: Colour, odd_rows: Set, work: &Work) -> Result<u16> {
        let Self { simd, joiner, .. } = self;
        let member_sets = &sheet.window[colour.across(Even)];
        let height = Self::height(sheet, colour);
        let (quarter, probe_sets) = sheet.probes(colour, odd_rows);

        let is_current =
            |kept: &KeptMembers<S>| kept.pool == sheet.pool && kept.sets == *member_sets;
        let members = if let Some(kept) = self.members[colour].take().filter(is_current) {
            kept
        } else {
            let lists = sheet.pool.iter().map(|entry| sheet.members(colour, entry)).collect();
            let sizes = cost::Sizes::new(sheet.split, colour);
            let probe_sets = probe_sets.len();
            let spec = PoolSpec { colour, lists, height, half: None, sizes, probe_sets };
            let sliced = Pool::new(*simd, &mut joiner.lister, sheet.field, &spec, work)?;
            KeptMembers { pool: sheet.pool.to_vec(), sets: member_sets.clone(), sliced }
        };
        let members = self.members[colour].insert(members);

        let vectors = &mut self.tallies[colour];
        let strips = probe_sets.len().div_ceil(Self::WIDTH);
        let groups = sheet.pool.len() * height;
        vectors.resize(groups * strips, S::u16s::splat(*simd, 0));
        joiner.lister.list(*simd, &quarter, &probe_sets);
        let tally = Tally::new(vectors, groups);
        joiner.join(&members.sliced, &quarter, 0..probe_sets.len(), tally, work)?;
        Ok(largest(*simd, vectors))
    }

    /// The vector of a colour's tally that holds a row and a strip, within one place.
    #[inline(always)]
    fn vectors_of(
        &self,
        sheet: &Sheet,
        colour: Colour,
        place: usize,
    ) -> impl Fn(usize, usize) -> S::u16s {
        let height = Self::height(sheet, colour);
        let groups = sheet.pool.len() * height;
        let vectors = &self.tallies[colour][place * height..];
        #[inline(always)]
        move |row, strip| vectors[strip * groups + row]
    }

    /// A term, taken a square of cells at a time. No cell passes `largest`.
    #[inline(always)]
    fn add_up(&self, sheet: &Sheet, term: &Term, largest: u16) -> u128 {
        let width = Self::WIDTH;
        let zero = S::u16s::splat(self.simd, 0);
        let even_tally = self.vectors_of(sheet, Colour::Even, term.place);
        let odd_tally = self.vectors_of(sheet, Colour::Odd, term.place);
        let [even_sets, odd_sets] = &term.cols;
        let mut square: CellSquare<S> = [zero; _];
        let mut total = 0;
        for even_strip in even_sets.start / width..even_sets.end.div_ceil(width) {
            let mut sum = ProductSum::new(self.simd, largest);
            for odd_strip in odd_sets.start / width..odd_sets.end.div_ceil(width) {
                for (vector, odd) in square[..width].iter_mut().zip(odd_strip * width..) {
                    *vector =
                        if odd_sets.contains(&odd) { odd_tally(odd, even_strip) } else { zero };
                }
                transpose(self.simd, &mut square);
                for (&theirs, even) in square[..width].iter().zip(even_strip * width..) {
                    if even_sets.contains(&even) {
                        sum.add(even_tally(even, odd_strip), theirs);
                    }
                }
            }
            total += sum.total();
        }
        total
    }

    /// The same a cell at a time, counting each saturated cell again.
    fn add_up_exactly(&mut self, sheet: &Sheet, odd_rows: Set, term: &Term) -> u128 {
        let rows = [sheet.pool[term.place].rows, odd_rows];
        let mut total = 0;
        for even in term.cols[Even].clone() {
            for odd in term.cols[Odd].clone() {
                let cell = [even, odd];
                let counts = Colour::BOTH.map(|colour| {
                    let [member, probe] = Parity::BOTH.map(|rows| cell[colour.across(rows)]);
                    let tally = self.vectors_of(sheet, colour, term.place);
                    tally(member, probe / Self::WIDTH)[probe % Self::WIDTH]
                });
                let exact = Colour::BOTH.map(|colour| match counts[colour] {
                    SATURATED if !counts.contains(&0) => self.recount(sheet, colour, rows, cell),
                    count => count.into(),
                });
                total += exact[Colour::Even] * exact[Colour::Odd];
            }
        }
        total
    }

    /// One cell of a tally, by testing every pair.
    fn recount(&mut self, sheet: &Sheet, colour: Colour, rows: [Set; 2], cell: [usize; 2]) -> u128 {
        let sets = Parity::BOTH.map(|parity| sheet.window[parity].start + cell[parity]);
        let window = sets.map(|set| set..set + 1);
        let [members, probes] = Parity::BOTH.map(|parity| {
            let (quarter, sets) = sheet.quarter(colour, parity, rows[parity], &window);
            self.joiner.lister.list(self.simd, &quarter, &sets).group(0).to_vec()
        });
        let partners = |member: &u64| probes.iter().filter(|&probe| member & probe == 0).count();
        members.iter().map(|member| partners(member) as u128).sum()
    }
}
