//! Patterns in boards that are wrong before any attack is looked for.

use queens::words::counted;
use queens::{Board, Square};

use super::finding::{Detector, Finding};
use crate::diagnose::facts::{self, well_sized};
use crate::size_result::SizeResult;

pub const DETECTORS: &[Detector] =
    &[all_alike, wrong_size, no_queens, too_few_queens, too_many_queens, same_rows, growing_rows];

/// `All 12 boards have`, `5 of the 12 boards have`.
fn share_that_has(some: usize, sizes: &[SizeResult]) -> String {
    let all: usize = sizes.iter().map(|size| size.all_boards().len()).sum();
    match some {
        1 if all == 1 => "The board has".to_owned(),
        1 => format!("1 of the {all} boards has"),
        _ if some == all => format!("All {all} boards have"),
        _ => format!("{some} of the {all} boards have"),
    }
}

fn all_alike(sizes: &[SizeResult]) -> Option<Finding> {
    let holds = facts::has_several_boards(sizes) && facts::has_boards_alike(sizes);
    holds.then(|| Finding::new("all-alike", "At each size, all the boards are alike."))
}

fn wrong_size(sizes: &[SizeResult]) -> Option<Finding> {
    let misfits = sizes.iter().flat_map(|size| {
        size.wrong_boards().filter(|board| !size.fits(board)).map(|board| (board, size.n))
    });
    let misfits: Vec<_> = misfits.collect();
    let &(last, n) = misfits.last()?;
    let have = share_that_has(misfits.len(), sizes);
    let rows = counted(last.size().rows(), "row");
    let cols = counted(last.size().cols(), "square");
    let message = if misfits.iter().all(|(board, _)| board.size().rows() == 0) {
        format!("{have} no rows at all.")
    } else {
        format!("{have} the wrong size: at n = {n}, one has {rows} of {cols}.")
    };
    Some(Finding::new("wrong-size", message))
}

fn no_queens(sizes: &[SizeResult]) -> Option<Finding> {
    let empty = well_sized(sizes).filter(|(board, _)| board.pieces().len() == 0).count();
    let message = format!("{} no queens at all.", share_that_has(empty, sizes));
    is_all_empty(sizes).then(|| Finding::new("no-queens", message))
}

fn is_all_empty(sizes: &[SizeResult]) -> bool {
    let mut queens = well_sized(sizes).map(|(board, _)| board.pieces().len()).peekable();
    queens.peek().is_some() && queens.all(|queens| queens == 0)
}

fn too_few_queens(sizes: &[SizeResult]) -> Option<Finding> {
    let short: Vec<_> = well_sized(sizes).filter(|&(board, n)| board.pieces().len() < n).collect();
    if short.is_empty() || is_all_empty(sizes) {
        return None;
    }
    type Edge = fn(Square, u32) -> bool;
    let edges: [(&str, Edge); 4] = [
        ("top row", |square, _| square.row == 0),
        ("bottom row", |square, n| square.row == n - 1),
        ("first column", |square, _| square.col == 0),
        ("last column", |square, n| square.col == n - 1),
    ];
    let is_always_empty = |(_, is_on): &(&str, Edge)| {
        short.iter().all(|&(board, n)| !board.occupied().any(|square| is_on(square, n as u32)))
    };
    let lacks_one = short.iter().all(|&(board, n)| board.pieces().len() == n - 1);
    let have = share_that_has(short.len(), sizes);
    let mut message =
        format!("{have} {}.", if lacks_one { "one queen too few" } else { "too few queens" });
    if let Some((edge, _)) = edges.into_iter().find(is_always_empty) {
        message += &format!(" On each of them the {edge} is empty.");
    }
    Some(Finding::new("too-few-queens", message))
}

fn too_many_queens(sizes: &[SizeResult]) -> Option<Finding> {
    let crowded = facts::crowded_boards(sizes);
    let message = format!("{} more than n queens.", share_that_has(crowded, sizes));
    (crowded > 0).then(|| Finding::new("too-many-queens", message))
}

fn same_rows(sizes: &[SizeResult]) -> Option<Finding> {
    let message = "On every wrong board, all the rows are the same.";
    facts::has_rows_alike(sizes).then(|| Finding::new("same-rows", message))
}

fn growing_rows(sizes: &[SizeResult]) -> Option<Finding> {
    let grows = |(board, n): (&Board, usize)| {
        let is_in_next_row = |queen: Square| {
            let below = Square { row: queen.row + 1, ..queen };
            below.row as usize == n || board.piece_at(below).is_some()
        };
        board.occupied().all(is_in_next_row)
    };
    let holds = facts::crowded_boards(sizes) > 0
        && !facts::has_rows_alike(sizes)
        && well_sized(sizes).all(grows);
    let message = "On every wrong board, each row also has the queens of the row above. Is one \
                   buffer used to draw all the rows?";
    holds.then(|| Finding::new("growing-rows", message))
}

/// The least that can be said of wrong boards.
pub fn some_are_wrong(sizes: &[SizeResult]) -> Option<Finding> {
    let wrong = sizes.iter().map(|size| size.wrong.len()).sum();
    let message =
        format!("{} something other than n queens at peace.", share_that_has(wrong, sizes));
    (wrong > 0).then(|| Finding::new("wrong-boards", message))
}
