//! Multiplies the two colours' tables, over the real rows and columns.
//!
//! Each real choice of rows has a shape in each colour, and so has each choice of columns. The
//! columns' shapes lie in different orders in the two tables, so the vectors must run the other
//! way, across the rows:
//!
//! 1. Take a few shapes of the light colour's rows, one for each element of a vector.
//! 2. For each, add up the crowded colour's rows that go with it. Products distribute, so from
//!    here on a shape costs the same however many copies it has.
//! 3. Transpose both, which gives a vector for each shape of columns.
//! 4. For each real choice of columns, multiply its two vectors.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::axis::{Rectangle, Shape};
use super::table::{ColourLines, TableLayout, TableRun};
use crate::count::parity::Colour;
use crate::count::parity::Parity::{Even, Odd};
use crate::count::products::{MAX_WIDTH, ProductSum, VectorSquare, transpose};
use crate::count::sets::{LineMask, bracelet};
use crate::count::split::{Patch, Split, Window};
use crate::count::tally::SATURATED;

const CROWDED: Colour = Colour::Even;
const LIGHT: Colour = Colour::Odd;

/// A colour's table, once it is filled.
pub struct Filled<'a, S: Simd> {
    pub layout: &'a TableLayout,
    pub vectors: &'a [S::u16s],
}

/// For each real choice of columns in a window, its cell in each colour's table.
pub struct Links {
    pub window: Window,
    cells: Vec<[u32; 2]>,
}

impl Links {
    pub fn new(split: &Split, window: &Window, layouts: [&TableLayout; 2]) -> Self {
        let lines = Colour::BOTH.map(|colour| ColourLines::of_cols(split, colour, window));
        let mut cells = Vec::with_capacity(window[Even].len() * window[Odd].len());
        for even in 0..window[Even].len() {
            for odd in 0..window[Odd].len() {
                cells.push(Colour::BOTH.map(|colour| {
                    let members = lines[colour].members[[even, odd][colour.across(Even)]];
                    let probes = lines[colour].probes[[even, odd][colour.across(Odd)]];
                    layouts[colour].cell(layouts[colour].cols.shape(members, probes)) as u32
                }));
            }
        }
        Self { window: window.clone(), cells }
    }

    /// Those of one even column set.
    #[inline(always)]
    fn row(&self, even: usize, odd: &Range<usize>) -> &[[u32; 2]] {
        let [even_sets, odd_sets] = &self.window;
        let start = (even - even_sets.start) * odd_sets.len() + odd.start - odd_sets.start;
        &self.cells[start..start + odd.len()]
    }
}

/// The scratch memory of combining.
pub struct Combiner<S: Simd> {
    simd: S,
    /// For each colour, a vector for each cell of a row of its table.
    turned: [Vec<S::u16s>; 2],
    /// One for each vector of a run.
    squares: Vec<Padded<S>>,
}

impl<S: Simd> Combiner<S> {
    const WIDTH: usize = S::u16s::LEN;

    pub fn new(simd: S) -> Self {
        Self { simd, turned: [Vec::new(), Vec::new()], squares: Vec::new() }
    }

    /// The solutions in each of some patches that have the same rows. None if a cell saturated.
    pub fn combine(
        &mut self,
        split: &Split,
        tables: &[Filled<S>; 2],
        links: &Links,
        patches: &[&Patch],
    ) -> Option<Vec<u128>> {
        let mut totals = vec![0; patches.len()];
        let mut copies = copies_of_rows(split, tables, &patches[0].rows);
        // Where the window is its own mirror image, some rows can stand for their complements too,
        // if the two sides of the columns are swapped. That halves the reading of the table.
        if split.is_balanced() && links.window[Even] == links.window[Odd] {
            let stand_ins =
                Vec::from_iter(copies.extract_if(.., |copy| copy.family < copy.opposite));
            copies.retain(|copy| copy.family == copy.opposite);
            self.add(tables, &stand_ins, &mut |combiner| {
                for (Patch { cols: [even, odd], .. }, total) in patches.iter().zip(&mut totals) {
                    *total +=
                        combiner.multiply(links, even, odd) + combiner.multiply(links, odd, even);
                }
            })?;
        }
        self.add(tables, &copies, &mut |combiner| {
            for (Patch { cols: [even, odd], .. }, total) in patches.iter().zip(&mut totals) {
                *total += combiner.multiply(links, even, odd);
            }
        })?;
        Some(totals)
    }

    /// Turns the rows, a vector's worth at a time, and calls `multiply` after each.
    fn add(
        &mut self,
        tables: &[Filled<S>; 2],
        copies: &[RowCopy],
        multiply: &mut dyn FnMut(&Self),
    ) -> Option<()> {
        let by_light_shape: Vec<_> =
            copies.chunk_by(|a, b| a.shapes[LIGHT] == b.shapes[LIGHT]).collect();
        for batch in by_light_shape.chunks(Self::WIDTH) {
            let light_rows = batch.iter().map(|copies| vec![copies[0].shapes[LIGHT]]);
            let crowded_rows =
                batch.iter().map(|it| it.iter().map(|it| it.shapes[CROWDED]).collect());
            self.turn(LIGHT, &tables[LIGHT], light_rows.collect())?;
            self.turn(CROWDED, &tables[CROWDED], crowded_rows.collect())?;
            multiply(self);
        }
        Some(())
    }

    /// Element `i` of the turned vectors becomes the sum of `rows[i]`. None if that saturates.
    fn turn(&mut self, colour: Colour, table: &Filled<S>, rows: Vec<Vec<Shape>>) -> Option<()> {
        let simd = self.simd;
        let zero = S::u16s::splat(simd, 0);
        let turned = &mut self.turned[colour];
        let cells = table.layout.cols.rectangles.iter().map(Rectangle::shapes).sum();
        turned.resize(turned.len().max(cells), zero);
        for run in table.layout.runs() {
            let len = run.vectors.len();
            let blank = || Padded { square: [zero; MAX_WIDTH], _spare: zero };
            self.squares.resize_with(self.squares.len().max(len), blank);
            let squares = &mut self.squares[..len];
            let largest = simd.vectorize(
                #[inline(always)]
                || add_rows(simd, table, &run, &rows, squares),
            );
            (largest < SATURATED).then_some(())?;
            simd.vectorize(
                #[inline(always)]
                || spread_out(simd, table.layout, &run, squares, turned),
            );
        }
        Some(())
    }

    fn multiply(&self, links: &Links, even_sets: &Range<usize>, odd_sets: &Range<usize>) -> u128 {
        let [even_colour, odd_colour] = self.turned.each_ref().map(Vec::as_slice);
        let mut total = 0;
        self.simd.vectorize(
            #[inline(always)]
            || {
                for even in even_sets.clone() {
                    // No list has 2¹⁵ sets.
                    let mut sum = ProductSum::new(self.simd);
                    for &[one, other] in links.row(even, odd_sets) {
                        sum.add(even_colour[one as usize], odd_colour[other as usize]);
                    }
                    total += sum.total();
                }
            },
        );
        total
    }
}

/// The spare vector keeps a column of squares from crowding into a few sets of the cache.
struct Padded<S: Simd> {
    square: VectorSquare<S>,
    _spare: S::u16s,
}

/// Vector `i` of the squares becomes a run of the sum of `rows[i]`. Returns the largest cell.
#[inline(always)]
fn add_rows<S: Simd>(
    simd: S,
    table: &Filled<S>,
    run: &TableRun,
    rows: &[Vec<Shape>],
    squares: &mut [Padded<S>],
) -> u16 {
    let zero = S::u16s::splat(simd, 0);
    let mut largest = zero;
    for element in 0..S::u16s::LEN {
        let Some(addends) = rows.get(element) else {
            squares.iter_mut().for_each(|padded| padded.square[element] = zero);
            continue;
        };
        for (index, &shape) in addends.iter().enumerate() {
            let addend = &table.vectors[table.layout.run(shape, &run.vectors)];
            for (Padded { square, .. }, &vector) in squares.iter_mut().zip(addend) {
                square[element] =
                    if index == 0 { vector } else { square[element].saturating_add(vector) };
                largest = largest.max(square[element]);
            }
        }
    }
    largest.reduce_max()
}

/// Transposes a run's squares, and puts each vector at its shape of columns.
#[inline(always)]
fn spread_out<S: Simd>(
    simd: S,
    layout: &TableLayout,
    run: &TableRun,
    squares: &[Padded<S>],
    turned: &mut [S::u16s],
) {
    let [member_step, probe_step] = layout.steps(run.first.rectangle);
    let turned = &mut turned[layout.cell(run.first)..];
    let mut by_probe = [S::u16s::splat(simd, 0); MAX_WIDTH];
    for (member, Padded { square, .. }) in squares.iter().enumerate() {
        transpose(simd, square, &mut by_probe);
        for (probe, &vector) in by_probe[..run.probes].iter().enumerate() {
            turned[member * member_step + probe * probe_step] = vector;
        }
    }
}

/// A real choice of rows.
struct RowCopy {
    /// In each colour.
    shapes: [Shape; 2],
    /// The bracelet of the even colour's rows. Choices that share a shape share this.
    family: LineMask,
    /// The same for the odd colour.
    opposite: LineMask,
}

/// Those with the same light shape come together, and near the rest of their family, whose crowded
/// shapes are then still in the cache.
fn copies_of_rows<S: Simd>(split: &Split, tables: &[Filled<S>; 2], rows: &Window) -> Vec<RowCopy> {
    let lines = Colour::BOTH.map(|colour| ColourLines::of_rows(split, colour, rows));
    let mut copies = Vec::new();
    for even in 0..rows[Even].len() {
        for odd in 0..rows[Odd].len() {
            let own = lines.each_ref().map(|lines| (lines.members[even], lines.probes[odd]));
            let shapes = Colour::BOTH.map(|it| tables[it].layout.rows.shape(own[it].0, own[it].1));
            let [family, opposite] =
                own.map(|(members, probes)| bracelet(members | probes, split.n()));
            copies.push(RowCopy { shapes, family, opposite });
        }
    }
    copies.sort_unstable_by_key(|copy| (copy.family, copy.shapes[LIGHT]));
    copies
}
