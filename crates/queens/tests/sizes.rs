//! Every form of a board, at sizes on both sides of each number that gains a digit.

mod common;

use common::seeded;
use common::styles::{ON_A_LINE, ON_SEVERAL_LINES};
use proptest::prelude::*;
use queens::{Board, Format, Problem, Reader, Work};

/// A grid of this side has a million cells, which is as much as a quick test can read.
const LARGEST_GRID: usize = 1001;

fn texts(board: &Board) -> impl Iterator<Item = String> {
    let columns = board.columns().unwrap();
    let n = columns.len();
    let small: Vec<u32> = (0..20).collect();
    let styles = ON_A_LINE.into_iter().chain(ON_SEVERAL_LINES).filter(move |style| {
        let sample = style(&small);
        let is_grid = sample.len() > 400 && !sample.contains("19");
        let has_a_digit_each = sample.len() < 32;
        !(is_grid && n > LARGEST_GRID || has_a_digit_each && n > 9)
    });
    styles.map(|style| style(columns)).chain([board.format(Format::Fen).unwrap()])
}

fn solution(n: usize, seed: u64) -> Board {
    Problem::queens(n).unwrap().solve(Some(seed), &Work::new()).unwrap().board().unwrap()
}

fn assert_is_read(board: &Board) {
    for text in texts(board) {
        let read = Reader::new().boards_in(&text).only().map_err(|error| error.to_string());
        let error = read.as_ref().err();
        assert!(read.as_ref() == Ok(board), "{}: {error:?} in {text:.80}", board.size());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn small_boards_are_read(n in prop_oneof![9..=13_usize, 99..=112_usize], seed: u64) {
        assert_is_read(&solution(n, seed));
    }
}

#[test]
fn large_boards_are_read() {
    for n in [999, 1001, 2100, 9999, 10_000, 10_002] {
        assert_is_read(&solution(n, 1));
    }
}

/// These start with what could be rows of a grid: 100 and 101, from either base.
#[test]
fn a_board_may_start_with_a_number_of_ones_and_zeros() {
    for start in ["0:100", "0:99", "0:10", "0:100,1:110", "0:99,1:109"] {
        let problem = Problem::queens(120).unwrap().place(start).unwrap();
        assert_is_read(&problem.solve(Some(1), &Work::new()).unwrap().board().unwrap());
    }
}
