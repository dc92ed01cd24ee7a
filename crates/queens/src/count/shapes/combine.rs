//! Multiplies the two colours' tables, over the real rows and columns. In effect:
//!
//! ```text
//! for rows in every real choice of rows:
//!     for cols in every real choice of columns:
//!         total += crowded[shape(rows)][shape(cols)] * light[shape(rows)][shape(cols)]
//! ```
//!
//! Two things make that fast.
//!
//! - a·x + b·x = (a + b)·x. So the choices of rows that have one light shape form a group, whose
//!   crowded rows are added up first and multiplied once.
//! - Each group gets one lane of a vector. The lanes cannot run along the columns instead, because
//!   the two tables hold the columns' shapes in different orders.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::axis::Shape;
use super::links::Links;
use super::table::ColourLines;
use super::transpose::{PaddedSquare, Table};
use crate::bits::vectorized;
use crate::count::parity::Colour;
use crate::count::parity::Parity::{Even, Odd};
use crate::count::products::ProductSum;
use crate::count::sets::{LineMask, bracelet};
use crate::count::split::{Patch, Split, Window};
use crate::count::tally::is_saturated;

/// The colour with at least half of the queens, and the other.
const CROWDED: Colour = Colour::Even;
const LIGHT: Colour = Colour::Odd;

/// A real choice of rows, as each colour sees it.
struct RowChoice {
    shapes: [Shape; 2],
    /// Choices with one shape have one class too.
    classes: [LineMask; 2],
}

/// It keeps its memory from one call to the next.
pub struct Combiner<S: Simd> {
    simd: S,
    /// For each colour, a vector for each shape of columns, with a lane for each group in hand.
    by_shape: [Vec<S::u16s>; 2],
    /// The largest cell in those.
    largest: u16,
    squares: Vec<PaddedSquare<S>>,
}

impl<S: Simd> Combiner<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, by_shape: [Vec::new(), Vec::new()], largest: 0, squares: Vec::new() }
    }

    /// The solutions in each of some patches that have the same rows. None if a cell saturated.
    pub fn combine(
        &mut self,
        split: &Split,
        tables: &[Table<S>; 2],
        links: &Links,
        patches: &[&Patch],
    ) -> Option<Vec<u128>> {
        let mut single = row_choices(split, tables, &patches[0].rows);
        let mut paired = Vec::new();
        // Where the window is its own mirror image, a choice can stand for its complement too, with
        // the even and the odd columns swapped. That halves the reading of the table.
        if split.is_balanced() && links.window[Even] == links.window[Odd] {
            paired.extend(single.extract_if(.., |it| it.classes[CROWDED] < it.classes[LIGHT]));
            single.retain(|it| it.classes[CROWDED] == it.classes[LIGHT]);
        }

        let mut totals = vec![0; patches.len()];
        for (choices, are_paired) in [(paired, true), (single, false)] {
            let groups =
                Vec::from_iter(choices.chunk_by(|a, b| a.shapes[LIGHT] == b.shapes[LIGHT]));
            for in_hand in groups.chunks(S::u16s::LEN) {
                self.load(tables, links, in_hand);
                if is_saturated(self.largest) {
                    return None;
                }
                for (Patch { cols: [even, odd], .. }, total) in patches.iter().zip(&mut totals) {
                    *total += self.multiply(links, even, odd);
                    if are_paired {
                        *total += self.multiply(links, odd, even);
                    }
                }
            }
        }
        Some(totals)
    }

    /// Gives each group a lane.
    fn load(&mut self, tables: &[Table<S>; 2], links: &Links, groups: &[&[RowChoice]]) {
        self.largest = 0;
        for colour in [LIGHT, CROWDED] {
            let rows_of = |group: &&[RowChoice]| {
                let addends = if colour == LIGHT { &group[..1] } else { group };
                addends.iter().map(|choice| choice.shapes[colour]).collect()
            };
            let lanes: Vec<_> = groups.iter().map(rows_of).collect();
            let by_shape = &mut self.by_shape[colour];
            let of_rows = tables[colour].transpose(self.simd, &lanes, &mut self.squares, by_shape);
            let of_twins = vectorized!(self.simd, self.add_twins(colour, &links.twins[colour]));
            self.largest = self.largest.max(of_rows).max(of_twins);
        }
    }

    /// Gives each of two twins the count of both, and returns the largest of those.
    #[inline(always)]
    fn add_twins(&mut self, colour: Colour, twins: &[[usize; 2]]) -> u16 {
        let by_shape = &mut self.by_shape[colour];
        let mut largest = S::u16s::splat(self.simd, 0);
        for &[one, other] in twins {
            let sums = by_shape[one].saturating_add(by_shape[other]);
            by_shape[one] = sums;
            by_shape[other] = sums;
            largest = largest.max(sums);
        }
        largest.reduce_max()
    }

    /// The sum over all lanes, and over the real choices of columns that these sets make.
    fn multiply(&self, links: &Links, even_sets: &Range<usize>, odd_sets: &Range<usize>) -> u128 {
        let [crowded, light] = self.by_shape.each_ref().map(Vec::as_slice);
        let mut total = 0;
        vectorized!(self.simd, {
            for even in even_sets.clone() {
                // A `ProductSum` holds 2¹⁵ products, and no list has so many sets.
                let mut sum = ProductSum::new(self.simd, self.largest);
                for &[one, other] in links.row(even, odd_sets) {
                    sum.add(crowded[one as usize], light[other as usize]);
                }
                total += sum.total();
            }
        });
        total
    }
}

/// Each group comes together, and near the rest of its class, whose crowded rows are then still in
/// the cache.
fn row_choices<S: Simd>(split: &Split, tables: &[Table<S>; 2], rows: &Window) -> Vec<RowChoice> {
    let lines = Colour::BOTH.map(|colour| ColourLines::of_rows(split, colour, rows));
    let mut choices = Vec::new();
    for even in 0..rows[Even].len() {
        for odd in 0..rows[Odd].len() {
            let members = |colour: Colour| lines[colour].members[even];
            let probes = |colour: Colour| lines[colour].probes[odd];
            let shape = |it: Colour| tables[it].layout.rows.shape(members(it), probes(it));
            let class = |it: Colour| bracelet(members(it) | probes(it), split.n());
            choices.push(RowChoice {
                shapes: Colour::BOTH.map(shape),
                classes: Colour::BOTH.map(class),
            });
        }
    }
    choices.sort_unstable_by_key(|choice| (choice.classes[CROWDED], choice.shapes[LIGHT]));
    choices
}
