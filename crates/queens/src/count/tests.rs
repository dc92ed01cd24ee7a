//! Holds every back end against the scalar reference, on paths that whole counts of small boards
//! never take.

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
            rows.iter()
                .filter(|&&it| part < split.parts(it))
                .map(|&even_rows| Unit { even_rows, part })
                .collect()
        };
        (0..split.parts(rows[rows.len() - 1])).map(batch)
    })
}

fn agrees_unit_by_unit(plan: &Plan, placements_in_hand: f64) {
    let work = Work::new();
    let mut counters: Vec<_> = Kernel::available()
        .into_iter()
        .map(|it| (it, super::backend::on_cpu(it, placements_in_hand).unwrap()))
        .collect();
    for split in &plan.splits {
        for units in batches(split) {
            let expected = Reference.count(&plan.field, split, &units, &work).unwrap();
            for (kernel, counter) in &mut counters {
                assert_eq!(
                    counter.count(&plan.field, split, &units, &work).unwrap(),
                    expected,
                    "{kernel} {units:?}"
                );
            }
        }
    }
}

#[test]
fn every_unit_matches_the_reference() {
    for n in 0..=15 {
        agrees_unit_by_unit(&Plan::of_empty_board(n), 1e6);
    }
}

#[test]
fn small_windows_change_nothing() {
    for (n, symmetric) in [(11, false), (12, true), (13, true), (14, true)] {
        agrees_unit_by_unit(&Plan::whole(Field::empty(n), symmetric), 40.0);
    }
}

/// Blocked squares keep the lists short enough for the reference, while eleven queens in a quarter
/// need all six tables.
#[test]
fn the_widest_and_most_lopsided_board_matches_the_reference() {
    let solution: [usize; 32] = [
        10, 15, 4, 9, 26, 17, 22, 25, 12, 5, 30, 16, 31, 6, 21, 18, 1, 8, 27, 20, 3, 29, 2, 11, 14,
        23, 0, 19, 28, 7, 24, 13,
    ];
    let free = solution
        .iter()
        .map(|col| [0, 2, 8, 14, 20].iter().map(|offset| 1u64 << ((col + offset) % 32)).sum())
        .collect();
    let rows: u64 =
        (0..32).filter(|&row| (row + solution[row]).is_multiple_of(2)).map(|row| 1 << row).sum();
    let plan = Plan::slice(Field { free }, rows);
    assert_eq!(rows.count_ones(), 22);
    assert!(super::total(&plan, &Work::new()).unwrap() > 0);
    agrees_unit_by_unit(&plan, 1e9);
}

#[test]
fn the_spread_bound_leaves_no_quarter_too_long_for_its_code() {
    for n in 0..=MAX_N {
        for split in Plan::whole(Field::empty(n), false).splits {
            if (0..2).any(|colour| super::cost::queens(&split, colour)[1] > 2 * MAX_PAIRS) {
                let bound = SpreadBound::new(&split);
                for &even in &split.even_rows {
                    assert!(
                        split.odd_rows.iter().all(|&odd| !bound.allows(&split, [even, odd])),
                        "n = {n}"
                    );
                }
            }
        }
    }
}
