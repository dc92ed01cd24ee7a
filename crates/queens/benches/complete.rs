//! Times completion on one thread, beside a fixed-order bitmask search and beside CaDiCaL on a
//! plain encoding.
//!
//!     cargo bench --bench complete -- [DATA]
//!
//! DATA is a folder with `csplib/verdicts.tsv` and the instances that it lists.

mod common;

use std::fs;
use std::path::Path;

use common::{arguments, one_thread, plain_count, race, timed};
use queens::{Board, Problem, Reader, Square};

fn free_rows(board: &Board) -> Vec<u32> {
    let n = board.size().rows() as u32;
    (0..n)
        .map(|row| {
            (0..n).filter(|&col| !board.is_blocked(Square { row, col })).map(|col| 1 << col).sum()
        })
        .collect()
}

fn fixed_order(free: &[u32], cols: u32, left: u32, right: u32) -> bool {
    let Some((row, below)) = free.split_first() else { return true };
    let mut untried = row & !(cols | left | right);
    while untried != 0 {
        let queen = untried & untried.wrapping_neg();
        untried ^= queen;
        if fixed_order(below, cols | queen, (left | queen) >> 1, (right | queen) << 1) {
            return true;
        }
    }
    false
}

/// A variable for each square, a clause for each row and each column, and one for each pair of
/// squares that attack.
fn plain_sat(board: &Board) -> bool {
    let n = board.size().rows() as i32;
    let mut solver = cadical::Solver::<cadical::Timeout>::new();
    for square in board.blocked() {
        solver.add_clause([-(square.row as i32 * n + square.col as i32 + 1)]);
    }
    for line in 0..n {
        solver.add_clause((0..n).map(|col| line * n + col + 1));
        solver.add_clause((0..n).map(|row| row * n + line + 1));
    }
    for (a, b) in (0..n * n).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let down = a / n - b / n;
        let across = (a % n - b % n).abs();
        if down == 0 || across == 0 || down == across {
            solver.add_clause([-a - 1, -b - 1]);
        }
    }
    solver.solve().expect("there is no limit")
}

fn instances(data: &Path, prefix: &str, rival: &str, solve: impl Fn(&Board) -> bool) {
    let mut ours = 0.0;
    let mut theirs = 0.0;
    let mut count = 0;
    let verdicts =
        fs::read_to_string(data.join("csplib/verdicts.tsv")).expect("DATA has csplib/verdicts.tsv");
    for row in verdicts.lines().filter(|row| row.starts_with(prefix)) {
        let fields: Vec<_> = row.split('\t').collect();
        let reader =
            fields[1].parse().map_or(Reader::new(), |diagonals| Reader::new().diagonals(diagonals));
        let board = reader
            .boards(fs::File::open(data.join("csplib").join(fields[0])).expect("it is listed"))
            .only()
            .expect("it reads");
        let problem = Problem::from_board(board.clone());
        let seconds = race(
            1,
            &[&|| problem.solve(None, &one_thread()).expect("no limit").board().is_some(), &|| {
                solve(&board)
            }],
        );
        (ours, theirs, count) = (ours + seconds[0], theirs + seconds[1], count + 1);
    }
    println!("{count} of {prefix}*: {ours:.2} s, {rival} {theirs:.2} s, {:.1}×", theirs / ours);
}

fn main() {
    let solve = |problem: &Problem| {
        timed(|| problem.solve(Some(1), &one_thread()).expect("no limit").board().expect("solved"))
    };
    for n in [1000, 1_000_000, 10_000_000] {
        let (solution, seconds) = solve(&Problem::queens(n).expect("n is in range"));
        let half =
            Board::new(solution.size(), solution.pieces().filter(|(at, _)| at.row % 2 == 0), [])
                .expect("it fits");
        let problem = Problem::from_board(half);
        let again = timed(|| problem.solve(Some(2), &one_thread()).expect("no limit")).1;
        println!(
            "n = {n}: {seconds:.3} s for a random solution, {again:.3} s with half of it given"
        );
    }
    println!("puzzle 50: {:.2} s", timed(|| queens::puzzle(50, 1, &one_thread())).1);

    let problem = Problem::queens(17).and_then(|it| it.block("a1,d5")).expect("the squares exist");
    let ours = || problem.count(&one_thread()).expect("no limit").to_string();
    let seconds =
        race(1, &[&ours, &|| plain_count(&free_rows(problem.board()), 0, 0, 0).to_string()]);
    println!(
        "count 17 --block a1,d5: {:.2} s, bitmask search {:.2} s, {:.1}×",
        seconds[0],
        seconds[1],
        seconds[1] / seconds[0]
    );

    for data in arguments(&[]).1 {
        instances(&data, "blocked/", "CaDiCaL alone", plain_sat);
        instances(&data, "diagonals/diag-21", "fixed-order search", |board| {
            fixed_order(&free_rows(board), 0, 0, 0)
        });
    }
}
