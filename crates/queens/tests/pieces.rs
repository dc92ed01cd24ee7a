//! Other pieces, mixes, rectangles and the torus, against published counts and brute force.

mod common;

use std::collections::BTreeSet;

use common::{listed, seeded};
use proptest::prelude::*;
use queens::{Board, Error, Outcome, Piece, Pieces, Problem, Size, Square, Work};

fn problem(size: &str, pieces: &str) -> Problem {
    Problem::new(size.parse().unwrap()).pieces(pieces.parse().unwrap())
}

fn count(problem: &Problem) -> String {
    problem.count(&Work::new()).unwrap().to_string()
}

/// From the OEIS, and for the mixes from published solutions of the "chess challenge".
#[test]
fn published_counts() {
    for (size, pieces, expected) in [
        ("3", "RKK", "4"),
        ("4", "RRNNNN", "8"),
        ("7", "QQBBKKN", "3063828"),
        ("6x9", "QRBKKN", "20136752"),
        ("7", "2Q2B2K2N", "2895708"),
        ("14", "14K", "19516867860507198208"),
        ("9", "9N", "19206532478"),
        ("6", "18N", "2"),
        ("7", "16K", "1"),
        ("17", "17B", "2584158975023147147264"),
        ("8", "6R", "564480"),
        ("13", "13A", "1876"),
        ("17", "4A", "67849336"),
        ("10", "8Q", "636524"),
        ("8x14", "8Q", "2211868"),
        ("12x11", "11Q", "68264"),
    ] {
        assert_eq!(count(&problem(size, pieces)), expected, "{pieces} on {size}");
    }
    assert_eq!(count(&problem("7", "QQBBKKN").up_to_symmetry(true)), "382990");
    assert_eq!(count(&problem("13", "13A").up_to_symmetry(true)), "239");
    let on_torus: Vec<_> =
        (1..=13).map(|n| count(&Problem::queens(n).unwrap().torus(true))).collect();
    assert_eq!(on_torus.join(" "), "1 0 0 0 10 0 28 0 0 0 88 0 4524");
}

#[test]
fn plain_packings_are_found_and_one_more_piece_is_refuted() {
    let work = Work::new();
    for (size, most, letter) in [
        ("8", 32, 'N'),
        ("8", 16, 'K'),
        ("8", 8, 'R'),
        ("8", 14, 'B'),
        ("101", 5101, 'N'),
        ("2x101", 102, 'N'),
        ("99x200", 5000, 'K'),
        ("300", 598, 'B'),
        ("300x500", 300, 'Q'),
        ("500x302", 302, 'Q'),
        ("20", 20, 'A'),
        ("1000", 1000, 'A'),
    ] {
        for seed in [None, Some(1)] {
            let fits = problem(size, &format!("{most}{letter}"));
            assert!(fits.check(&fits.solve(seed, &work).unwrap().board().unwrap()).is_solution());
        }
        let outcome = problem(size, &format!("{}{letter}", most + 1)).solve(None, &work).unwrap();
        let Outcome::Impossible(reason) = outcome else { panic!("one more fitted") };
        assert!(reason.contains(&format!("at most {most}")));
    }
    for n in 1..200 {
        let outcome = Problem::queens(n).unwrap().torus(true).solve(None, &work).unwrap();
        assert_eq!(outcome.board().is_some(), n % 2 != 0 && n % 3 != 0, "n = {n}");
    }
}

#[test]
fn large_boards_of_other_shapes_are_solved_at_random_or_refuted() {
    for (size, pieces) in [("130x140", "130Q"), ("200x150", "150Q"), ("200", "199Q"), ("20", "20A")]
    {
        let problem = problem(size, pieces).place("a1,e2").unwrap();
        let solutions: BTreeSet<_> = (0..5)
            .filter_map(|seed| problem.solve(Some(seed), &Work::new()).unwrap().board())
            .collect();
        assert_eq!(
            solutions.iter().filter(|board| problem.check(board).is_solution()).count(),
            5,
            "{pieces} on {size}"
        );
    }
    assert_eq!(count(&problem("20", "20Q,1N")), "0");
    assert!(
        problem("30", "450N").solutions_in_any_order(&Work::new()).unwrap().next().unwrap().is_ok()
    );
}

#[test]
fn hopeless_counts_are_refused() {
    for (size, pieces) in
        [("40", "40N"), ("60", "60K"), ("30", "10Q,10N"), ("40", "40A"), ("100", "2K,2N")]
    {
        assert!(
            matches!(problem(size, pieces).count(&Work::new()), Err(Error::TooLarge(_))),
            "{pieces} on {size}"
        );
    }
}

/// Written from the rules of chess, by walking the board.
fn attacks(piece: Piece, from: Square, to: Square, size: Size, torus: bool) -> bool {
    let rows = size.rows() as i32;
    let cols = size.cols() as i32;
    let lands = |down: i32, right: i32| {
        let row = from.row as i32 + down;
        let col = from.col as i32 + right;
        (to.row as i32, to.col as i32)
            == if torus { (row.rem_euclid(rows), col.rem_euclid(cols)) } else { (row, col) }
    };
    let moves = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    moves.filter(|&step| step != (0, 0)).any(|(down, right): (i32, i32)| {
        let slides = || (1..=rows * cols).any(|far| lands(far * down, far * right));
        match (down.abs() + right.abs(), down.abs().max(right.abs()), piece.letter()) {
            (3, _, 'N' | 'A') | (_, 1, 'K') => lands(down, right),
            (1, 1, 'R') | (2, 1, 'B') | (_, 1, 'Q' | 'A') => slides(),
            _ => false,
        }
    })
}

fn brute_force(given: &Board, to_place: &[Piece], torus: bool) -> BTreeSet<Board> {
    let size = given.size();
    let is_calm = |board: &Board| {
        board.pieces().all(|(from, piece)| {
            board.pieces().all(|(to, _)| from == to || !attacks(piece, from, to, size, torus))
        })
    };
    let mut boards: BTreeSet<_> =
        Board::new(size, given.pieces(), []).into_iter().filter(is_calm).collect();
    for &piece in to_place {
        let squares = (0..size.rows() as u32)
            .flat_map(|row| (0..size.cols() as u32).map(move |col| Square::new(row, col)));
        let free: Vec<_> = squares.filter(|&at| !given.is_blocked(at)).collect();
        let extended = boards.iter().flat_map(|board| {
            free.iter().flat_map(|&at| Board::new(size, board.pieces().chain([(at, piece)]), []))
        });
        boards = extended.collect::<BTreeSet<_>>().into_iter().filter(is_calm).collect();
    }
    boards
}

#[test]
fn tables_and_recurrences_match_the_search_on_blocked_boards() {
    for (size, pieces) in
        [("6x7", "7K"), ("7x5", "7N"), ("6", "6B"), ("5x7", "7B"), ("7x8", "5R"), ("9x9", "3N")]
    {
        let problem = problem(size, pieces).block("a1,c2,c3,e4").unwrap().place("b5").unwrap();
        assert_eq!(count(&problem), listed(&problem).len().to_string(), "{pieces} on {size}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn random_mixes_match_brute_force(
        (rows, cols) in prop_oneof![(1..6u32, 1..6u32), (1..6u32).prop_map(|n| (n, n))],
        letters in prop_oneof!["[KQRBNA]{1,4}", "K{1,5}|Q{1,5}|R{1,5}|B{1,4}|N{1,4}|A{1,4}"],
        given in prop::option::weighted(0.3, (0..5u32, 0..5u32)),
        blocked in prop_oneof![Just(vec![]), prop::collection::vec((0..5u32, 0..5u32), 0..4)],
        torus in prop::bool::weighted(0.3),
    ) {
        let size = Size::new(rows as usize, cols as usize).unwrap();
        let work = Work::new();
        let square = |(row, col): (u32, u32)| Square::new(row % rows, col % cols);
        let mut to_place: Vec<_> = letters.chars().filter_map(Piece::from_mark).collect();
        let given = given.map(|at| (square(at), to_place.pop().unwrap()));
        let blocked = blocked.into_iter().map(square);
        let blocked = blocked.filter(|&at| given.is_none_or(|it| it.0 != at));
        let board = Board::new(size, given, blocked).unwrap();
        let expected = brute_force(&board, &to_place, torus);
        let pieces: Pieces = letters.parse().unwrap();
        let problem = Problem::from_board(board).pieces(pieces).torus(torus);

        let mut found = listed(&problem);
        found.sort();
        prop_assert!(found.iter().eq(&expected));
        prop_assert!(found.iter().all(|board| problem.check(board).is_solution()));
        prop_assert_eq!(count(&problem), expected.len().to_string());
        prop_assert_eq!(problem.solutions_in_any_order(&work).unwrap().count(), expected.len());
        for seed in [None, Some(1)] {
            let solution = problem.solve(seed, &work).unwrap().board();
            prop_assert!(solution.map_or(expected.is_empty(), |board| expected.contains(&board)));
        }
        let classes = problem.up_to_symmetry(true);
        prop_assert_eq!(count(&classes), listed(&classes).len().to_string());
    }

    #[test]
    fn the_checker_matches_the_rules(
        (rows, cols) in (1..8u32, 1..8u32),
        marks in prop::collection::vec((0..8u32, 0..8u32, "[KQRBNA]"), 1..4),
        torus: bool,
    ) {
        let pieces = marks.iter().map(|(row, col, mark)| {
            let piece = Piece::from_mark(mark.parse().unwrap()).unwrap();
            (Square::new(row % rows, col % cols), piece)
        });
        let size = Size::new(rows as usize, cols as usize).unwrap();
        if let Ok(board) = Board::new(size, pieces, []) {
            let letters: String = board.pieces().map(|(_, piece)| piece.letter()).collect();
            let problem = Problem::new(board.size()).pieces(letters.parse().unwrap()).torus(torus);
            let is_calm = !brute_force(&board, &[], torus).is_empty();
            prop_assert_eq!(problem.check(&board).is_solution(), is_calm);
        }
    }
}

/// The closed forms are in Václav Kotěšovec's *Non-attacking chess pieces*: OEIS A172132, A061995,
/// A036464 and A172123.
#[test]
fn a_few_pieces_are_counted_and_listed_on_a_board_too_large_for_tables() {
    let on = |n: u128, pieces: &str| {
        Problem::queens(n as usize).unwrap().pieces(pieces.parse().unwrap())
    };
    let count = |problem: Problem| problem.count(&Work::new()).unwrap().to_u128().unwrap();
    let n = 100;
    assert_eq!(count(on(n, "2N")), (n - 1) * (n + 4) * (n * n - 3 * n + 4) / 2);
    assert_eq!(count(on(2 * n, "2K")), (2 * n - 1) * (2 * n - 2) * (4 * n * n + 6 * n - 2) / 2);
    assert_eq!(count(on(n, "2Q")), n * (n - 1) * (n - 2) * (3 * n - 1) / 6);
    assert_eq!(count(on(n, "2B")), n * (n - 1) * (3 * n * n - n + 2) / 6);
    assert_eq!(count(on(200, "1K")), 200 * 200);
    assert_eq!(count(on(250_000_000, "1Q").block("a1").unwrap()), 250_000_000u128.pow(2) - 1);
    // One eighth of the board, with its diagonal.
    assert_eq!(count(on(200, "1K").up_to_symmetry(true)), 100 * 101 / 2);

    assert_eq!(on(200, "1K").solutions(&Work::new()).unwrap().try_count().unwrap(), 200 * 200);
    let crowded = on(1000, "3Q,5000N");
    let first = Vec::from_iter(crowded.solutions(&Work::new()).unwrap().take(3).flatten());
    assert!(first.len() == 3 && first.iter().all(|board| crowded.check(board).is_solution()));
}

/// The command would end these at the limit anyway. A library's caller has only the library.
#[test]
fn tables_and_large_numbers_heed_the_time_limit() {
    for (size, pieces) in [
        ("2x10000", "2000K"),
        ("3x5000", "1500N"),
        ("2x1000000", "20000K"),
        ("250000000", "100000R"),
        ("2000", "3000B"),
        ("10000000", "2Q"),
    ] {
        let problem = Problem::new(size.parse().unwrap()).pieces(pieces.parse().unwrap());
        let start = std::time::Instant::now();
        let count = problem.count(&Work::new().time_limit(std::time::Duration::from_millis(50)));
        assert!(count.is_err() && start.elapsed().as_secs() < 2, "{size} {pieces}");
    }
}

/// The general search alone would not end on these.
#[test]
fn a_listing_is_quick_where_the_count_is_quick_and_small() {
    // Each row may use only the columns from its own on, and the last two share theirs.
    let staircase = (0..18).flat_map(|row| (0..row.min(16)).map(move |col| Square::new(row, col)));
    let rooks = problem("18", "18R").block_squares(staircase).unwrap();
    let given = "0:8,1:11,3:17,4:20,6:26,8:32,12:44,13:47,17:59,18:62,19:0,20:3,21:6,22:9,23:12,\
        25:18,26:21,27:24,28:27,29:30,31:36,32:39,33:42,34:45,35:48,36:51,37:54,38:57,39:60,40:63,\
        42:4,43:7,44:10,45:13,46:16,48:22,51:31,53:37,54:40,56:46,61:61,63:2";
    let torus = Problem::queens(65).unwrap().torus(true).place(given).unwrap();
    let blocked = torus.clone().block("50:28,57:49,60:58").unwrap();
    for problem in [rooks, torus, blocked, problem("8", "32N"), problem("11", "11Q").torus(true)] {
        let boards = listed(&problem);
        assert_eq!(boards.len().to_string(), count(&problem));
        assert!(boards.is_sorted_by(|one, next| one < next));
        assert!(boards.iter().all(|board| problem.check(board).is_solution()));
    }
}
