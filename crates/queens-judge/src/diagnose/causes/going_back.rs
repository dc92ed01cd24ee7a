//! Mistakes in taking a queen back.

use super::cause::{BLANK, Cause};
use super::symptoms;
use crate::diagnose::flawed::{Clash, Flawed, Leftovers, NEVER};
use crate::diagnose::pair::QueenPair;

pub const CAUSES: &[Cause] = &[
    Cause {
        id: "missing-undo",
        mistake: "A queen is not wholly taken back: her column's or diagonal's mark stays set, or \
                  she stays in the list.",
        mend: "After the recursive call, everything must be as it was before she was placed. Pair \
               each line that sets or adds with one that clears or removes the same thing.",
        searches: marks_left_behind,
        ..BLANK
    },
    Cause {
        id: "square-not-cleared",
        mistake: "The Q stays on the grid after the search goes back.",
        mend: "The next column is tried on the same grid, so put the `.` back on that very square \
               straight after the recursive call.",
        searches: queens_left_behind,
        symptom: symptoms::extra_queens,
    },
    Cause {
        id: "undo-too-much",
        mistake: "Lifting a queen clears squares that other queens still attack.",
        mend: "One flag cannot say how many queens attack a square. Keep a count, adding 1 and \
               taking 1 away, or mark whole columns and diagonals, which no two queens share.",
        searches: flags_wiped,
        ..BLANK
    },
    Cause {
        id: "column-not-reset",
        mistake: "A row's column counter is not reset when the search goes back from that row.",
        mend: "Each visit to a row must start from its first column. Keep the counter local to the \
               call, or set it back on leaving the row.",
        searches: || {
            let clash: Clash = |it| it.row == it.earlier_row && it.col <= it.earlier_col;
            vec![leaving(Leftovers { clash, are_seen: false, are_local: false })]
        },
        ..BLANK
    },
];

fn marks_left_behind() -> Vec<Flawed> {
    let stale_marks: [Clash; 7] = [
        |pair| pair.column(),
        |pair| pair.falling(),
        |pair| pair.rising(),
        |pair| pair.diagonal(),
        |pair| pair.column() || pair.falling(),
        |pair| pair.column() || pair.rising(),
        |pair| pair.column() || pair.diagonal(),
    ];
    stale_marks.into_iter().flat_map(|clash| global_and_local(clash, false)).collect()
}

/// If the attack test reads the grid, the stale queens also get in the way.
fn queens_left_behind() -> Vec<Flawed> {
    let sees_stale_queens: [Clash; 4] = [
        NEVER,
        |pair| pair.earlier_row < pair.row && pair.attacks(),
        |pair| pair.column() || pair.earlier_row < pair.row && pair.attacks(),
        |pair| pair.attacks(),
    ];
    sees_stale_queens.into_iter().flat_map(|clash| global_and_local(clash, true)).collect()
}

fn global_and_local(clash: Clash, are_seen: bool) -> [Flawed; 2] {
    [false, true].map(|are_local| leaving(Leftovers { clash, are_seen, are_local }))
}

fn leaving(leftovers: Leftovers) -> Flawed {
    Flawed { leftovers: Some(leftovers), ..Flawed::RIGHT }
}

/// The columns may be on the grid of flags too, or rightly kept apart.
fn flags_wiped() -> Vec<Flawed> {
    let reaches: [Clash; 5] = [
        |pair| pair.attacks(),
        |pair| pair.column() || pair.diagonal(),
        |pair| pair.row > pair.earlier_row && pair.attacks(),
        |pair| pair.diagonal(),
        |pair| pair.row > pair.earlier_row && pair.diagonal(),
    ];
    let column_tests = [NEVER, QueenPair::column];
    let wiping =
        |reach| column_tests.map(|it| Flawed { flags: Some(reach), ..Flawed::testing(it) });
    reaches.into_iter().flat_map(wiping).collect()
}
