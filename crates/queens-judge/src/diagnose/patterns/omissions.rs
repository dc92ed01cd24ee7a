//! Patterns in which solutions are missing, and which come again.

use std::collections::HashMap;

use queens::words::counted;
use queens::{Board, Square};

use super::finding::{Detector, Finding};
use crate::size_result::SizeResult;

pub const DETECTORS: &[Detector] = &[repeats, which_are_missing, how_many_are_missing];

/// Whether a square is of some kind, given the number of the last row.
type Region = fn(Square, u32) -> bool;

/// Places that a loop or a test may leave out. The narrower come first.
const REGIONS: [(&str, Region); 13] = [
    ("in the first row's last column", |at, last| at.row == 0 && at.col == last),
    ("in the first row's first column", |at, _| at.row == 0 && at.col == 0),
    ("in the last row's last column", |at, last| at.row == last && at.col == last),
    ("in the last row's first column", |at, last| at.row == last && at.col == 0),
    ("in the middle of the first row", |at, last| at.row == 0 && 2 * at.col == last),
    ("in the middle of the first column", |at, last| at.col == 0 && 2 * at.row == last),
    ("in a corner", |at, last| [0, last].contains(&at.row) && [0, last].contains(&at.col)),
    ("in the right half of the first row", |at, last| at.row == 0 && 2 * at.col > last),
    ("in the left half of the first row", |at, last| at.row == 0 && 2 * at.col < last),
    ("in the first row, from its middle on", |at, last| at.row == 0 && 2 * at.col >= last),
    ("in the lower half of the first column", |at, last| at.col == 0 && 2 * at.row > last),
    ("where row = col", |at, _| at.row == at.col),
    ("where row + col = n − 1", |at, last| at.row + at.col == last),
];

fn repeats(sizes: &[SizeResult]) -> Option<Finding> {
    let first = sizes.iter().find(|size| !size.omissions.repeated.is_empty())?;
    let mut times = HashMap::<&Board, usize>::new();
    for board in first.right_boards() {
        *times.entry(board).or_default() += 1;
    }
    let least = times.values().min()?;
    let most = times.values().max()?;
    let repeated = times.values().filter(|&&times| times > 1).count();
    let how_often = match times.len() {
        1 => format!("one solution comes {most} times"),
        _ if least == most => format!("each solution that it gives comes {most} times"),
        all => format!("{repeated} of {all} solutions come again, up to {most} times in all"),
    };
    Some(Finding::new("repeats", format!("At n = {}, {how_often}.", first.n)))
}

fn which_are_missing(sizes: &[SizeResult]) -> Option<Finding> {
    // With few boards on either side, some region would part them by chance.
    const FEWEST_ON_EACH_SIDE: usize = 2;
    sizes.iter().flat_map(|size| &size.omissions.missing).nth(FEWEST_ON_EACH_SIDE - 1)?;
    sizes
        .iter()
        .filter(|size| size.n > 1)
        .flat_map(SizeResult::right_boards)
        .nth(FEWEST_ON_EACH_SIDE)?;
    let parts_them = |(_, region): &(&str, Region)| {
        let has_queen_there =
            |board: &Board| board.occupied().any(|at| region(at, board.size().rows() as u32 - 1));
        sizes.iter().filter(|size| size.n > 1).all(|size| {
            size.omissions.missing.iter().all(has_queen_there)
                && !size.right_boards().any(has_queen_there)
        })
    };
    let (name, _) = REGIONS.into_iter().find(parts_them)?;
    let message = format!("Past n = 1, the missing solutions are just those with a queen {name}.");
    Some(Finding::new("missing-region", message))
}

fn how_many_are_missing(sizes: &[SizeResult]) -> Option<Finding> {
    let total = |of: fn(&SizeResult) -> usize| sizes.iter().map(of).sum::<usize>();
    let missing = total(|size| size.omissions.missing.len());
    let wrong = total(|size| size.wrong.len());
    let right = total(|size| if size.n > 1 { size.right_boards().count() } else { 0 });
    let (id, message) = match (right, wrong, missing) {
        (0, ..) | (_, 0, 0) => return None,
        (_, _, 0) => (
            "none-missing",
            "Every true solution is there too, so the search reaches all that it should."
                .to_owned(),
        ),
        (_, 0, _) => (
            "only-missing",
            format!(
                "Every board that it gives is a solution, but it misses {}: a safe square is \
                 passed over, or a solution is not kept.",
                counted(missing, "solution")
            ),
        ),
        _ => (
            "wrong-and-missing",
            format!(
                "It gives wrong boards and also misses {}, so it is not just too lax or too \
                 strict.",
                counted(missing, "solution")
            ),
        ),
    };
    Some(Finding::new(id, message))
}
