//! Counts, against published values and naive ones.

mod common;

use std::time::Duration;

use common::{CLASSES, TOTALS, naive};
use queens::{Error, Problem, Work};

#[test]
fn totals_are_the_published_ones_past_32_bits() {
    for (n, &total) in TOTALS.iter().enumerate() {
        assert_eq!(queens::count(n).unwrap(), total, "n = {n}");
    }
}

#[test]
fn classes_are_the_published_ones() {
    for (n, &classes) in CLASSES.iter().enumerate() {
        assert_eq!(
            Problem::queens(n).unwrap().up_to_symmetry(true).count(&Work::new()).unwrap(),
            classes,
            "n = {n}"
        );
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    for threads in [1, 3, 64] {
        assert_eq!(
            Problem::queens(16).unwrap().count(&Work::new().threads(threads)).unwrap(),
            TOTALS[16]
        );
    }
}

#[test]
fn every_slice_matches_a_naive_search() {
    for n in 0..=10 {
        let even_rows = |columns: &Vec<u32>| {
            (0..n)
                .filter(|&row| (row + columns[row as usize]).is_multiple_of(2))
                .map(|row| 1 << row)
                .sum()
        };
        let masks: Vec<u64> = naive(n, &|_, _| true).iter().map(even_rows).collect();
        for mask in 0..1 << n {
            let expected = masks.iter().filter(|&&it| it == mask).count() as u128;
            assert_eq!(
                Problem::queens(n as usize).unwrap().count_slice(mask, &Work::new()).unwrap(),
                expected
            );
        }
    }
}

/// Computed by a separate scalar program.
#[test]
fn large_slices_match_known_values() {
    let known = [
        (22, 0x1baf71, 138775),
        (23, 0x3a6564, 47498196),
        (24, 0xfdc8cf, 2341123),
        (26, 0x1af5a25, 3675123177),
    ];
    for (n, mask, count) in known {
        assert_eq!(Problem::queens(n).unwrap().count_slice(mask, &Work::new()).unwrap(), count);
    }
}

#[test]
fn limits_are_refused_and_a_stopped_count_gives_no_number() {
    assert!(matches!(queens::count(33), Err(Error::TooLarge(_))));
    assert!(matches!(
        Problem::queens(8).unwrap().count_slice(0x100, &Work::new()),
        Err(Error::Invalid(_))
    ));
    let problem = Problem::queens(32).unwrap();
    assert!(matches!(
        problem.count(&Work::new().time_limit(Duration::from_millis(20))),
        Err(Error::TimedOut)
    ));
    let work = Work::new();
    work.cancel();
    assert!(matches!(problem.count(&work), Err(Error::Cancelled)));
}

#[test]
fn error_bars_cover_the_truth_as_often_as_they_claim() {
    // Q(27) is from OEIS A000170.
    let misses = (0..300).map(|seed| {
        let estimate = queens::estimate(27, seed, Some(20_000), &Work::new()).unwrap();
        (estimate.mantissa * 10f64.powi(estimate.exponent - 17) - 2.349_079_671_541_225).abs()
            / estimate.error
    });
    let within = misses.fold([0; 2], |[one, two], miss| {
        [one + i32::from(miss < 1.0), two + i32::from(miss < 2.0)]
    });
    // 68.3% and 95.4% of 300, give or take three standard deviations.
    assert!((180..=230).contains(&within[0]) && (274..=297).contains(&within[1]), "{within:?}");
}
