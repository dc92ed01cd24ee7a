//! Counts patches line for line, with no sharing of shapes. It serves every field and both plans.
//!
//! The placements on several sets of even rows go into one pool of members, which is kept while the
//! odd rows change. A larger pool makes blocks that are more alike, and each list of probes is made
//! once for all of it. The loop is here; the CPU or a card makes the tallies.

mod on_cpu;
mod tallier;

use std::collections::BTreeMap;

pub use on_cpu::CpuTallier;
pub use tallier::{Capacity, Pooled, Sheet, Tallier, Term};

use super::cost::Sizes;
use super::field::Field;
use super::parity::Colour;
use super::parity::Parity::{self, Even, Odd};
use super::sets::{Set, both_on_board};
use super::split::{Patch, Split, Window, around, overlap};
use super::spread::SpreadBound;
use crate::{Result, Work};

/// Remembers the pool in hand.
#[derive(Default)]
pub struct Direct {
    pool: Vec<Pooled>,
}

impl Direct {
    /// How many solutions each patch holds. None if they were too many for the tallier.
    pub fn count(
        &mut self,
        tallier: &mut impl Tallier,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Option<Vec<u128>>> {
        let Some(all) = Patch::around(patches) else { return Ok(Some(Vec::new())) };
        let bound = SpreadBound::new(field.n());
        let capacity = tallier.capacity(split);
        let even_rows = with_their_columns(split, patches);
        let pools = even_rows.len().div_ceil(capacity.row_sets);

        tallier.start(patches.len())?;
        for wanted in even_rows.chunks(even_rows.len().div_ceil(pools)) {
            if !wanted.iter().all(|entry| self.pool.contains(entry)) {
                self.pool = wanted.to_vec();
            }
            for window in windows(split, &self.pool, capacity) {
                let sheet = Sheet { field, split, pool: &self.pool, window };
                for odd_index in all.rows[Odd].clone() {
                    work.check()?;
                    let odd_rows = split.rows[Odd][odd_index];
                    let is_possible =
                        |rows: Set| bound.allows_both(both_on_board([rows, odd_rows]));
                    let entries = wanted.iter().filter(|entry| is_possible(entry.rows));
                    let terms: Vec<_> = entries
                        .flat_map(|entry| terms(&sheet, entry, odd_index, patches))
                        .collect();
                    if !terms.is_empty() {
                        tallier.add(&sheet, odd_rows, &terms, work)?;
                    }
                }
            }
        }
        tallier.finish()
    }
}

/// Each set of even rows that the patches have.
fn with_their_columns(split: &Split, patches: &[Patch]) -> Vec<Pooled> {
    let mut columns = BTreeMap::new();
    for patch in patches {
        for index in patch.rows[Even].clone() {
            let cols = columns.entry(index).or_insert_with(|| patch.cols.clone());
            *cols = around(cols, &patch.cols);
        }
    }
    let entry = |(index, cols)| Pooled { index, rows: split.rows[Even][index], cols };
    columns.into_iter().map(entry).collect()
}

/// Cuts a pool's columns into windows, so that no list is much longer than the capacity.
fn windows(split: &Split, pool: &[Pooled], capacity: Capacity) -> Vec<Window> {
    let all = pool.iter().fold(pool[0].cols.clone(), |all, entry| around(&all, &entry.cols));
    let [even, odd] = Parity::BOTH.map(|parity| {
        // These columns are one colour's members, and the other's probes.
        let colour = if parity == Even { Colour::Even } else { Colour::Odd };
        let per_set =
            Sizes::new(split, colour).members.max(Sizes::new(split, colour.other()).probes);
        let step = ((capacity.placements / per_set) as usize).clamp(1, capacity.column_sets);
        let end = all[parity].end;
        Vec::from_iter(all[parity].clone().step_by(step).map(|start| start..end.min(start + step)))
    });
    even.iter().flat_map(|even| odd.iter().map(|odd| [even.clone(), odd.clone()])).collect()
}

/// The cells of a sheet that belong to patches, for one set of even rows and one of odd rows.
fn terms(sheet: &Sheet, entry: &Pooled, odd_index: usize, patches: &[Patch]) -> Vec<Term> {
    let place = sheet.pool.iter().position(|pooled| pooled == entry).expect("it is in the pool");
    let mut terms = Vec::new();
    for (sum, patch) in patches.iter().enumerate() {
        let has_rows =
            patch.rows[Even].contains(&entry.index) && patch.rows[Odd].contains(&odd_index);
        if has_rows && let Some(cols) = overlap(&patch.cols, &sheet.window) {
            let cols = Parity::BOTH.map(|parity| {
                let origin = sheet.window[parity].start;
                cols[parity].start - origin..cols[parity].end - origin
            });
            terms.push(Term { place, cols, sum });
        }
    }
    terms
}
