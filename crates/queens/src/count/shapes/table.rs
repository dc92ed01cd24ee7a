//! One colour's count for each shape of its rows with each shape of its columns.
//!
//! Two rectangles of rows and two of columns make four pools. The table is the tallies of their
//! joins, one after another, just as the kernels leave them:
//!
//! ```text
//! for each rectangle of rows, each of its sets of probes, each rectangle of columns, each strip:
//!
//!     members' rows 0   │ a vector for each of the members' column sets │
//!     members' rows 1   │ …                                             │ ← a run
//! ```
//!
//! One shape of rows has a run in each strip. Laid end to end, they hold every shape of columns.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::axis::{Axis, AxisRule, HALVES, Rectangle, Role, Shape};
use crate::bits::vectorized;
use crate::count::cost::Sizes;
use crate::count::field::Field;
use crate::count::halves::Half;
use crate::count::join::Joiner;
use crate::count::parity::Colour;
use crate::count::parity::Parity::{self, Even, Odd};
use crate::count::pool::{Pool, PoolSpec};
use crate::count::sets::{LineMask, Set, is_palindrome, of_parity, on_board};
use crate::count::split::{Patch, Split, Window};
use crate::count::spread::SpreadBound;
use crate::count::tally::{Tally, clear};
use crate::{Result, Work};

/// A slide by one line changes the colour, so every shape has a copy on this one.
const JOINED: Colour = Colour::Even;

/// The lines that a colour has in a window, for its members and for its probes.
pub struct ColourLines {
    pub members: Vec<LineMask>,
    pub probes: Vec<LineMask>,
}

impl ColourLines {
    pub fn of_rows(split: &Split, colour: Colour, window: &Window) -> Self {
        let lines = |parity| Self::own(split, colour, parity, &split.rows, window);
        Self { members: lines(Even), probes: lines(Odd) }
    }

    pub fn of_cols(split: &Split, colour: Colour, window: &Window) -> Self {
        let lines = |rows| Self::own(split, colour, colour.across(rows), &split.cols, window);
        Self { members: lines(Even), probes: lines(Odd) }
    }

    fn own(
        split: &Split,
        colour: Colour,
        parity: Parity,
        lists: &[Vec<Set>; 2],
        window: &Window,
    ) -> Vec<LineMask> {
        let sets = &lists[parity][window[parity].clone()];
        sets.iter().map(|&set| on_board(split.own(colour, parity, set), parity)).collect()
    }
}

/// One strip of one rectangle of columns.
pub struct TableRun {
    /// Among all that a shape of rows has. There is one for each set of members.
    pub vectors: Range<usize>,
    /// The shape of columns in the first cell.
    pub first: Shape,
    /// How many cells of each vector are in use.
    pub probes: usize,
}

/// Where each shape of a patch lies in a colour's table.
pub struct TableLayout {
    colour: Colour,
    pub rows: Axis,
    pub cols: Axis,
    /// The cells in a vector.
    width: usize,
}

impl TableLayout {
    pub fn new(split: &Split, colour: Colour, patch: &Patch, width: usize) -> Self {
        let n = split.n();
        let axis = |judge, lines: ColourLines| {
            Axis::new(AxisRule { n, judge }, &lines.members, &lines.probes)
        };
        // Each set of the probes' rows needs a list of its own, so it pays most to halve those.
        // Halving the members' columns keeps the strips long, and the pools small.
        let rows = axis(Role::Probes, ColourLines::of_rows(split, colour, &patch.rows));
        let cols = axis(Role::Members, ColourLines::of_cols(split, colour, &patch.cols));
        Self { colour, rows, cols, width }
    }

    fn strips(&self, cols: &Rectangle) -> usize {
        cols.probes.len().div_ceil(self.width)
    }

    /// The runs that every shape of rows has.
    pub fn runs(&self) -> Vec<TableRun> {
        let mut runs = Vec::new();
        let mut start = 0;
        for (rectangle, cols) in self.cols.rectangles.iter().enumerate() {
            for probe in (0..cols.probes.len()).step_by(self.width) {
                runs.push(TableRun {
                    vectors: start..start + cols.members.len(),
                    first: Shape { rectangle, member: 0, probe },
                    probes: self.width.min(cols.probes.len() - probe),
                });
                start += cols.members.len();
            }
        }
        runs
    }

    /// The vectors that a shape of rows has, in all its runs.
    pub fn row_length(&self) -> usize {
        self.cols.rectangles.iter().map(|cols| cols.members.len() * self.strips(cols)).sum()
    }

    /// The vectors before a rectangle of rows.
    fn vectors_before(&self, rectangle: usize) -> usize {
        let earlier = self.rows.rectangles[..rectangle].iter();
        let shapes: usize = earlier.map(Rectangle::shapes).sum();
        shapes * self.row_length()
    }

    /// Where in the table a shape of rows has some of its vectors, which must be one whole run.
    pub fn run(&self, rows: Shape, run: &Range<usize>) -> Range<usize> {
        let members = self.rows.rectangles[rows.rectangle].members.len();
        let tallies =
            self.vectors_before(rows.rectangle) + rows.probe * members * self.row_length();
        let start = tallies + members * run.start + rows.member * run.len();
        start..start + run.len()
    }

    /// The shapes of columns in a row of their own. Those that a section needs lie together.
    pub fn cell(&self, Shape { rectangle, member, probe }: Shape) -> usize {
        let [member_step, probe_step] = self.steps(rectangle);
        rectangle * self.cols.rectangles[0].shapes() + member * member_step + probe * probe_step
    }

    /// How far apart neighbouring members are in that row, and neighbouring probes.
    pub fn steps(&self, rectangle: usize) -> [usize; 2] {
        let Rectangle { members, probes } = &self.cols.rectangles[rectangle];
        if self.colour == Colour::Even { [probes.len(), 1] } else { [1, members.len()] }
    }

    /// All that the pools depend on.
    fn members(&self) -> Vec<Vec<LineMask>> {
        let rectangles = self.rows.rectangles.iter().chain(&self.cols.rectangles);
        rectangles.map(|rectangle| rectangle.members.clone()).collect()
    }
}

/// For one rectangle of rows, the pool of each rectangle of columns that has any shapes.
type Pools<S> = [Option<Pool<S>>; 2];

pub struct ShapeTable<S: Simd> {
    pub vectors: Vec<S::u16s>,
    /// By the rectangle of rows. Each pool is made when it is first needed.
    pools: [Pools<S>; 2],
    pooled: Vec<Vec<LineMask>>,
}

impl<S: Simd> ShapeTable<S> {
    pub fn new() -> Self {
        Self { vectors: Vec::new(), pools: Default::default(), pooled: Vec::new() }
    }

    pub fn fill(
        &mut self,
        joiner: &mut Joiner<S>,
        field: &Field,
        split: &Split,
        layout: &TableLayout,
        work: &Work,
    ) -> Result<()> {
        let members = layout.members();
        if self.pooled != members {
            self.pools = Default::default();
            self.pooled = members;
        }
        let zero = S::u16s::splat(joiner.simd, 0);
        let bound = SpreadBound::new(field.n());
        let len = layout.vectors_before(layout.rows.rectangles.len());
        if self.vectors.len() < len {
            // The old table goes first, so that the two are never held together.
            self.vectors = Vec::new();
            self.vectors.resize(len, zero);
        }
        let mut rest = &mut self.vectors[..len];

        let rectangles = layout.rows.rectangles.iter().zip(HALVES);
        for ((rows, half), pools) in rectangles.zip(&mut self.pools) {
            for &probe_rows in &rows.probes {
                let (tallies, later) = rest.split_at_mut(rows.members.len() * layout.row_length());
                rest = later;
                if rows.members.iter().any(|lines| bound.allows(lines | probe_rows)) {
                    let mut filler = TableFiller { joiner, field, layout, rows, work };
                    filler.make_pools(split, pools)?;
                    filler.join(pools, probe_rows, half, tallies)?;
                } else {
                    clear(joiner.simd, tallies);
                }
            }
        }
        vectorized!(joiner.simd, self.add_twin_rows(joiner.simd, layout));
        Ok(())
    }

    /// Gives each of two twins the count of both, wherever their probes were halved.
    #[inline(always)]
    fn add_twin_rows(&mut self, simd: S, layout: &TableLayout) {
        let twins = layout.rows.twins();
        for run in layout.runs() {
            let probes = &layout.cols.rectangles[run.first.rectangle].probes[run.first.probe..];
            let is_halved = |cell| probes.get(cell).is_some_and(|&lines| !is_palindrome(lines));
            let halved = S::u16s::from_fn(simd, |cell| if is_halved(cell) { u16::MAX } else { 0 });
            for &[one, other] in &twins {
                for (one, other) in
                    layout.run(one, &run.vectors).zip(layout.run(other, &run.vectors))
                {
                    let sums = self.vectors[one].saturating_add(self.vectors[other] & halved);
                    self.vectors[one] = sums;
                    self.vectors[other] = sums;
                }
            }
        }
    }
}

/// Makes the tallies of one rectangle of rows.
struct TableFiller<'a, S: Simd> {
    joiner: &'a mut Joiner<S>,
    field: &'a Field,
    layout: &'a TableLayout,
    rows: &'a Rectangle,
    work: &'a Work,
}

impl<S: Simd> TableFiller<'_, S> {
    fn make_pools(&mut self, split: &Split, pools: &mut Pools<S>) -> Result<()> {
        let sizes = Sizes::new(split, self.layout.colour);
        let rectangles = self.layout.cols.rectangles.iter().zip(HALVES);
        for ((cols, half), pool) in rectangles.zip(pools) {
            if pool.is_none() && cols.shapes() > 0 {
                let spec = self.spec(cols, half, sizes);
                let Joiner { simd, lister, .. } = self.joiner;
                *pool = Some(Pool::new(*simd, lister, self.field, &spec, self.work)?);
            }
        }
        Ok(())
    }

    fn spec(&self, cols: &Rectangle, half: Half, sizes: Sizes) -> PoolSpec {
        let sets = as_sets(&cols.members, Even);
        let quarter = |rows: LineMask| self.field.quarter(JOINED, Even, of_parity(rows, Even));
        let lists = self.rows.members.iter().map(|&rows| (quarter(rows), sets.clone())).collect();
        let probe_sets = cols.probes.len();
        PoolSpec { colour: JOINED, lists, height: sets.len(), half: Some(half), sizes, probe_sets }
    }

    fn groups(&self, cols: &Rectangle) -> usize {
        self.rows.members.len() * cols.members.len()
    }

    /// Tallies one set of the probes' rows, for each rectangle of columns in turn.
    fn join(
        &mut self,
        pools: &Pools<S>,
        probe_rows: LineMask,
        half: Half,
        mut vectors: &mut [S::u16s],
    ) -> Result<()> {
        let quarter = self.field.quarter(JOINED, Odd, of_parity(probe_rows, Odd));
        // Probes that a member leads may stand anywhere. Those that lead touch the far edge, and so
        // are the last of these. One list serves both.
        let all_probes = &self.layout.cols.rectangles[Role::Members as usize].probes;
        let Joiner { simd, lister, .. } = self.joiner;
        let sets = as_sets(all_probes, Odd);
        lister.list(*simd, &quarter, &sets);
        if is_palindrome(probe_rows) {
            let rows = quarter.rows.len();
            lister.retain(&quarter, &sets, |set, code| half.has_probe(rows, set, code));
        }
        for (cols, pool) in self.layout.cols.rectangles.iter().zip(pools) {
            let Some(pool) = pool else { continue };
            let groups = self.groups(cols);
            let (these, later) = vectors.split_at_mut(groups * self.layout.strips(cols));
            let sets = all_probes.len() - cols.probes.len()..all_probes.len();
            self.joiner.join(pool, &quarter, sets, Tally::new(these, groups), self.work)?;
            vectors = later;
        }
        Ok(())
    }
}

fn as_sets(lines: &[LineMask], parity: Parity) -> Vec<Set> {
    lines.iter().map(|&lines| of_parity(lines, parity)).collect()
}
