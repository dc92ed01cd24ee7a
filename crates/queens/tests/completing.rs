//! Given queens and blocked squares: every engine against a naive search.

mod common;

use std::collections::BTreeSet;

use common::{columns, listed, naive, seeded};
use proptest::prelude::*;
use queens::{Board, Kernel, Outcome, Piece, Problem, Square, Work};

fn solved(problem: &Problem, seed: Option<u64>) -> Option<Board> {
    let solution = problem.solve(seed, &Work::new()).unwrap().board();
    solution.inspect(|board| assert!(problem.check(board).is_solution(), "{board}"))
}

fn count(problem: &Problem) -> u128 {
    problem.count(&Work::new()).unwrap().to_u128().unwrap()
}

fn reason(problem: &Problem) -> String {
    let Outcome::Impossible(reason) = problem.solve(None, &Work::new()).unwrap() else {
        panic!("it was solved")
    };
    reason
}

/// The queens of a solution that stand in the rows to keep.
fn keeping(n: usize, seed: Option<u64>, keep: impl Fn(u32) -> bool) -> Problem {
    let solution = solved(&Problem::queens(n).unwrap(), seed).unwrap();
    Problem::from_board(
        Board::new(solution.size(), solution.pieces().filter(|(at, _)| keep(at.row)), []).unwrap(),
    )
}

fn agrees(problem: &Problem, expected: &[Vec<u32>]) {
    assert_eq!(columns(&listed(problem)), expected);
    assert_eq!(count(problem), expected.len() as u128);
    let mut unordered: Vec<_> =
        problem.solutions_in_any_order(&Work::new()).unwrap().map(Result::unwrap).collect();
    unordered.sort();
    assert_eq!(columns(&unordered), expected);
    for seed in [None, Some(5)] {
        assert_eq!(solved(problem, seed).is_some(), !expected.is_empty());
    }
}

fn naive_completions(problem: &Problem) -> Vec<Vec<u32>> {
    let board = problem.board();
    let allowed = |row: u32, col: u32| {
        let agrees = |(at, _): (Square, Piece)| {
            at == Square::new(row, col)
                || at.row != row && at.col != col && at.row.abs_diff(row) != at.col.abs_diff(col)
        };
        !board.is_blocked(Square::new(row, col)) && board.pieces().all(agrees)
    };
    naive(problem.size().rows() as u32, &allowed)
}

#[test]
fn the_formula_and_repair_solve_every_size() {
    for n in (0..400).chain([99_998, 99_999, 100_000]) {
        for seed in [None, Some(n as u64)] {
            assert_eq!(
                solved(&Problem::queens(n).unwrap(), seed).is_some(),
                n != 2 && n != 3,
                "n = {n}"
            );
        }
    }
}

#[test]
fn seeds_reach_every_small_solution() {
    let problem = Problem::queens(7).unwrap();
    let reached: BTreeSet<_> = (0..2000).map(|seed| solved(&problem, Some(seed))).collect();
    assert_eq!(reached.len(), 40);
}

#[test]
fn simple_reasons_are_given() {
    let eight = || Problem::queens(8).unwrap();
    assert_eq!(count(&eight().place("b4").unwrap().place("3:3").unwrap()), 2);
    assert!(
        reason(&eight().place("a1,b2,c3,d4").unwrap()).contains("d4 (row 4) and c3 (row 5) attack")
    );
    assert!(reason(&eight().block("a8,b8,c8,d8,e8,f8,g8,h8").unwrap()).contains("row 0"));
    assert!(reason(&eight().block("c1,c2,c3,c4,c5,c6,c7,c8").unwrap()).contains("file c"));
    assert!(
        eight()
            .place("Nb4")
            .unwrap()
            .count(&Work::new())
            .unwrap_err()
            .to_string()
            .contains("Problem::pieces")
    );
    assert!(eight().place("b4").unwrap().block("b4").is_err());
}

#[test]
fn nearly_full_boards_round_the_word_sizes_match_a_naive_search() {
    for n in [31, 32, 33, 63, 64, 65, 128, 129] {
        let problem =
            keeping(n, Some(1), |row| row % (n as u32 / 15) != 0 || row > 16 * (n as u32 / 15));
        agrees(&problem, &naive_completions(&problem));
    }
}

#[test]
fn many_open_rows_round_the_word_sizes_match_a_naive_search() {
    for n in [31, 32, 33, 63, 64, 65, 128, 129, 140] {
        let [one, other] =
            [1, 2].map(|seed| solved(&Problem::queens(n).unwrap(), Some(seed)).unwrap());
        let is_free = |at: Square| one.piece_at(at).or(other.piece_at(at)).is_some();
        let squares =
            (0..n as u32).flat_map(|row| (0..n as u32).map(move |col| Square::new(row, col)));
        let problem = Problem::from_board(
            Board::new(one.size(), [], squares.filter(|&at| !is_free(at))).unwrap(),
        );
        let [one, other] = [one, other].map(|board| board.columns().unwrap().to_vec());
        let expected = blends(&one, &other);
        assert!(expected.contains(&one) && expected.contains(&other));
        agrees(&problem, &expected);
    }
}

/// Every solution that takes each row's column from one of two permutations, in order.
///
/// A row that switches takes a column from some other row, which must switch too. So rows switch in
/// whole cycles, and every set of cycles can be tried.
fn blends(one: &[u32], other: &[u32]) -> Vec<Vec<u32>> {
    let mut blends = BTreeSet::from([one.to_vec()]);
    for start in 0..one.len() {
        for mut blend in blends.clone() {
            let mut row = start;
            while blend[row] != other[row] {
                blend[row] = other[row];
                row = one.iter().position(|&col| col == other[row]).unwrap();
            }
            blends.insert(blend);
        }
    }
    let is_peaceful = |columns: &Vec<u32>| {
        let attack = |a: usize, b: usize| columns[a].abs_diff(columns[b]) as usize == a - b;
        (0..columns.len()).all(|row| (0..row).all(|earlier| !attack(row, earlier)))
    };
    blends.into_iter().filter(is_peaceful).collect()
}

#[test]
fn large_boards_are_completed() {
    for (n, seed) in [(1000, Some(3)), (100_000, Some(3)), (100_000, None)] {
        assert!(solved(&keeping(n, seed, |row| row % 2 == 0), None).is_some());
        assert!(solved(&keeping(n, seed, |row| (row as usize) < n / 2), Some(1)).is_some());
        assert!(solved(&keeping(n, seed, |row| row >= 20), None).is_some());
    }
}

#[test]
fn any_order_gives_distinct_solutions_at_once() {
    for problem in
        [Problem::queens(1000).unwrap(), Problem::queens(50).unwrap().up_to_symmetry(true)]
    {
        let solutions = problem.solutions_in_any_order(&Work::new()).unwrap().take(50);
        let solutions: BTreeSet<_> = solutions.map(Result::unwrap).collect();
        assert_eq!(solutions.iter().filter(|board| problem.check(board).is_solution()).count(), 50);
    }
}

#[test]
fn large_parts_are_split_in_order() {
    let problem = Problem::queens(13).unwrap().block("a1,d5").unwrap();
    let avoids = |columns: &Vec<u32>| columns[12] != 0 && columns[8] != 3;
    agrees(
        &problem,
        &columns(&listed(&Problem::queens(13).unwrap()))
            .into_iter()
            .filter(avoids)
            .collect::<Vec<_>>(),
    );
    // OEIS A141843.
    let first =
        Problem::queens(33).unwrap().solutions(&Work::new()).unwrap().next().unwrap().unwrap();
    assert_eq!(
        first,
        "1 3 5 2 4 9 11 13 15 6 8 25 27 33 31 23 28 26 29 32 30 16 18 12 10 17 7 14 21 19 24 22 20"
            .parse()
            .unwrap()
    );
}

#[test]
fn puzzles_have_one_completion_and_no_spare_queen() {
    assert_eq!(queens::puzzle(3, 0, &Work::new()).unwrap(), None);
    for (n, seed) in (4..24).chain([0, 1, 40]).flat_map(|n| [(n, 1), (n, 2)]) {
        let puzzle = queens::puzzle(n, seed, &Work::new()).unwrap().unwrap();
        assert_eq!(count(&Problem::from_board(puzzle.clone())), 1);
        for (spared, _) in puzzle.pieces() {
            let fewer =
                Board::new(puzzle.size(), puzzle.pieces().filter(|(at, _)| *at != spared), [])
                    .unwrap();
            assert_eq!(
                Problem::from_board(fewer)
                    .solutions_in_any_order(&Work::new())
                    .unwrap()
                    .take(2)
                    .count(),
                2
            );
        }
    }
}

#[test]
fn the_checker_finds_distant_attacks_on_both_diagonals() {
    let rows = |text: &str| {
        let board: Board = text.parse().unwrap();
        let report = Problem::new(board.size()).check(&board);
        report
            .faults()
            .iter()
            .map(|fault| fault.squares().iter().map(|at| at.row).collect())
            .collect::<Vec<Vec<_>>>()
    };
    assert_eq!(rows("[1,3,0,4,2]"), [[0, 3], [2, 4]]);
    assert_eq!(rows("[0,1,2,3]"), [[0, 1], [1, 2], [2, 3]]);
    assert_eq!(rows("[3,2,1,0]"), [[0, 1], [1, 2], [2, 3]]);
}

/// Those of the squares that are on the board, made the same under 1, 2 or 4 turns.
fn with_turns(squares: &BTreeSet<(u32, u32)>, n: u32, turns: usize) -> BTreeSet<Square> {
    let on_board = squares.iter().filter(|&&(row, col)| row < n && col < n);
    let quarter_turn = |at: &Square| Some(Square::new(at.col, n - 1 - at.row));
    let orbit = |&(row, col)| std::iter::successors(Some(Square { row, col }), quarter_turn);
    on_board.flat_map(|square| orbit(square).step_by(4 / turns).take(turns)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_problems_match_a_naive_search(
        n in 1..11u32,
        given in prop::collection::btree_set((0..11u32, 0..11u32), 0..3),
        blocked in prop::collection::btree_set((0..11u32, 0..11u32), 0..25),
        turns in prop::sample::select(&[1, 2, 4][..]),
    ) {
        let given = with_turns(&given, n, turns);
        let blocked = &with_turns(&blocked, n, turns) - &given;
        let problem = Problem::queens(n as usize).unwrap().block_squares(blocked).unwrap();
        let problem = problem.place_pieces(given.iter().map(|&at| (at, Piece::Queen))).unwrap();
        let expected = naive_completions(&problem);
        agrees(&problem, &expected);
        // Naming a kernel makes the count go through the colour split.
        let by_colours = problem.count(&Work::new().kernel(Kernel::Portable)).unwrap();
        prop_assert_eq!(by_colours, expected.len() as u128);
        let classes = problem.up_to_symmetry(true);
        prop_assert_eq!(count(&classes), listed(&classes).len() as u128);
    }
}
