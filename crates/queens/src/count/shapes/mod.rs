//! Counts patches of an empty board, with an even side, by joining each shape once.
//!
//! Queens do not know where the edges are. A colour's count stays the same if its rows slide up or
//! down together, or its columns sideways, or either are mirrored. So it is made once for each
//! shape, and looked up for each copy.
//!
//! In every split that comes here, the even colour has at least half of the queens.

mod axis;
mod combine;
mod links;
mod table;
mod transpose;
mod windows;

use fearless_simd::prelude::*;

use super::field::Field;
use super::join::Joiner;
use super::parity::Colour;
use super::parity::Parity::{Even, Odd};
use super::sets::both_on_board;
use super::split::{Patch, Split, overlap};
use super::spread::SpreadBound;
use super::tuning::MemoryBudget;
use crate::{Result, Work};
use combine::Combiner;
use links::Links;
use table::{ShapeTable, TableLayout};
use transpose::Table;

pub struct ShapeCounter<S: Simd> {
    budget: MemoryBudget,
    joiner: Joiner<S>,
    /// For each colour.
    tables: [ShapeTable<S>; 2],
    combiner: Combiner<S>,
    /// Those of the last batch's windows, and the even colour's queens in its split.
    links: Vec<Links>,
    linked: [usize; 2],
}

impl<S: Simd> ShapeCounter<S> {
    pub fn new(simd: S, budget: MemoryBudget) -> Self {
        Self {
            budget,
            joiner: Joiner::new(simd),
            tables: [ShapeTable::new(), ShapeTable::new()],
            combiner: Combiner::new(simd),
            links: Vec::new(),
            linked: [0; 2],
        }
    }

    /// How many solutions each patch holds. None if a cell saturated.
    pub fn count(
        &mut self,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Option<Vec<u128>>> {
        let mut totals = vec![0; patches.len()];
        let Some(batch) = Patch::around(patches).filter(|it| may_have_solutions(split, it)) else {
            return Ok(Some(totals));
        };
        let windows = windows::windows(split, &batch, self.budget);
        let queens = split.queens(Colour::Even);
        self.links.retain(|links| self.linked == queens && windows.contains(&links.window));
        self.linked = queens;

        for cols in windows {
            let mut pieces = Vec::new();
            for (index, patch) in patches.iter().enumerate() {
                let piece = |cols| (index, Patch { rows: patch.rows.clone(), cols });
                pieces.extend(overlap(&patch.cols, &cols).map(piece));
            }
            let window = Patch { rows: batch.rows.clone(), cols };
            if !pieces.is_empty()
                && !self.add_window(field, split, &window, pieces, &mut totals, work)?
            {
                return Ok(None);
            }
        }
        Ok(Some(totals))
    }

    /// Adds each piece of a window to the total with its index. False if a cell saturated.
    fn add_window(
        &mut self,
        field: &Field,
        split: &Split,
        window: &Patch,
        mut pieces: Vec<(usize, Patch)>,
        totals: &mut [u128],
        work: &Work,
    ) -> Result<bool> {
        let layouts = Colour::BOTH.map(|it| TableLayout::new(split, it, window, S::u16s::LEN));
        // Balanced colours have the same classes, so here they have the same shapes.
        let is_one_table = split.is_balanced() && window.cols[Even] == window.cols[Odd];
        let owner = |colour| if is_one_table { Colour::Even } else { colour };
        for colour in Colour::BOTH.into_iter().filter(|&colour| owner(colour) == colour) {
            self.tables[colour].fill(&mut self.joiner, field, split, &layouts[colour], work)?;
        }
        let tables = Colour::BOTH.map(|colour| Table {
            layout: &layouts[colour],
            vectors: &self.tables[owner(colour)].vectors,
        });

        let known = self.links.iter().position(|links| links.window == window.cols);
        let place = known.unwrap_or_else(|| {
            self.links.push(Links::new(split, &window.cols, layouts.each_ref()));
            self.links.len() - 1
        });
        pieces.sort_by_key(|(_, piece)| piece.rows.each_ref().map(|sets| sets.start));
        for alike in pieces.chunk_by(|(_, one), (_, other)| one.rows == other.rows) {
            work.check()?;
            let patches: Vec<_> = alike.iter().map(|(_, piece)| piece).collect();
            let Some(sums) = self.combiner.combine(split, &tables, &self.links[place], &patches)
            else {
                return Ok(false);
            };
            for (&(index, _), sum) in alike.iter().zip(sums) {
                totals[index] += sum;
            }
        }
        Ok(true)
    }
}

fn may_have_solutions(split: &Split, batch: &Patch) -> bool {
    let bound = SpreadBound::new(split.n());
    let odd_rows = &split.rows[Odd][batch.rows[Odd].clone()];
    let has_partner =
        |&even: &u32| odd_rows.iter().any(|&odd| bound.allows_both(both_on_board([even, odd])));
    split.rows[Even][batch.rows[Even].clone()].iter().any(has_partner)
}
