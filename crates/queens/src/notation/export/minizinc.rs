//! A problem as a MiniZinc model: a variable for each row's column.

use std::io::{self, Write};

use crate::board::Line;
use crate::{Problem, Size, Square};

pub fn write(problem: &Problem, out: &mut impl Write) -> io::Result<()> {
    let Size { rows, cols } = problem.size();
    let queens = problem.pieces.total();
    // The falling diagonals are numbered from the top right corner.
    let mut diagonals = ["r + q[r]".to_owned(), format!("r + {cols} - q[r]")];
    if problem.geometry.is_torus() {
        let lines = problem.geometry.lines(Line::Rising);
        diagonals = diagonals.map(|diagonal| format!("({diagonal}) mod {lines} + 1"));
    }
    let lines = ["q[r]".to_owned()].into_iter().chain(diagonals);

    writeln!(out, "% Queens: {queens}. Board: {}.", problem.size())?;
    writeln!(
        out,
        "% q[r] is the column of the queen in row r. Both count from 1, at the top left."
    )?;
    if queens == rows as usize {
        writeln!(out, "include \"alldifferent.mzn\";")?;
        writeln!(out, "array[1..{rows}] of var 1..{cols}: q;")?;
        for line in lines {
            writeln!(out, "constraint alldifferent([{line} | r in 1..{rows}]);")?;
        }
    } else {
        writeln!(out, "% A row with no queen has 0.")?;
        writeln!(out, "include \"alldifferent_except_0.mzn\";")?;
        writeln!(out, "array[1..{rows}] of var 0..{cols}: q;")?;
        writeln!(out, "constraint sum(r in 1..{rows})(q[r] > 0) = {queens};")?;
        for line in lines {
            let line = format!("(q[r] > 0) * ({line})");
            writeln!(out, "constraint alldifferent_except_0([{line} | r in 1..{rows}]);")?;
        }
    }
    for Square { row, col } in problem.board.occupied() {
        writeln!(out, "constraint q[{}] = {};", row + 1, col + 1)?;
    }
    for Square { row, col } in problem.board.blocked() {
        writeln!(out, "constraint q[{}] != {};", row + 1, col + 1)?;
    }
    writeln!(out, "solve :: int_search(q, first_fail, indomain_median) satisfy;")?;
    writeln!(out, r#"output [if fix(q[r]) = c then "Q" else "." endif"#)?;
    writeln!(
        out,
        r#"  ++ if c = {cols} then "\n" else "" endif | r in 1..{rows}, c in 1..{cols}];"#
    )
}
