//! What `check` makes of answers that are more than bare boards, and what it says of them.

mod common;

use common::{fails, out, run_with};

const GRID: &str = ".Q..\n...Q\nQ...\n..Q.\n";

fn perms(options: &str, input: &str) -> String {
    let ran = run_with(&format!("convert --format perm {options}"), input);
    assert_eq!(ran.status, 0, "{input}: {ran:?}");
    ran.out
}

#[test]
fn no_solution_is_an_empty_list() {
    let wordings = [
        "No solution",
        "Solution does not exist",
        "No solutions found.",
        "IMPOSSIBLE",
        "s UNSATISFIABLE",
        "=====UNSATISFIABLE=====",
        "None",
        "[]",
        "",
        "0 solutions",
    ];
    for wording in wordings {
        for check in ["check", "check --all", "check -f json", "check -f svg"] {
            let status = |problem| run_with(&format!("{check} {problem}"), wording).status;
            let problems =
                ["--size 3", "--size 8 --place a1,b3", "--size 8 --place b4,d5", "--size 4", ""];
            assert_eq!(problems.map(status), [0, 0, 1, 1, 2], "{check}: {wording}");
        }
    }
    assert_eq!(["check --size 3", "check --size 4"].map(|it| run_with(it, "-1").status), [0, 1]);
}

#[test]
fn a_false_claim_of_no_solution_is_shown_one_and_an_undecided_one_is_no_verdict() {
    let ran = run_with("check --size 8 --place b4,d5", "s UNSATISFIABLE");
    let shown = Vec::from_iter(ran.out.lines().skip(1).take(8)).join("\n");
    assert_eq!(run_with("check --size 8 --place b4,d5", &shown).out, "board 1 (8x8): a solution\n");
    assert_eq!(run_with("check --size 900 --place a1 --time-limit 0", "").status, 3);
    assert_eq!(run_with("check --size 300 --pieces 250Q,900N", "").status, 3);
}

#[test]
fn whatever_could_be_a_board_is_judged_or_refused() {
    let status = |line: &str| run_with("check", &format!("{line}\n{GRID}")).status;
    let lines = ["Solution: 0123", "Solution: 1234", "Mine 1133 too", "Nodes: 1789", "In 1023 ms"];
    assert_eq!(lines.map(status), [1, 2, 2, 0, 0]);
    assert_eq!(status("Row 1 has 2\nRow 2 has 2\n"), 2);
}

#[test]
fn a_board_must_be_square_unless_the_problem_is_not() {
    let seven_rows = Vec::from_iter(out("solve 8").lines().take(7)).join("\n");
    for check in ["check", "check --all", "check --pieces 7Q", "check -f json"] {
        let ran = run_with(check, &seven_rows);
        assert!(
            ran.status == 1 && ran.out.contains("not square; if that is meant, give --size 7x8")
        );
    }
    assert_eq!(run_with("check --size 7x8", &seven_rows).status, 0);
}

#[test]
fn a_stated_total_is_part_of_the_answer() {
    let list = out("list 6");
    let status = |check, text: String| run_with(check, &text).status;
    for (total, verdict) in [("4", 0), ("8", 1), ("5", 1), ("3", 1), ("0", 1)] {
        for line in [format!("Total solutions: {total}"), total.to_owned()] {
            for check in ["check", "check --all"] {
                assert_eq!(status(check, format!("{list}{line}\n")), verdict, "{line}");
                assert_eq!(status(check, format!("{line}\n{list}")), verdict, "{line}");
            }
        }
    }
    // Beside some of the boards, it may count those or all.
    let one = |n, total| status("check", format!("{}Total: {total}", out(&format!("solve {n}"))));
    assert_eq!([one(8, 1), one(8, 92), one(8, 91), one(27, 91)], [0, 0, 1, 3]);
    assert_eq!(status("check --size 3", "No solution\nTotal: 1".into()), 1);
}

#[test]
fn a_total_is_known_in_many_wordings_and_other_figures_are_not() {
    let list = out("list 6");
    let status = |line: &str| run_with("check --all --size 6", &format!("{list}{line}\n")).status;
    let totals = "Solutions: K Time: 5 ms|Total solutions: K Backtracks: 17|Nodes: 9 Solutions: K|\
        n=6 solutions=K nodes=17|Number of solutions for 6 x 6 board is: K|numSolutions=K|ans = K|\
        solutionCount = K|Answer: K|Found K|K boards|Total solutions: K.0|Count K Nodes 17|\
        Found K solutions in 17 steps|Tried 9 boards and found K solutions|6 queens: K ways in 3 s";
    for line in totals.split('|') {
        let statuses = ["4", "8"].map(|total| status(&line.replace('K', total)));
        assert_eq!(statuses, [0, 1], "{line}");
    }
    let others = "Solutions per second: 35000|Solutions/sec: 500|Candidate solutions: 256|\
        Max solutions: 100|Memory: 1432 KB|Elapsed: 1234|Solutions found in 0.001 s|None|\
        No more solutions|UNSATISFIABLE|Date: 2024-03-01";
    for line in others.split('|') {
        assert_eq!(status(line), 0, "{line}");
    }
    for denial in ["Solution does not exist", "No solutions found.", "There is no solution"] {
        assert_eq!(status(denial), 1, "{denial}");
    }
}

#[test]
fn dashes_may_join_a_pair_end_a_heading_or_draw_an_empty_board() {
    let status = |text: &str| run_with("check", text).status;
    assert_eq!(status("0-1\n1-3\n2-0\n3-2\n"), 0);
    assert_eq!(status(&format!("1-\n{GRID}")), 0);
    assert_eq!(status(&format!("{GRID}\n\n----\n----\n----\n----\n")), 1);
    for only_square in ["0-0", "1-1", "[[0,0]]"] {
        assert_eq!(run_with("check --size 1", only_square).status, 0, "{only_square}");
    }
}

#[test]
fn a_total_is_not_a_board() {
    for text in ["2\n1 3 0 2\n2 0 3 1", "1 3 0 2\n2 0 3 1\n2", "1302\n2031\nTotal: 2"] {
        assert_eq!(perms("", text), "1 3 0 2\n2 0 3 1\n", "{text}");
    }
}

#[test]
fn a_lone_number_is_a_board_with_a_note_on_counts() {
    for number in ["0", "2413"] {
        let ran = run_with("check", number);
        assert!(ran.status == 0 && ran.err.contains("queens count"), "{ran:?}");
    }
}

#[test]
fn only_what_stands_in_answer_tags_is_graded() {
    let reply = |tried, answer| format!("I tried:\n{tried}\n\n<answer>{answer}</answer>\n{tried}");
    assert_eq!(run_with("check", &reply("0 1 2 3", "1 3 0 2")).status, 0);
    assert_eq!(run_with("check", &reply("1 3 0 2", "0 1 2 3")).status, 1);
}

#[test]
fn a_spreadsheet_reads_as_people_save_it() {
    let sheets = [
        "My board,,,\n,Q,,\n,,,Q\nQ,,,\n,,Q,\n",
        ",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,\n,,,,\n,,,,\n",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0\n",
        ";q;;\r\n;;;q\r\nq;;;\r\n;;q;\r\n",
    ];
    for sheet in sheets {
        assert_eq!(perms("--size 4", sheet), "1 3 0 2\n", "{sheet}");
    }
    let ran = run_with("check", ",Q,,\n,N/A,,Q\nQ,,,\n,,Q,\n");
    assert!(ran.status == 2 && ran.err.contains("line 2") && ran.err.contains("N/A"), "{ran:?}");
}

#[test]
fn an_index_comes_off_even_if_it_makes_the_table_square() {
    assert_eq!(perms("--size 4x3", "1,,Q,\n2,,,\n3,Q,,\n4,,,Q\n"), "1 -1 0 2\n");
}

#[test]
fn a_slip_in_a_first_cell_is_not_taken_for_a_label() {
    let ran = run_with("check", "#DIV/0!,3,5,0,2,4\n2,5,1,4,0,3\n");
    assert!(ran.status == 2 && ran.err.contains("#DIV/0!"), "{ran:?}");
}

#[test]
fn attacking_pairs_are_counted_as_a_pair_by_pair_loop_does() {
    for columns in [[0, 1, 2, 3, 4], [0, 0, 0, 0, 0], [4, 3, 0, 3, 1], [1, 0, 3, 2, 4_usize]] {
        let pairs = (0..5).flat_map(|row| (0..row).map(move |above| (above, row)));
        let attacks = |&(above, row): &(usize, usize)| {
            [0, row - above].contains(&columns[row].abs_diff(columns[above]))
        };
        let expected = pairs.filter(attacks).count();
        let text = format!("{columns:?}");
        let said = run_with("check", &text).out;
        assert!(said.contains(&format!("{expected} attacking pairs")), "{said}");
        let json = run_with("check --format json", &text).out;
        assert!(json.contains(&format!(r#""attacking_pairs":"{expected}""#)), "{json}");
    }
}

#[test]
fn the_verdict_shows_slant_and_shape() {
    assert!(run_with("check", "Q..\n.Q.\n...").out.contains("diagonal (╲)"));
    assert!(run_with("check", ".Q.\nQ..\n...").out.contains("diagonal (╱)"));
    assert!(run_with("check", "Q...\n..Q.").out.contains("(2x4, not square)"));
    assert!(!run_with("check", GRID).out.contains("not square"));
}

#[test]
fn by_column_transposes_numbers_but_not_a_grid() {
    assert_eq!(perms("--by-column", "1 3 0 2"), "2 0 3 1\n");
    assert_eq!(perms("--by-column", "(0,1) (1,3) (2,0) (3,2)"), "2 0 3 1\n");
    assert_eq!(perms("--by-column", GRID), "1 3 0 2\n");
}

#[test]
fn permutations_print_from_one_and_read_back() {
    assert_eq!(out("list 4 --format perm1"), "2 4 1 3\n3 1 4 2\n");
    assert_eq!(perms("", &out("list 7 --format perm1")), out("list 7 --format perm"));
}

#[test]
fn class_sizes_add_up_to_the_count() {
    for problem in ["5", "8", "4x6", "7 --torus"] {
        let classes = out(&format!("list {problem} --up-to-symmetry --class-sizes --format fen"));
        let size = |line: &str| line["class of ".len()..line.find(':').unwrap()].parse::<u64>();
        let total: u64 = classes.lines().map(|line| size(line).unwrap()).sum();
        assert_eq!(format!("{total}\n"), out(&format!("count {problem}")), "{problem}");
    }
    fails("list 8 --up-to-symmetry --class-sizes --format json", 2, "--class-sizes");
}

/// To count 24 queens would take days.
#[test]
fn a_list_that_misses_a_board_is_judged_without_a_count() {
    let ran = run_with("check --all", &out("solve 24 --format perm"));
    assert_eq!(ran.status, 1, "{ran:?}");
}

#[test]
fn export_refuses_what_it_cannot_write() {
    fails("export 4 --pieces 2N", 2, "only queens");
    fails("export 8 --up-to-symmetry", 2, "--up-to-symmetry");
    fails("export 1001", 2, "limited to 1000000 squares");
}
