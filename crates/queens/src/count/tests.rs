//! Holds every back end against the scalar reference, on paths that whole counts of small boards
//! never take.

use fearless_simd::Fallback;

use super::counter::Counter;
use super::field::{Field, MAX_N};
use super::lists::MAX_PAIRS;
use super::parity::Colour;
use super::parity::Parity::{Even, Odd};
use super::plan::{Division, Plan, Ranking, Unit};
use super::reference::Reference;
use super::sets::both_on_board;
use super::shapes::ShapeCounter;
use super::spread::SpreadBound;
use super::tuning::{MemoryBudget, USUAL_BUDGET};
use super::worker::Sharing;
use super::{backend, cost};
use crate::{Kernel, Work};

/// So little that every list and table is made in many windows.
const CRAMPED: MemoryBudget = MemoryBudget { placements: 40.0, members: 400.0, table_cells: 300.0 };

fn batches(division: &dyn Division) -> Vec<Vec<Unit>> {
    let mut batches = Vec::new();
    for leaders in division.leaders().rchunks(cost::leaders_in_hand(division, None)) {
        let last = leaders[leaders.len() - 1];
        // Bands of two sections, since a small board has only one of its own.
        for first in (0..division.sections(last)).step_by(2) {
            for part in 0..division.parts(last) {
                let units = |&leader| division.units(leader, part, &(first..first + 2));
                batches.push(leaders.iter().flat_map(units).collect());
            }
        }
    }
    batches
}

fn agrees_unit_by_unit(plan: &Plan, budget: MemoryBudget) {
    let work = Work::new();
    let mut counters = Vec::new();
    for kernel in Kernel::available() {
        for sharing in [Sharing::Never, Sharing::WhereFaster] {
            counters.push((kernel, sharing, backend::on_cpu(kernel, budget, sharing).unwrap()));
        }
    }
    for division in plan.divisions.iter().map(Box::as_ref) {
        for units in batches(division) {
            let count = |counter: &mut dyn Counter| {
                division.count(&plan.field, &units, counter, &work).unwrap()
            };
            let expected = count(&mut Reference);
            for (kernel, sharing, counter) in &mut counters {
                assert_eq!(count(&mut **counter), expected, "{kernel} {sharing:?} {units:?}");
            }
        }
    }
}

#[test]
fn every_unit_matches_the_reference() {
    for n in 0..=15 {
        for ranking in Ranking::ALL {
            agrees_unit_by_unit(&Plan::of_empty_board(n, ranking), USUAL_BUDGET);
        }
    }
}

#[test]
fn small_windows_change_nothing() {
    agrees_unit_by_unit(&Plan::plain(Field::empty(11)), CRAMPED);
    for n in 12..=14 {
        for ranking in Ranking::ALL {
            agrees_unit_by_unit(&Plan::of_empty_board(n, ranking), CRAMPED);
        }
    }
}

/// A worker hides this: when the shapes give up, it counts the batch line for line.
#[test]
fn shapes_give_up_where_a_cell_saturates_and_are_right_elsewhere() {
    let work = Work::new();
    let mut given_up = 0;
    for (n, budget) in [(12, USUAL_BUDGET), (12, CRAMPED), (14, USUAL_BUDGET), (14, CRAMPED)] {
        let mut counted = 0;
        let plan = Plan::of_empty_board(n, Ranking::Bracelets);
        let mut shapes = ShapeCounter::new(Fallback::new(), budget);
        for division in
            plan.divisions.iter().filter(|it| cost::is_worth_sharing(it.split(), USUAL_BUDGET))
        {
            for units in batches(division.as_ref()).into_iter().take(40) {
                let patches = Vec::from_iter(units.iter().map(|&unit| division.patch(unit)));
                let split = division.split();
                let Some(totals) = shapes.count(&plan.field, split, &patches, &work).unwrap()
                else {
                    given_up += 1;
                    continue;
                };
                assert_eq!(totals, Reference.count(&plan.field, split, &patches, &work).unwrap());
                counted += usize::from(totals.iter().any(|&total| total > 0));
            }
        }
        assert!(counted > 0, "n = {n}");
    }
    assert!(given_up > 0);
}

#[test]
fn a_leader_has_the_cells_of_its_units() {
    for n in [11, 12, 14, 23, 24] {
        for ranking in Ranking::ALL {
            for division in Plan::of_empty_board(n, ranking).divisions {
                for &leader in division.leaders() {
                    let units = division.all_units(leader).into_iter();
                    let pieces = units.flat_map(|unit| division.weighted_patches(unit));
                    let cells: u64 = pieces.map(|(patch, _)| patch.cells()).sum();
                    assert_eq!(cells, division.cells(leader), "n = {n}");
                }
            }
        }
    }
}

/// If every cell held one solution, the weights would have to add up to the number of cells. This
/// reaches boards that no test could count.
#[test]
fn the_weights_stand_for_every_choice_of_lines() {
    for n in 1..=25 {
        let mut all_cells = 0;
        for division in Plan::plain(Field::empty(n)).divisions {
            all_cells += division.leaders().iter().map(|&it| division.cells(it)).sum::<u64>();
        }
        for ranking in Ranking::ALL {
            let mut thirds = 0;
            for division in Plan::of_empty_board(n, ranking).divisions {
                let units = division.leaders().iter().flat_map(|&it| division.all_units(it));
                for (patch, weight) in units.flat_map(|unit| division.weighted_patches(unit)) {
                    thirds += patch.cells() * u64::from(weight);
                }
            }
            assert_eq!(thirds, 3 * all_cells, "n = {n}, {ranking:?}");
        }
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
    let rows: u32 =
        (0..32).filter(|&row| (row + solution[row]).is_multiple_of(2)).map(|row| 1 << row).sum();
    let plan = Plan::slice(Field { free }, rows);
    assert_eq!(rows.count_ones(), 22);
    assert!(super::total(&plan, &Work::new()).unwrap() > 0);
    agrees_unit_by_unit(&plan, MemoryBudget { placements: 1e9, ..USUAL_BUDGET });
}

#[test]
fn the_spread_bound_leaves_no_quarter_too_long_for_its_code() {
    for n in 0..=MAX_N {
        let bound = SpreadBound::new(n);
        for division in Plan::plain(Field::empty(n)).divisions {
            let split = division.split();
            if Colour::BOTH.iter().any(|&colour| split.queens(colour)[Odd] > 2 * MAX_PAIRS) {
                for &even in &split.rows[Even] {
                    let is_allowed = |&odd| bound.allows_both(both_on_board([even, odd]));
                    assert!(!split.rows[Odd].iter().any(is_allowed), "n = {n}");
                }
            }
        }
    }
}
