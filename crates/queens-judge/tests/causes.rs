//! Patterns and causes, for wrong programs that share no code with the library's broken searches.

mod common;

use std::collections::BTreeSet;

use common::{boards, count, crash, examine, printed};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use queens::{Board, Piece, Problem, Size, Square, Work};
use queens_judge::{AnswerCheck, Diagnosis, Ending, Failure, Outcome};

type Queens = Vec<(i32, i32)>;
/// Whether an earlier queen, at (r, c), rules out (row, col).
type Test<'a> = &'a dyn Fn([i32; 4]) -> bool;

fn attacks([r, c, row, col]: [i32; 4]) -> bool {
    c == col || (row - r).abs() == (col - c).abs()
}

fn search(n: i32, test: Test) -> Vec<Queens> {
    let mut boards = vec![Queens::new()];
    for row in 0..n {
        let extended = |queens: &Queens| {
            let is_safe = |&col: &i32| !queens.iter().any(|&(r, c)| test([r, c, row, col]));
            Vec::from_iter((0..n).filter(is_safe).map(|col| [&queens[..], &[(row, col)]].concat()))
        };
        boards = boards.iter().flat_map(extended).collect();
    }
    boards
}

/// With sets of columns, sums and differences, of which some are never cleared.
fn never_clearing(n: i32, is_kept: [bool; 3]) -> Vec<Queens> {
    type Marks = [BTreeSet<i32>; 3];
    fn place(n: i32, kept: [bool; 3], queens: &mut Queens, marks: &mut Marks) -> Vec<Queens> {
        let row = queens.len() as i32;
        if row == n {
            return vec![queens.clone()];
        }
        let mut found = Vec::new();
        for col in 0..n {
            let keys = [col, row + col, row - col];
            if (0..3).all(|kind| !marks[kind].contains(&keys[kind])) {
                (0..3).for_each(|kind| _ = marks[kind].insert(keys[kind]));
                queens.push((row, col));
                found.extend(place(n, kept, queens, marks));
                queens.pop();
                (0..3)
                    .filter(|&kind| !kept[kind])
                    .for_each(|kind| _ = marks[kind].remove(&keys[kind]));
            }
        }
        found
    }
    place(n, is_kept, &mut Vec::new(), &mut Marks::default())
}

/// Each row has one counter of its next column, which only ever grows.
fn never_resetting(n: i32) -> Vec<Queens> {
    fn place(n: i32, next: &mut [i32], queens: &mut Queens, found: &mut Vec<Queens>) {
        let row = queens.len() as i32;
        if row == n {
            return found.push(queens.clone());
        }
        for col in next[row as usize]..n {
            if !queens.iter().any(|&(r, c)| attacks([r, c, row, col])) {
                queens.push((row, col));
                place(n, next, queens, found);
                queens.pop();
                next[row as usize] = col + 1;
            }
        }
    }
    let mut found = Vec::new();
    place(n, &mut vec![0; n as usize], &mut Vec::new(), &mut found);
    found
}

/// As a program would give it that searches in another of the eight directions.
fn board(n: usize, queens: &Queens, direction: u8) -> Board {
    let square = |&(row, col): &(i32, i32)| {
        let flipped = |line, bit: u8| if direction & bit == 0 { line } else { n as i32 - 1 - line };
        let (row, col) = if direction & 4 == 0 { (row, col) } else { (col, row) };
        (Square::new(flipped(row, 1) as u32, flipped(col, 2) as u32), Piece::Queen)
    };
    Board::new(Size::square(n).unwrap(), queens.iter().map(square), []).unwrap()
}

fn diagnosis(reply: impl FnMut(usize) -> Outcome) -> Diagnosis {
    examine(1..=8, reply).unwrap()
}

fn of_boards(program: &dyn Fn(i32) -> Vec<Queens>, direction: u8) -> Diagnosis {
    diagnosis(|n| boards(program(n as i32).iter().map(|it| board(n, it, direction)).collect()))
}

fn of_counts(counts: &[i128]) -> Diagnosis {
    examine(1..=counts.len(), |n| count(counts[n - 1])).unwrap()
}

fn causes(diagnosis: &Diagnosis) -> Vec<&'static str> {
    diagnosis.causes.iter().map(|cause| cause.id).take(3).collect()
}

fn patterns(diagnosis: &Diagnosis) -> String {
    diagnosis.patterns.iter().map(|pattern| format!("{}\n", pattern.message)).collect()
}

fn right(n: i32) -> Vec<Queens> {
    search(n, &attacks)
}

fn right_where(n: i32, copies: impl Fn(&Queens) -> usize) -> Vec<Queens> {
    right(n).into_iter().flat_map(|queens| vec![queens.clone(); copies(&queens)]).collect()
}

#[test]
fn a_cause_is_named_from_boards_in_any_direction_and_from_bare_counts() {
    type Program = fn(i32) -> Vec<Queens>;
    let programs: [(&str, Program); 15] = [
        ("skips-last-queen", |n| search(n, &|it @ [.., row, _]| row < n - 1 && attacks(it))),
        ("mirror-missing", |n| right_where(n, |it| usize::from(it[0].1 < n / 2))),
        ("column-not-reset", never_resetting),
        ("no-diagonals", |n| search(n, &|[_, c, _, col]| c == col)),
        ("no-column-test", |n| search(n, &|[r, c, row, col]| (col - c).abs() == row - r)),
        ("one-diagonal", |n| search(n, &|[r, c, row, col]| c == col || col - c == row - r)),
        ("no-test", |n| search(n, &|_| false)),
        ("folded-diagonal", |n| {
            search(n, &|it @ [r, c, row, col]| attacks(it) || (r - c).abs() == (row - col).abs())
        }),
        ("neighbours-only", |n| {
            search(n, &|it @ [r, c, row, col]| c == col || r == row - 1 && attacks(it))
        }),
        ("skips-previous-row", |n| search(n, &|it @ [r, _, row, _]| r < row - 1 && attacks(it))),
        ("skips-edge", |n| search(n, &|it @ [r, ..]| r > 0 && attacks(it))),
        ("missing-undo", |n| never_clearing(n, [false, true, false])),
        ("missing-undo", |n| never_clearing(n, [true, false, false])),
        ("stops-early", |n| right(n).into_iter().rev().take(1).collect()),
        ("mirror-middle", |n| right_where(n, |it| if 2 * it[0].1 + 1 == n { 2 } else { 1 })),
    ];
    for (cause, program) in programs {
        for direction in 0..8 {
            let diagnosis = of_boards(&program, direction);
            assert!(causes(&diagnosis).contains(&cause), "{cause}, {direction}: {diagnosis}");
        }
        let diagnosis = diagnosis(|n| count(program(n as i32).len() as i128));
        assert!(causes(&diagnosis).contains(&cause), "{cause}: {diagnosis}");
    }
}

/// These rows are in the table of `docs/testing.md`.
#[test]
fn the_documented_counts_give_their_causes() {
    let rows: [(&str, [i128; 5]); 14] = [
        ("first-queen-only", [1, 0, 2, 28, 370]),
        ("undo-too-much", [1, 0, 3, 75, 1202]),
        ("undo-too-much", [1, 0, 0, 2, 15]),
        ("no-base-case", [0; 5]),
        ("short-loop", [0; 5]),
        ("stops-early", [1, 0, 0, 1, 1]),
        ("leaves-row-early", [1, 0, 0, 0, 0]),
        ("leaves-row-early", [1, 0, 0, 0, 1]),
        ("row-short", [1, 2, 2, 4, 12]),
        ("every-order", [1, 0, 0, 48, 1200]),
        ("folded-diagonal", [1, 0, 0, 0, 4]),
        ("neighbours-only", [1, 0, 0, 2, 14]),
        ("skips-previous-row", [1, 4, 12, 40, 122]),
        ("leftover-state", [1, 1, 1, 3, 13]),
    ];
    for (cause, counts) in rows {
        let diagnosis = of_counts(&counts);
        assert!(diagnosis.causes.iter().any(|it| it.id == cause), "{cause}: {diagnosis}");
    }
}

#[test]
fn causes_that_depend_on_the_program_are_named_by_their_symptoms() {
    let ids = |diagnosis: Diagnosis| Vec::from_iter(diagnosis.causes.iter().map(|it| it.id));
    let in_every_row = |n: i32| {
        let row_n_times = |it: &Queens| {
            it.iter().flat_map(|&(_, col)| (0..n).map(move |row| (row, col))).collect()
        };
        right(n).iter().map(row_n_times).collect()
    };
    assert_eq!(ids(of_boards(&in_every_row, 0)), ["shared-rows"]);
    let hang = |_| Outcome { ending: Ending::OutOfTime(0), ..Outcome::default() };
    assert!(ids(diagnosis(hang)).contains(&"endless-loop"));
    assert!(ids(diagnosis(|_| crash("RecursionError: too deep"))).contains(&"endless-loop"));
    for cause in ["lost-result", "nothing-is-safe"] {
        assert!(ids(of_counts(&[0; 8])).contains(&cause));
        assert!(!ids(of_counts(&[1, 0, 0, 1, 1])).contains(&cause));
    }
}

#[test]
fn a_special_case_for_tiny_boards_does_not_hide_the_cause() {
    let diagnosis = of_counts(&[1, 0, 0, 24, 120]);
    assert_eq!(causes(&diagnosis), ["no-diagonals"]);
    assert!(diagnosis.causes[0].message.contains("special case for n = 2, 3"));
}

#[test]
fn an_unknown_mistake_gets_a_pattern_and_no_cause() {
    type Program = fn(i32) -> Vec<Queens>;
    let programs: [(&str, Program); 7] = [
        ("wrong only at n = 1", |n| if n == 1 { Vec::new() } else { right(n) }),
        ("just those with a queen in a corner", |n| {
            let is_inner =
                |it: &Queens| [it[0], it[it.len() - 1]].iter().all(|q| q.1 % (n - 1) > 0);
            right_where(n, |it| usize::from(n == 1 || is_inner(it)))
        }),
        ("3 times as many", |n| right_where(n, |_| 3)),
        ("just those with a queen where row = col", |n| {
            right_where(n, |it| usize::from(it.iter().all(|(row, col)| row != col)))
        }),
        ("is on a diagonal from corner to corner", |n| {
            search(n, &|it @ [r, c, row, col]| attacks(it) && !(r == c && row == col))
        }),
        ("the top row is empty", |n| right(n).iter().map(|it| it[1..].to_vec()).collect()),
        ("wrong only at even n", |n| if n % 2 == 0 { Vec::new() } else { right(n) }),
    ];
    for (pattern, program) in programs {
        let diagnosis = of_boards(&program, 0);
        assert!(patterns(&diagnosis).contains(pattern), "{pattern}: {diagnosis}");
        assert_eq!(causes(&diagnosis), [""; 0], "{diagnosis}");
    }
}

#[test]
fn only_a_distinctive_output_has_a_likely_cause() {
    assert!(of_counts(&[1, 1, 3, 7, 23]).to_string().contains("Likely cause: one-diagonal"));
    for counts in [&[0; 8][..], &[1, 0, 0, 0, 0, 0, 0, 0], &[1, 1], &[1, 0, 0, 1], &[0, 0, 0, 1]] {
        let report = of_counts(counts).to_string();
        assert!(report.contains("Possible cause") && !report.contains("Likely"), "{report}");
    }
}

#[test]
fn a_cause_is_not_claimed_on_evidence_that_another_explains() {
    assert_eq!(causes(&of_counts(&[2, 1, 1, 3, 11, 5])), ["wrong-start"]);
    assert!(!patterns(&of_counts(&[1, -1, -1, 2, 10])).contains("passed over"));
    let of_crash = |error: &str| causes(&diagnosis(|_| crash(error)));
    assert_eq!(of_crash("NameError: name 'outOfBounds' is not defined"), [""; 0]);
    assert_eq!(of_crash("Cannot read properties of undefined (reading 'length')"), [""; 0]);
    assert!(of_crash("Cannot read properties of undefined (reading '2')").contains(&"off-board"));

    let smeared = |queens: &Queens| {
        let downwards =
            |&(row, col): &(i32, i32)| (row..queens.len() as i32).map(move |r| (r, col));
        queens.iter().flat_map(downwards).collect()
    };
    let report = of_boards(&|n| right(n).iter().map(smeared).collect(), 0).to_string();
    assert!(report.contains("queens of the row above") && !report.contains("Likely"), "{report}");

    let kings = diagnosis(|_| boards(vec!["K".parse().unwrap()]));
    assert_fits_a_screen(&kings);
    let one_king = examine(1..=1, |_| boards(vec!["K".parse().unwrap()])).unwrap();
    assert_eq!(one_king.patterns[0].id, "wrong-boards");
}

#[test]
fn a_repeat_does_not_make_up_for_a_missing_board() {
    let twice_the_first = |_| boards(vec![board(4, &right(4)[0], 0); 2]);
    assert!(!examine(4..=4, twice_the_first).unwrap().ok);
}

#[test]
fn a_search_by_columns_is_told_so() {
    let program = |n| search(n, &|it @ [r, _, row, _]| r < row - 1 && attacks(it));
    assert!(of_boards(&program, 4).causes[0].message.contains("by columns"));
    assert!(!of_boards(&program, 3).causes[0].message.contains("by columns"));
}

#[test]
fn it_asks_no_further_once_the_cause_is_clear_or_the_program_has_stopped() {
    let last = |diagnosis: Diagnosis| diagnosis.sizes.last().unwrap().n;
    assert_eq!(last(of_counts(&[1, 2, 6, 24, 120, 720, 5040])), 5);
    assert_eq!(last(of_counts(&[7, 77, 77_777, 7])), 3);
    assert_eq!(last(of_counts(&[1, 0, 0, 3, 9, 5, 41])), 7);
    assert_eq!(last(diagnosis(|_| crash("IndexError"))), 1);
}

#[test]
fn the_smallest_wrong_board_is_drawn_with_its_attack() {
    let neighbours =
        |n| search(n, &|it @ [r, c, row, col]| c == col || r == row - 1 && attacks(it));
    let report = of_boards(&neighbours, 0).to_string();
    let left: Vec<_> =
        report.lines().map(|line| String::from_iter(line.chars().take(20))).collect();
    let drawing = ["   0  . [Q] .  .  . ", "   1  .  .  ╲  Q  . ", "   2  Q  .  .  ╲  . "];
    assert!(
        left.windows(3)
            .any(|rows| rows.iter().zip(drawing).all(|(a, b)| a.trim_end() == b.trim_end())),
        "{report}"
    );
    assert!(report.contains("Passes at n = 1 to 4. Fails at n = 5, 6."), "{report}");
}

fn of_printed(
    print: impl Fn(usize, &[Queens]) -> String,
    program: fn(i32) -> Vec<Queens>,
) -> Diagnosis {
    diagnosis(|n| printed(&print(n, &program(n as i32))))
}

#[test]
fn printed_text_is_boards_or_a_count_by_all_its_sizes() {
    fn perms(boards: &[Queens], base: i32) -> String {
        let line = |it: &Queens| Vec::from_iter(it.iter().map(|(_, col)| (col + base).to_string()));
        boards.iter().map(|it| line(it).join(" ") + "\n").collect()
    }
    fn grids(n: usize, boards: &[Queens]) -> String {
        boards.iter().map(|it| format!("Solution:\n{}\n\n", board(n, it, 0))).collect()
    }
    let styles: [fn(usize, &[Queens]) -> String; 26] = [
        |_, boards| format!("Solutions: {}\nTime: 0.001 s", boards.len()),
        |n, boards| format!("N={n} solutions={} time=2", boards.len()),
        |n, boards| format!("{n} {}", boards.len()),
        |n, it| if it.is_empty() { "No solution".into() } else { format!("Q({n}) = {}", it.len()) },
        |_, boards| if boards.is_empty() { "0".into() } else { perms(boards, 1) },
        |_, boards| {
            let pairs = |it: &Queens| Vec::from_iter(it.iter().map(|(r, c)| format!("{r}-{c}")));
            boards.iter().map(|it| pairs(it).join(", ") + "\n").collect()
        },
        |n, boards| {
            let lines = perms(boards, 1);
            let lines = lines.lines().zip(1..).map(|(it, k)| format!("Solution {k}: {it}\n"));
            format!("N: {n}\n{}Total: {}", String::from_iter(lines), boards.len())
        },
        |n, boards| grids(n, boards).replace('Q', "*"),
        |_, boards| perms(boards, 0),
        |_, boards| perms(boards, 1),
        |_, boards| format!("{}{}\n", perms(boards, 0), boards.len()),
        |_, boards| format!("{}\n{}", boards.len(), perms(boards, 1)),
        |n, boards| format!("Enter n: \n{}Total solutions: {}\n", grids(n, boards), boards.len()),
        |n, boards| format!("{}{}", grids(n, boards), boards.len()),
        |n, boards| grids(n, boards).replace('.', "0 ").replace('Q', "1 "),
        |_, boards| boards.len().to_string(),
        |_, boards| format!("{}\nTime: 0.0021", boards.len()),
        |_, boards| format!("N-Queens solver\n{}\n4.1e-05", boards.len()),
        |n, boards| format!("Solutions: {}\nRecursive calls: {}", boards.len(), 10 * n),
        |_, boards| format!("Found {} solutions after 999 steps", boards.len()),
        |n, boards| grids(n, boards).replace('Q', "X"),
        |_, boards| {
            perms(boards, 0).lines().zip(1..).map(|(it, k)| format!("{k}) {it}\n")).collect()
        },
        |_, boards| {
            perms(boards, 0).replace(' ', ", ").lines().map(|it| format!("({it},)\n")).collect()
        },
        |n, boards| format!("{n} queens: {} solutions in {} ms.", boards.len(), 3 * n),
        |n, boards| format!("Enter n: Q({n}) = {}\ntime 0.25", boards.len()),
        |_, it| if it.is_empty() { "No solution".into() } else { it.len().to_string() },
    ];
    let all_rooks = |n| search(n, &|[_, c, _, col]| c == col);
    for (index, style) in styles.into_iter().enumerate() {
        let diagnosis = of_printed(style, right);
        assert!(diagnosis.ok, "style {index}: {diagnosis}");
        let diagnosis = of_printed(style, all_rooks);
        assert_eq!(causes(&diagnosis), ["no-diagonals"], "style {index}: {diagnosis}");
    }
    // A right total does not excuse wrong boards.
    let empty_grids = |n, boards: &[Queens]| {
        grids(n, boards).replace('Q', ".") + &format!("Total: {}", boards.len())
    };
    assert_eq!(causes(&of_printed(empty_grids, right)), ["shared-board"]);
    let wrong_total =
        |n, boards: &[Queens]| format!("{}Total: {}", grids(n, boards), boards.len() + 9);
    assert!(of_printed(wrong_total, right).to_string().contains("states a total of 10"));
    let doubled = |_, boards: &[Queens]| format!("{}{}", perms(boards, 0), 2 * boards.len());
    assert_eq!(of_printed(doubled, right).sizes[4].failure, Some(Failure::WrongTotal));
    // A board of one square is judged too.
    for at_one in
        ["", "No solution", "Solution:\nQ\n\nSolution:\nQ\n\n", "Solution:\n.\n\n", "Solution 1: 7"]
    {
        let style = |n, boards: &[Queens]| if n == 1 { at_one.into() } else { grids(n, boards) };
        assert!(!of_printed(style, right).ok, "{at_one}");
    }
    assert_eq!(of_printed(|_, _| "0".into(), right).sizes[0].given, Some(0));
    let two_numbers = |_, boards: &[Queens]| format!("{} after 999 calls", boards.len());
    assert_eq!(of_printed(two_numbers, right).patterns[0].id, "unreadable");
}

#[test]
fn one_list_gives_its_cause_if_the_board_is_plain() {
    let diagnose = |problem: Problem| {
        let problem_of = |_| Ok(problem.clone());
        let mut check = AnswerCheck::new(None, &problem_of, true).unwrap();
        for queens in search(6, &|[r, c, row, col]| c == col || col - c == row - r) {
            check.add(&board(6, &queens, 6)).unwrap();
        }
        check.finish(&[], None, &Work::new()).unwrap().diagnosis
    };
    assert_eq!(causes(&diagnose(Problem::queens(6).unwrap()).unwrap()), ["one-diagonal"]);
    assert!(diagnose(Problem::queens(6).unwrap().block("a1").unwrap()).is_none());
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let refusal = |sizes| examine(sizes, |_| boards(Vec::new())).unwrap_err().to_string();
    assert!(refusal(0..=3).contains("1 or more"));
    assert!(refusal(1..=19).contains("n = 18"));
    assert!(refusal(15..=15).contains("n = 14"));
}

fn assert_fits_a_screen(diagnosis: &Diagnosis) {
    let report = diagnosis.to_string();
    assert_eq!(diagnosis.patterns.is_empty(), diagnosis.ok, "{report}");
    assert!(report.lines().count() <= 40, "{report}");
    assert!(report.lines().all(|line| line.chars().count() <= 80), "{report}");
}

proptest! {
    #![proptest_config(Config {
        cases: 150, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default()
    })]

    /// Each solution is kept, dropped, doubled or damaged, by its own digit.
    #[test]
    fn any_change_to_a_right_answer_fails_with_a_pattern(
        fates in prop::collection::vec(0..12_usize, 1..6),
        direction in 0..8_u8,
    ) {
        let is_changed = std::cell::Cell::new(false);
        let program = |n: i32| {
            let mut boards = Vec::new();
            for (mut queens, &fate) in right(n).into_iter().zip(fates.iter().cycle()) {
                is_changed.set(is_changed.get() || fate < 3 || fate == 3 && n > 1);
                match fate {
                    0 => continue,
                    1 => boards.push(queens.clone()),
                    2 => _ = queens.pop(),
                    3 => queens[0].1 = (queens[0].1 + 1) % n,
                    _ => {}
                }
                boards.push(queens);
            }
            boards.reverse();
            boards
        };
        let diagnosis = of_boards(&program, direction);
        prop_assert_eq!(diagnosis.ok, !is_changed.get());
        assert_fits_a_screen(&diagnosis);
    }

    #[test]
    fn any_counts_get_a_report(
        counts in prop::collection::vec(
            prop_oneof![4 => -1..13_i128, 1 => any::<i128>(), 1 => Just(i128::MIN)],
            1..7,
        ),
    ) {
        let diagnosis = of_counts(&counts);
        prop_assert_eq!(diagnosis.ok, [1, 0, 0, 2, 10, 4].starts_with(&counts));
        assert_fits_a_screen(&diagnosis);
    }
}
