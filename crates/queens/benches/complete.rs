//! Times completion on one thread, beside a fixed-order bitmask search and beside CaDiCaL on a
//! plain encoding.
//!
//!     cargo bench --bench complete -- [DATA]
//!
//! DATA is a folder with `csplib/verdicts.tsv` and the instances that it lists.

mod common;

use std::fs;
use std::path::Path;

use common::{arguments, count, one_thread, plain_count, race, timed};
use queens::{Board, Problem, Reader, Result, Square};

fn free_rows(board: &Board) -> Vec<u32> {
    let n = board.size().rows() as u32;
    let is_free = |row, col| !board.is_blocked(Square { row, col });
    let free_in = |row| (0..n).filter(|&col| is_free(row, col)).map(|col| 1 << col).sum();
    (0..n).map(free_in).collect()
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

fn instances(data: &Path, prefix: &str, rival: &str, solve: fn(&Board) -> bool) -> Result<()> {
    let verdicts = fs::read_to_string(data.join("csplib/verdicts.tsv"))?;
    let mut boards = Vec::new();
    for row in verdicts.lines().filter(|row| row.starts_with(prefix)) {
        let fields: Vec<_> = row.split('\t').collect();
        let reader = fields[1].parse().map_or(Reader::new(), |used| Reader::new().diagonals(used));
        boards.push(reader.boards(fs::File::open(data.join("csplib").join(fields[0]))?).only()?);
    }
    let verdicts = |solve: fn(&Board) -> bool| Vec::from_iter(boards.iter().map(solve));
    let ours = || verdicts(|board| completion(board, None).is_some());
    race(prefix, 1, &[("ours", &ours), (rival, &|| verdicts(solve))]);
    Ok(())
}

fn completion(board: &Board, seed: Option<u64>) -> Option<Board> {
    Problem::from_board(board.clone()).solve(seed, &one_thread()).expect("no limit").board()
}

fn main() -> Result<()> {
    for n in [1000, 1_000_000, 10_000_000] {
        let empty = Problem::queens(n)?;
        let (solution, seconds) = timed(|| completion(empty.board(), Some(1)).expect("n is not 3"));
        let in_even_rows = solution.pieces().filter(|(square, _)| square.row % 2 == 0);
        let half = Board::new(solution.size(), in_even_rows, [])?;
        let (_, again) = timed(|| completion(&half, Some(2)));
        println!("{n}: {seconds:.3} s for a random solution, {again:.3} s with half of it given");
    }
    println!("puzzle 50: {:.2} s", timed(|| queens::puzzle(50, 1, &one_thread())).1);

    let problem = Problem::queens(17)?.block("a1,d5")?;
    let ours = || count(&problem, one_thread());
    let plain = || plain_count(&free_rows(problem.board()), 0, 0, 0);
    race("count 17 --block a1,d5", 1, &[("ours", &ours), ("bitmask search", &plain)]);

    for data in arguments(&[]).1 {
        instances(&data, "blocked/", "CaDiCaL alone", plain_sat)?;
        let in_fixed_order = |board: &Board| fixed_order(&free_rows(board), 0, 0, 0);
        instances(&data, "diagonals/diag-21", "fixed-order search", in_fixed_order)?;
    }
    Ok(())
}
