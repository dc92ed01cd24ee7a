//! `solve`, `check`, `convert` and `puzzle`.

mod common;

use common::{fails, out, run, run_with};

#[test]
fn every_text_format_is_read_back() {
    for (problem, rules) in [
        ("6", ""),
        ("8", ""),
        ("1", ""),
        ("2x6 --place c1,e2", "--size 2x6 --place c1,e2"),
        ("4x6", "--size 4x6"),
        ("4 --pieces 2R,4N", "--size 4 --pieces 2R,4N"),
    ] {
        let grids = out(&format!("list {problem}"));
        for format in ["grid", "perm", "json", "jsonl", "squares", "fen"] {
            if format == "perm" && rules.contains("pieces") {
                fails(&format!("list {problem} --format perm"), 2, "only queens");
                continue;
            }
            let text = out(&format!("list {problem} --format {format}"));
            assert_eq!(
                run_with(&format!("convert {}", rules.split(" --").next().unwrap()), &text).out,
                grids,
                "{text}"
            );
            let checked = run_with(&format!("check --all {rules}"), &text);
            assert!(checked.status == 0 && checked.out.starts_with("complete"), "{checked:?}");
        }
    }
    for n in [0, 3] {
        assert_eq!(
            run_with(&format!("check --all --size {n}"), &out(&format!("list {n}"))).status,
            0
        );
    }
}

#[test]
fn check_all_names_wrong_repeated_and_missing_boards_in_any_order() {
    let all = out("list 8 --format perm");
    let lines: Vec<_> = all.lines().rev().collect();
    assert_eq!(run_with("check --all", &lines.join("\n")).status, 0);

    let partial = run_with("check --all", &lines[..52].join("\n"));
    let named: Vec<_> =
        partial.out.lines().filter_map(|line| line.strip_prefix("missing: ")).rev().collect();
    assert_eq!((partial.status, &named[..]), (1, &lines[52..]));

    let report = run_with(
        "check --all --format json",
        &format!("{}\n0 1 2 3 4 5 6 7\n{}", lines[1..].join("\n"), lines[2]),
    );
    let json: serde_json::Value = serde_json::from_str(&report.out).unwrap();
    assert_eq!((report.status, &json["ok"], &json["solutions"]), (1, &false.into(), &"92".into()));
    assert_eq!(json["boards"][0]["board"], 92);
    assert_eq!(json["repeated"], serde_json::json!([{"board": 93, "first": 2}]));
    assert_eq!(json["missing"], serde_json::json!([lines[0]]));
}

#[test]
fn check_all_sums_up_many_faults_and_names_the_cause() {
    let rooks = out("list 7 --pieces 7R").replace('R', "Q");
    let ran = run_with("check --all", &rooks);
    assert!(ran.out.lines().count() < 70, "{}", ran.out);
    assert!(ran.out.contains("Likely cause: no-diagonals"), "{}", ran.out);
    assert!(ran.out.ends_with("5040 boards for 40 solutions; 5000 wrong, 0 repeated, 0 missing\n"));
    assert_eq!(
        run_with("check --all --limit 70", &rooks).out.matches("not a solution").count(),
        70
    );

    let json = run_with("check --all --format json", &rooks).out;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["boards"].as_array().unwrap().len(), 5000);
    assert_eq!(json["causes"][0]["id"], "no-diagonals");

    let blocked = run_with("check --all --block a1", &rooks).out;
    assert!(blocked.contains("720 with a piece on a blocked square"), "{blocked}");
    assert!(!blocked.contains("cause"));
}

#[test]
fn a_batch_of_puzzles_has_no_repeats() {
    let batch = out("puzzle 6 --count 20 --seed 3 --format jsonl");
    let different: std::collections::BTreeSet<_> = batch.lines().collect();
    assert_eq!((different.len(), batch.lines().count()), (20, 20));
    assert!(batch.starts_with(&out("puzzle 6 --seed 3 --format jsonl")));
    assert!(different.iter().all(|puzzle| run_with("count --board -", puzzle).out == "1\n"));
    // Each of the 8 queens of the two solutions is a puzzle by itself.
    let too_many = run("puzzle 4 --count 9 --format jsonl");
    assert_eq!((too_many.status, too_many.out.lines().count()), (2, 8));
    assert!(too_many.err.contains("only 8"));
}

#[test]
fn check_all_does_not_wait_for_a_long_count() {
    let ran = run_with("check --all --limit 2", &out("solve 30"));
    assert!(
        ran.status == 1
            && ran.out.matches("missing: ").count() == 2
            && ran.out.contains("many missing"),
        "{ran:?}"
    );
}

#[test]
fn check_says_why() {
    for (options, board, why) in [
        ("", "[1,3,0,4,2]", "b5 (row 0) and e2 (row 3) attack each other along a diagonal (╲)"),
        ("", "[1,3,3,2]", "along a column"),
        ("", "QQ..\n....\n....\n....", "2 queens are missing"),
        ("--place c4", "1 3 0 2", "the given queen on c4"),
        ("--block b4", "1 3 0 2", "blocked"),
        ("--torus", "1 3 0 2", "diagonal"),
        ("--size 5", ".Q..\n...Q\nQ...\n..Q.", "the problem is 5x5"),
        ("--pieces KN", "K..\n..N\n...", "the knight on c2 (row 1) attacks the king on a3"),
    ] {
        let ran = run_with(&format!("check {options}"), board);
        assert!(ran.status == 1 && ran.out.contains(why), "{ran:?}");
    }
    assert_eq!(run_with("check", ".Q..\n..Z.").status, 2);
    fails("check no-such-file", 2, "no-such-file");
}

#[test]
fn a_puzzle_is_solved_and_the_answer_held_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.txt");
    for format in ["grid", "perm", "json", "fen"] {
        let puzzle = out(&format!("puzzle 14 --seed 7 --format {format}"));
        assert_eq!(puzzle, out(&format!("puzzle 14 --seed 7 --format {format}")));
        std::fs::write(&path, &puzzle).unwrap();
        assert_eq!(run_with("count --board -", &puzzle).out, "1\n");
        let check = format!("check --board {}", path.display());
        assert_eq!(run_with(&check, &out(&format!("solve --board {}", path.display()))).status, 0);
        assert_eq!(run_with(&check, &out("solve 14")).status, 1);
    }
    fails(&format!("solve 9 --board {}", path.display()), 2, "14x14, not 9x9");
}

#[test]
fn solve_gives_a_board_or_a_proof_and_never_mistakes_a_time_limit_for_one() {
    assert_eq!(out("solve 4 --format json"), "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]\n");
    assert_eq!(run_with("check", &out("solve 100000")).status, 0);
    assert_eq!(out("solve 500 --seed 1"), out("solve 500 --seed 1 --threads 1"));
    assert_ne!(out("solve 500 --seed 1"), out("solve 500 --seed 2"));
    assert!(out("solve 8 --pieces KQRBNA --format svg").contains("href=\"#amazon\""));
    fails("solve 3", 1, "no solution");
    fails("solve 8 --place a1,h8", 1, "h8 (row 0) and a1 (row 7)");
    fails("solve 8 --pieces 33N", 1, "at most 32 knights");
    fails("solve 1000000 --seed 1 --time-limit 0", 3, "time limit");
    fails("solve 8 --place z9", 2, "off the 8x8 board");
    fails("solve 8 --pieces 8Z", 2, "K Q R B N A");
    fails("solve 100000 --format grid", 2, "use perm");
    fails("count 8 --place b4 --even-rows 0x1", 2, "--even-rows");
    fails("puzzle 2", 1, "no solution");
}

#[test]
fn cures_are_worded_as_options() {
    fails("count 8 --place Nb4", 2, "name all its pieces with --pieces");
    assert!(run_with("convert", "[1,3,3,2]").err.contains("--base 0 or --base 1"));
    assert!(run_with("convert", "[[0,1],[1,0]]").err.contains("--from grid"));
    assert!(run_with("check", "N").out.contains("name the pieces with --pieces"));
}

#[test]
fn a_large_list_points_to_any_order() {
    assert!(run("list 200 --limit 1 --time-limit 0.1").err.contains("--any-order"));
    assert!(
        run_with("check", &out("list 1000 --limit 5 --any-order")).out.contains("all 5 boards")
    );
}

#[test]
fn a_batch_gets_its_answer_key_and_is_checked_against_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("batch.txt");
    let check = format!("check --board {}", path.display());
    let hopeless = run_with("convert", "0 2 -1 -1 -1 -1 -1 -1").out;
    for format in ["grid", "perm", "json", "jsonl", "fen"] {
        let puzzles = out("puzzle 8 --count 3 --seed 5");
        let batch = format!("{hopeless}\n{puzzles}\n{hopeless}\n{hopeless}\n{puzzles}");
        std::fs::write(&path, run_with(&format!("convert -f {format}"), &batch).out).unwrap();
        let key = run(&format!("solve --board {} -f {format}", path.display()));
        assert!(key.status == 1 && key.err.contains("puzzle 5 has no solution"), "{key:?}");
        let checked = run_with(&check, &key.out);
        assert!(
            checked.status == 0 && checked.out.ends_with("all 9 answers are right\n"),
            "{checked:?}"
        );
    }
    std::fs::write(&path, out("puzzle 8 --count 3 --seed 5")).unwrap();
    let key = out(&format!("solve --board {} -f perm", path.display()));
    let [a, b, c] = Vec::from_iter(key.lines())[..] else { panic!("{key}") };
    let status = |answers: &[&str]| run_with(&check, &answers.join("\n")).status;
    assert_eq!([status(&[a, b, c]), status(&[b, a, c]), status(&[a, b])], [0, 1, 1]);
    assert_eq!([status(&[a, b, c, "Total: 3"]), status(&[a, b, c, "Total: 5"])], [0, 1]);
    assert_eq!(status(&[a, b, c, "no solution"]), 2);
    // A labelled denial keeps its place, or the next board would pass for the first puzzle's.
    assert_eq!(status(&["Puzzle 1: no solution", a, b]), 1);
    let ran = run_with(&check, &["1. no solution", b, c].join("\n"));
    assert!(ran.out.ends_with("1 of 3 answers is wrong\n"), "{ran:?}");
    // The cure that the reader names is an option here too.
    assert!(run_with("solve --board -", "b4 d5").err.contains("--size 8"));
    assert_eq!(run_with("count --size 8 --board -", "b4 d5").out, "2\n");
    assert_eq!([status(&[a, "no solution", c]), status(&[a, b, c, a])], [1, 2]);
    fails(&format!("count --board {}", path.display()), 2, "keep one board");
}
