//! Cuts a batch's columns into windows whose tables and pools fit in memory.

use std::ops::Range;

use crate::count::cost::{self, Sizes};
use crate::count::parity::Colour;
use crate::count::parity::Parity::{Even, Odd};
use crate::count::split::{Patch, Split, Window, pairs_in};
use crate::count::tuning::MemoryBudget;

/// Each is of whole classes, since the copies of a shape are spread over its class. The even
/// columns change least often, because the crowded colour's pools are made on them.
pub fn windows(split: &Split, batch: &Patch, budget: MemoryBudget) -> Vec<Window> {
    let even_runs = runs(split, &batch.cols[Even], most_sets(split, batch, Colour::Even, budget));

    let widest = even_runs.iter().map(Range::len).max().unwrap_or(1);
    let cells_per_set = (pairs_in(&batch.rows) * widest) as f64 * cost::shapes_per_cell(split);
    let by_tables = (budget.table_cells / cells_per_set) as usize;
    let most = most_sets(split, batch, Colour::Odd, budget).min(by_tables);
    let odd_runs = if split.is_balanced() {
        // A window with the same sets on both sides needs only one table.
        [runs(split, &(0..batch.cols[Even].start), most), even_runs.clone()].concat()
    } else {
        runs(split, &batch.cols[Odd], most)
    };

    let mut windows = Vec::new();
    for even in &even_runs {
        windows.extend(odd_runs.iter().map(|odd| [even.clone(), odd.clone()]));
    }
    windows
}

/// How many column sets a colour's members may have in a window. The other colour's probes have the
/// same ones.
fn most_sets(split: &Split, batch: &Patch, colour: Colour, budget: MemoryBudget) -> usize {
    let row_sets = batch.rows[Even].len() as f64;
    let by_members = budget.members / (Sizes::new(split, colour).members * row_sets);
    let by_probes = budget.placements / Sizes::new(split, colour.other()).probes;
    let by_groups = f64::from(u16::MAX) / row_sets;
    by_members.min(by_probes).min(by_groups) as usize
}

/// Cuts some sets into runs of whole classes, of about equal length. A run passes `most` sets only
/// if it is a single class.
fn runs(split: &Split, sets: &Range<usize>, most: usize) -> Vec<Range<usize>> {
    let starts = split.class_starts.as_ref().expect("only classes are shared");
    let fewest_runs = sets.len().div_ceil(most.max(1));
    let fair_length = sets.len().div_ceil(fewest_runs.max(1));
    let mut runs: Vec<Range<usize>> = Vec::new();
    for class in starts.windows(2).filter(|class| sets.contains(&class[0])) {
        match runs.last_mut() {
            Some(run) if run.len() < fair_length && class[1] - run.start <= most => {
                run.end = class[1];
            }
            _ => runs.push(class[0]..class[1]),
        }
    }
    runs
}
