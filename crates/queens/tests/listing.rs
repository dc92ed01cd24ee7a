//! Lists of an empty board, against a naive search.

mod common;

use common::{CLASSES, TOTALS, columns, listed, naive};
use queens::{Problem, Work};

#[test]
fn lists_match_a_naive_search() {
    for n in 0..=11 {
        assert_eq!(
            columns(&listed(&Problem::queens(n).unwrap())),
            naive(n as u32, &|_, _| true),
            "n = {n}"
        );
    }
}

#[test]
fn any_thread_count_gives_the_same_order() {
    let list = |threads| {
        Problem::queens(14)
            .unwrap()
            .solutions(&Work::new().threads(threads))
            .unwrap()
            .map(Result::unwrap)
    };
    assert!(list(1).eq(list(5)));
    let boards: Vec<_> = list(2).collect();
    assert_eq!(boards.len() as u128, TOTALS[14]);
    assert!(boards.is_sorted_by(|a, b| a < b));
}

#[test]
fn each_class_is_listed_by_its_least_member() {
    for n in 0..=10 {
        let least = listed(&Problem::queens(n).unwrap().up_to_symmetry(true));
        assert_eq!(least.len() as u128, CLASSES[n]);
        assert!(least.iter().all(|board| board.symmetry_class()[0] == *board));
        assert_eq!(
            least.iter().map(|board| board.symmetry_class().len() as u128).sum::<u128>(),
            TOTALS[n]
        );
        if n == 8 {
            assert_eq!(least.iter().filter(|board| board.symmetry_class().len() == 4).count(), 1);
        }
    }
}

/// OEIS A141843. There are 39 billion more behind it.
#[test]
fn the_first_solution_comes_without_the_rest() {
    let first =
        Problem::queens(20).unwrap().solutions(&Work::new()).unwrap().next().unwrap().unwrap();
    assert_eq!(
        first.columns().unwrap(),
        [0, 2, 4, 1, 3, 12, 14, 11, 17, 19, 16, 8, 15, 18, 7, 9, 6, 13, 5, 10]
    );
}
