//! Holds every back end against the scalar reference, on paths that whole counts of small boards never take.

use super::field::{Field, MAX_N};
use super::lists::MAX_PAIRS;
use super::plan::{Plan, Split, Unit};
use super::reference::Reference;
use super::spread::SpreadBound;
use super::worker::Counter;
use crate::{Kernel, Work};

fn batches(split: &Split) -> impl Iterator<Item = Vec<Unit>> {
    split.even_rows.chunks(5).flat_map(move |rows| {
        let batch = move |part| {
            rows.iter().filter(|&&it| part < split.parts(it)).map(|&even_rows| Unit { even_rows, part }).collect()
        };
        (0..split.parts(rows[rows.len() - 1])).map(batch)
    })
}

fn agrees_unit_by_unit(plan: &Plan, placements_in_hand: f64) {
    let work = Work::new();
    let mut counters: Vec<_> =
        Kernel::available().into_iter().map(|it| (it, it.counter(placements_in_hand).unwrap())).collect();
    for split in &plan.splits {
        for units in batches(split) {
            let expected = Reference.count(&plan.field, split, &units, &work).unwrap();
            for (kernel, counter) in &mut counters {
                assert_eq!(counter.count(&plan.field, split, &units, &work).unwrap(), expected, "{kernel} {units:?}");
            }
        }
    }
}

#[test]
fn every_unit_matches_the_reference() {
    for n in 0..=15 {
        agrees_unit_by_unit(&Plan::whole(Field::empty(n), true), 1e6);
    }
}

#[test]
fn small_windows_change_nothing() {
    for (n, symmetric) in [(11, false), (12, true), (13, true), (14, true)] {
        agrees_unit_by_unit(&Plan::whole(Field::empty(n), symmetric), 40.0);
    }
}

/// Blocked squares keep the lists short enough for the reference, while the rows still need up to six tables.
#[test]
fn the_widest_boards_match_the_reference() {
    // Doubling the columns puts 14 of these 29 queens on one colour. Adding a second copy leaves room for others.
    for (n, step, shift) in [(29, 2, 0), (31, 3, 1), (31, 5, 0), (29, 27, 3)] {
        let column = |row: usize, offset| (step * row + shift + offset) % n;
        let free = (0..n).map(|row| [0, 2, 8, 14].iter().map(|&offset| 1u64 << column(row, offset)).sum()).collect();
        let rows = (0..n).filter(|&row| (row + column(row, 0)) % 2 == 0).map(|row| 1 << row).sum();
        agrees_unit_by_unit(&Plan::slice(Field { free }, rows), 1e9);
    }
}

#[test]
fn the_spread_bound_leaves_no_quarter_too_long_for_its_code() {
    for n in 0..=MAX_N {
        for split in Plan::whole(Field::empty(n), false).splits {
            if (0..2).any(|colour| super::cost::queens(&split, colour)[1] > 2 * MAX_PAIRS) {
                let bound = SpreadBound::new(&split);
                for &even in &split.even_rows {
                    assert!(split.odd_rows.iter().all(|&odd| !bound.allows(&split, [even, odd])), "n = {n}");
                }
            }
        }
    }
}
