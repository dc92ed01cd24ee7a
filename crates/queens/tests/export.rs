//! Exported clauses have just the problem's solutions. `.ci/solvers` tries other people's solvers.

use std::collections::BTreeSet;

use queens::{Board, Problem, Size, SolverFormat, Square, Work};

/// Every model, by trying both values of each variable in turn.
fn models(clauses: &[Vec<i64>], variables: usize, values: &mut Vec<bool>) -> Vec<Vec<bool>> {
    let is_false =
        |&literal: &i64| values.get(literal.unsigned_abs() as usize - 1) == Some(&(literal < 0));
    if clauses.iter().any(|clause| clause.iter().all(is_false)) {
        return Vec::new();
    }
    if values.len() == variables {
        return vec![values.clone()];
    }
    let mut found = Vec::new();
    for value in [false, true] {
        values.push(value);
        found.extend(models(clauses, variables, values));
        values.pop();
    }
    found
}

/// The queens of each model of the exported clauses.
fn exported_solutions(problem: &Problem) -> Vec<BTreeSet<Square>> {
    let mut bytes = Vec::new();
    problem.export(SolverFormat::Cnf, &mut bytes, &Work::new()).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let numbers = |line: &str| line.split(' ').filter_map(|it| it.parse().ok()).collect();
    let mut lines = text.lines().filter(|line| !line.starts_with('c')).map(numbers);
    let header: Vec<i64> = lines.next().unwrap();
    let clauses: Vec<_> = lines.map(|it| it.strip_suffix(&[0]).unwrap().to_vec()).collect();
    assert_eq!(clauses.len() as i64, header[1]);

    let rows = problem.size().rows() as u32;
    let cols = problem.size().cols() as u32;
    let queens = |model: Vec<bool>| {
        let true_squares = (0..rows * cols).filter(|&index| model[index as usize]);
        true_squares.map(|index| Square::new(index / cols, index % cols)).collect()
    };
    models(&clauses, header[0] as usize, &mut Vec::new()).into_iter().map(queens).collect()
}

fn assert_same_solutions(problem: &Problem) {
    let queens = |board: queens::Result<Board>| board.unwrap().pieces().map(|it| it.0).collect();
    let mut ours: Vec<BTreeSet<_>> = problem.solutions(&Work::new()).unwrap().map(queens).collect();
    let mut theirs = exported_solutions(problem);
    ours.sort();
    theirs.sort();
    assert_eq!(theirs, ours, "{problem:?}");
}

#[test]
fn each_model_is_one_solution() {
    for size in ["1", "2", "3", "4", "5", "6", "3x5", "5x3"] {
        assert_same_solutions(&Problem::new(size.parse::<Size>().unwrap()));
    }
}

#[test]
fn the_rules_are_exported_too() {
    for puzzle in [".Q...\n.....\n.....\n.....\n.....", "#....\n..#..\n.....\n....#\n....."] {
        assert_same_solutions(&Problem::from_board(puzzle.parse().unwrap()));
    }
    for n in [4, 5] {
        assert_same_solutions(&Problem::queens(n).unwrap().torus(true));
    }
    for count in 1..=4 {
        let pieces = format!("{count}Q").parse().unwrap();
        assert_same_solutions(&Problem::queens(3).unwrap().pieces(pieces));
    }
}
