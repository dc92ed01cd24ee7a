//! Turns a few rows of a table on their side, so that each is one lane of every vector.
//!
//! ```text
//!           shapes of columns →                    lanes →
//! lane 0    a0 a1 a2 a3 …            shape 0       a0 b0 c0
//! lane 1    b0 b1 b2 b3 …      ⇒     shape 1       a1 b1 c1
//! lane 2    c0 c1 c2 c3 …            …
//! ```
//!
//! It goes a run at a time. One vector of the run from each lane makes a square to transpose.

use fearless_simd::prelude::*;

use super::axis::{Rectangle, Shape};
use super::table::{TableLayout, TableRun};
use crate::bits::vectorized;
use crate::count::squares::{CellSquare, transpose};

/// A colour's table, once it is filled.
pub struct Table<'a, S: Simd> {
    pub layout: &'a TableLayout,
    pub vectors: &'a [S::u16s],
}

/// The spare vector keeps a column of squares from crowding into a few sets of the cache.
pub struct PaddedSquare<S: Simd> {
    square: CellSquare<S>,
    _spare: S::u16s,
}

impl<S: Simd> Table<'_, S> {
    /// Gives `by_shape` a vector for each shape of columns, whose lane `i` is the sum of the rows
    /// in `lanes[i]`. `squares` is scratch memory. Returns the largest sum.
    pub fn transpose(
        &self,
        simd: S,
        lanes: &[Vec<Shape>],
        squares: &mut Vec<PaddedSquare<S>>,
        by_shape: &mut Vec<S::u16s>,
    ) -> u16 {
        let zero = S::u16s::splat(simd, 0);
        let shapes = self.layout.cols.rectangles.iter().map(Rectangle::shapes).sum();
        by_shape.resize(by_shape.len().max(shapes), zero);
        let mut largest = 0;
        for run in self.layout.runs() {
            let blank = || PaddedSquare { square: [zero; _], _spare: zero };
            squares.resize_with(squares.len().max(run.vectors.len()), blank);
            let squares = &mut squares[..run.vectors.len()];
            largest = largest.max(vectorized!(simd, self.gather(simd, &run, lanes, squares)));
            vectorized!(simd, self.scatter(simd, &run, squares, by_shape));
        }
        largest
    }

    /// Fills the squares from one run, a lane at a time. Returns the largest cell.
    #[inline(always)]
    fn gather(
        &self,
        simd: S,
        run: &TableRun,
        lanes: &[Vec<Shape>],
        squares: &mut [PaddedSquare<S>],
    ) -> u16 {
        let zero = S::u16s::splat(simd, 0);
        let mut largest = zero;
        for (lane, rows) in lanes.iter().enumerate() {
            for (index, &row) in rows.iter().enumerate() {
                let vectors = &self.vectors[self.layout.run(row, &run.vectors)];
                for (PaddedSquare { square, .. }, &vector) in squares.iter_mut().zip(vectors) {
                    // The first row overwrites, which saves a pass to clear the lane.
                    square[lane] =
                        if index == 0 { vector } else { square[lane].saturating_add(vector) };
                    largest = largest.max(square[lane]);
                }
            }
        }
        for unused in lanes.len()..S::u16s::LEN {
            squares.iter_mut().for_each(|padded| padded.square[unused] = zero);
        }
        largest.reduce_max()
    }

    /// Transposes each square, and puts its vectors at their shapes of columns.
    #[inline(always)]
    fn scatter(
        &self,
        simd: S,
        run: &TableRun,
        squares: &mut [PaddedSquare<S>],
        by_shape: &mut [S::u16s],
    ) {
        let [member_step, probe_step] = self.layout.steps(run.first.rectangle);
        let by_shape = &mut by_shape[self.layout.cell(run.first)..];
        for (member, PaddedSquare { square, .. }) in squares.iter_mut().enumerate() {
            transpose(simd, square);
            for (probe, &vector) in square[..run.probes].iter().enumerate() {
                by_shape[member * member_step + probe * probe_step] = vector;
            }
        }
    }
}
