//! The colour split in its plainest form: scalar search, a queen at a time. The kernels are held
//! against it.
//!
//! It shares only the plan with them: no lists, no diagonal masks, no shapes, no bound.

use std::collections::{BTreeSet, HashMap};

use super::counter::Counter;
use super::field::Field;
use super::parity::Colour;
use super::parity::Parity::{self, Even, Odd};
use super::sets::{Set, both_on_board};
use super::split::{Patch, Split, Window};
use crate::bits::ones;
use crate::work::StepCounter;
use crate::{Result, Work};

pub struct Reference;

impl Counter for Reference {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Vec<u128>> {
        let Some(all) = Patch::around(patches) else { return Ok(Vec::new()) };
        let searches = Colour::BOTH.map(|colour| OneColour::new(field, split, colour, &all.cols));
        let mut totals = vec![0; patches.len()];
        for rows in BTreeSet::from_iter(patches.iter().flat_map(|patch| pairs(&patch.rows))) {
            let crowded = searches[split.crowded()].ways(rows, work)?;
            if crowded.is_empty() {
                continue;
            }
            let light = searches[split.crowded().other()].ways(rows, work)?;
            for (patch, total) in patches.iter().zip(&mut totals) {
                if !Parity::BOTH.iter().all(|&parity| patch.rows[parity].contains(&rows[parity])) {
                    continue;
                }
                for cols in pairs(&patch.cols) {
                    let cols = Parity::BOTH.map(|parity| split.cols[parity][cols[parity]]);
                    if let Some((&one, &other)) = crowded.get(&cols).zip(light.get(&cols)) {
                        *total += u128::from(one) * u128::from(other);
                    }
                }
            }
        }
        Ok(totals)
    }
}

fn pairs([even, odd]: &Window) -> impl Iterator<Item = [usize; 2]> {
    even.clone().flat_map(|even| odd.clone().map(move |odd| [even, odd]))
}

/// How many placements there are, by the even colour's columns.
type WaysByColumns = HashMap<[Set; 2], u64>;

/// The search for one colour's queens.
struct OneColour<'a> {
    field: &'a Field,
    split: &'a Split,
    colour: Colour,
    /// For each parity, whether a set of columns is part of one that is wanted.
    is_useful: [Vec<bool>; 2],
    /// The rows with the fewer column sets are filled first, so that the search stays narrow.
    first_rows: Parity,
}

/// What the queens so far have taken.
#[derive(Clone, Copy, Default)]
struct Taken {
    cols: [Set; 2],
    sums: u64,
    differences: u64,
}

impl<'a> OneColour<'a> {
    fn new(field: &'a Field, split: &'a Split, colour: Colour, window: &Window) -> Self {
        let is_useful = Parity::BOTH.map(|parity| {
            let mut is_useful = vec![false; 1 << split.halves[parity]];
            for set in split.own_cols(colour, colour.across(parity), window) {
                is_useful[set as usize] = true;
            }
            for set in (0..is_useful.len()).rev() {
                for column in ones(set as u64) {
                    is_useful[set ^ 1 << column] |= is_useful[set];
                }
            }
            is_useful
        });
        let narrower = if window[Even].len() <= window[Odd].len() { Even } else { Odd };
        Self { field, split, colour, is_useful, first_rows: colour.across(narrower) }
    }

    /// `rows` are places in the split's lists.
    fn ways(&self, rows: [usize; 2], work: &Work) -> Result<WaysByColumns> {
        let own =
            |parity| self.split.own(self.colour, parity, self.split.rows[parity][rows[parity]]);
        let mut rows: Vec<_> = ones(both_on_board(Parity::BOTH.map(own)).into()).collect();
        rows.sort_by_key(|&row| Parity::of(row) != self.first_rows);
        let mut ways = HashMap::new();
        self.place(&rows, Taken::default(), &mut ways, &mut StepCounter::new(work))?;
        Ok(ways)
    }

    fn place(
        &self,
        rows: &[usize],
        taken: Taken,
        ways: &mut WaysByColumns,
        counter: &mut StepCounter,
    ) -> Result<()> {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        counter.step()?;
        let Some((&row, rest)) = rows.split_first() else {
            let cols = Parity::BOTH.map(|it| self.split.own(self.colour, it, taken.cols[it]));
            *ways.entry(cols).or_default() += 1;
            return Ok(());
        };
        let parity = self.colour.across(Parity::of(row));
        let squares = self.field.free[row] & EVEN_COLUMNS << parity.line(0);
        let attacked = taken.sums >> row | taken.differences >> (31 - row);
        for col in ones(squares & !attacked) {
            let mut next = taken;
            next.cols[parity] |= 1 << (col / 2);
            next.sums |= 1 << (col + row);
            next.differences |= 1 << (col + 31 - row);
            if next.cols != taken.cols && self.is_useful[parity][next.cols[parity] as usize] {
                self.place(rest, next, ways, counter)?;
            }
        }
        Ok(())
    }
}
