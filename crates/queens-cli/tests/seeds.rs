//! Users store seeds, so each must keep its meaning. These outputs are the first release's.

mod common;

use common::out;

fn gives(line: &str, expected: &str) {
    assert_eq!(out(line).trim_end(), expected, "{line}");
}

#[test]
fn solutions() {
    gives("solve 8 --seed 1 -f perm", "6 1 5 2 0 3 7 4");
    gives("solve 20 --seed 2 -f perm", "4 14 3 0 18 8 11 17 10 16 19 5 7 1 12 6 15 13 2 9");
    gives(
        "solve 40 --seed 3 -f perm",
        "21 13 30 23 9 37 22 2 27 31 17 25 4 10 8 18 14 3 33 6 11 39 28 32 24 38 15 35 1 5 34 16 \
         20 26 12 36 7 19 0 29",
    );
    gives("solve 12 --seed 4 --place b4 --block a1 -f perm", "8 11 5 0 2 10 7 3 1 9 4 6");
}

#[test]
fn solutions_with_other_pieces_and_boards() {
    gives("solve 8 --pieces KQRBN --seed 5 -f fen", "6R1/2Q5/8/8/8/8/5N2/1K3B2");
    gives(
        "solve 13 --pieces 13A --seed 6 -f fen",
        "9A3/6A6/1A11/10A2/4A8/A12/8A4/5A7/11A1/2A10/7A5/12A/3A9",
    );
    gives("solve 6x9 --seed 7 -f fen", "Q8/7Q1/1Q7/4Q4/6Q2/8Q");
    gives("solve 4 --pieces 8N --seed 8 -f fen", "N2N/N2N/N2N/N2N");
    gives("solve 11 --torus --seed 9 -f perm", "4 10 5 0 6 1 7 2 8 3 9");
}

#[test]
fn puzzles() {
    gives("puzzle 8 -f perm", "-1 -1 -1 3 1 -1 2 -1 # 0-based");
    gives("puzzle 12 --seed 7 -f perm", "-1 -1 6 -1 -1 0 -1 -1 -1 -1 7 10");
    gives(
        "puzzle 40 --seed 1 -f perm",
        "20 28 23 21 -1 9 -1 38 34 18 6 -1 1 -1 7 -1 15 0 -1 -1 27 37 32 10 29 39 14 5 2 -1 -1 3 \
         33 -1 -1 26 -1 -1 30 -1",
    );
}

#[test]
fn estimates() {
    gives("estimate 20 --seed 1 --samples 20000", "3.93e10 ± 0.13e10");
    gives("estimate 70 --seed 2 --samples 10000", "5.59e71 ± 0.53e71");
    gives("estimate 130 --seed 3 --samples 10000", "7.71e166 ± 0.96e166");
}

/// Only the SAT solver completes this board. Left to itself, CaDiCaL would take `CADICAL_PHASE`
/// from the environment, and find another solution.
#[cfg(feature = "cadical")]
#[test]
fn a_hard_completion_whatever_the_environment() {
    let is_free = |r: u32, c: u32| (31 * r * r + 17 * c * c + 7 * r * c + r + 3 * c) % 101 < 17;
    let row = |r| (0..50).map(|c| if is_free(r, c) { '.' } else { '#' }).collect::<String>();
    let board = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&board, (0..50).map(row).collect::<Vec<_>>().join("\n")).unwrap();
    let expected = "41 31 23 21 36 13 49 30 22 35 7 18 40 9 19 34 47 3 1 4 8 24 44 27 11 42 \
        46 33 28 45 12 20 6 32 25 29 0 16 5 15 38 43 26 14 37 17 2 48 10 39";
    let meddling = [("CADICAL_PHASE", "0"), ("CADICAL_SHUFFLE", "1"), ("CADICAL_VERBOSE", "3")];
    for variables in [&meddling[..0], &meddling] {
        let mut solve = common::command("solve --seed 1 -f perm --board");
        let output = solve.arg(board.path()).envs(variables.iter().copied()).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim_end(), expected);
        assert_eq!(output.stderr, b"");
    }
}
