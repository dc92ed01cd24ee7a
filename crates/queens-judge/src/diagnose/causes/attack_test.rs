//! Mistakes in the test of whether a square is attacked.

use super::cause::{BLANK, Cause};
use crate::diagnose::flawed::{Clash, Flawed, NEVER};
use crate::diagnose::pair::QueenPair;

pub const CAUSES: &[Cause] = &[
    Cause {
        id: "no-diagonals",
        mistake: "Only columns are tested.",
        mend: "Two queens also attack if they are as far apart in rows as in columns. If you have \
               such a test, see why it never fires: is its mark ever set, or its mask shifted?",
        searches: || testing(&[|pair| pair.column()]),
        ..BLANK
    },
    Cause {
        id: "one-diagonal",
        mistake: "One slant of diagonal is not tested.",
        mend: "Along ╲, row − col stays the same, and along ╱, row + col. Each needs its own test, \
               or compare abs(col − c) with row − r, which covers both.",
        searches: || testing(&[|pair| pair.column() || pair.falling()]),
        ..BLANK
    },
    Cause {
        id: "no-column-test",
        mistake: "Only diagonals are tested.",
        mend: "A queen also attacks straight down. Test the column too, and mark it when she is \
               placed.",
        searches: || testing(&[|pair| pair.diagonal()]),
        ..BLANK
    },
    Cause {
        id: "no-test",
        mistake: "The attack test never rules a square out.",
        mend: "Any one of the column and the two diagonals is enough, so join them with `or`, not \
               `and`. See also that the test reads the marks that placing a queen writes.",
        searches: || testing(&[NEVER]),
        ..BLANK
    },
    Cause {
        id: "folded-diagonal",
        mistake: "abs(row − col) names a diagonal, which merges it with its mirror image.",
        mend: "(0, 1) and (3, 2) do not attack, yet both give 1. Keep the sign; for an array \
               index, add n − 1.",
        searches: || {
            testing(&[|it| it.column() || it.rising() || it.agrees_on(|r, c| (r - c).abs())])
        },
        ..BLANK
    },
    Cause {
        id: "neighbours-only",
        mistake: "A queen is tested only against the row just above her.",
        mend: "A queen attacks across the whole board. Test against every earlier row, or carry \
               the earlier queens' marks down with the new one's.",
        searches: || {
            mixing(
                &[|pair| pair.column() && pair.rows_apart() == 1],
                &[|pair| pair.falling() && pair.rows_apart() == 1],
                &[|pair| pair.rising() && pair.rows_apart() == 1],
            )
        },
        ..BLANK
    },
    Cause {
        id: "skips-previous-row",
        mistake: "The loop over earlier queens stops one short, and misses the row just above.",
        mend: "The queens so far are in rows 0 to row − 1, both included. That is `r < row`, or \
               `range(row)`.",
        searches: || {
            mixing(
                &[|pair| pair.column() && pair.rows_apart() > 1],
                &[|pair| pair.falling() && pair.rows_apart() > 1],
                &[|pair| pair.rising() && pair.rows_apart() > 1],
            )
        },
        ..BLANK
    },
    Cause {
        id: "first-queen-only",
        mistake: "The attack test calls a square safe after looking at only the first queen.",
        mend: "One attacker makes a square unsafe, but only all the queens can make it safe. \
               Return `true` after the loop, not inside it.",
        searches: || testing(&[|pair| pair.attacks() && pair.earlier_row == 0]),
        ..BLANK
    },
    Cause {
        id: "skips-edge",
        mistake: "Some part of the attack test stops one square short of the board's edge.",
        mend: "Rows and columns run from 0 to n − 1, both included. Check the bounds of each walk: \
               `>= 0`, not `> 0`, and `< n`, not `< n - 1`.",
        searches: || {
            mixing(
                &[|it| it.column() && it.earlier_row > 0],
                &[
                    |it| it.falling() && it.earlier_row > 0,
                    |it| it.falling() && it.earlier_col > 0,
                    |it| it.falling() && it.earlier_row > 0 && it.earlier_col > 0,
                ],
                &[
                    |it| it.rising() && it.earlier_row > 0,
                    |it| it.rising() && it.earlier_col < it.n - 1,
                    |it| it.rising() && it.earlier_row > 0 && it.earlier_col < it.n - 1,
                ],
            )
        },
        ..BLANK
    },
    Cause {
        id: "skips-last-queen",
        mistake: "The last queen is not tested against the others.",
        mend: "A full board is a solution only if its last queen is safe too. See that the loops \
               over pairs of rows reach row n − 1.",
        searches: || {
            testing(&[
                |it| it.attacks() && it.row < it.n - 1,
                |it| it.column() || it.diagonal() && it.row < it.n - 1,
            ])
        },
        ..BLANK
    },
    Cause {
        id: "masks-not-shifted",
        mistake: "Only the new queen's bit is shifted, so the older diagonals run straight down.",
        mend: "A shift binds tighter than `|`. Write `(mask | bit) << 1`, with the brackets.",
        searches: || {
            mixing(&[], &[|it| it.col == it.earlier_col + 1], &[|it| it.col == it.earlier_col - 1])
        },
        ..BLANK
    },
    Cause {
        id: "diagonals-collide",
        mistake: "Different diagonals share one mark.",
        mend: "Each slant has 2n − 1 diagonals and needs a set or an array of its own. In Python, \
               a negative index into a short list wraps round without an error.",
        searches: || {
            testing(&[
                |pair| pair.attacks() || slants_share_a_key(pair, 0),
                |pair| pair.attacks() || slants_share_a_key(pair, pair.n - 1),
                |pair| pair.attacks() || slants_share_a_key(pair, pair.n),
                |pair| pair.attacks() || pair.agrees_on(|r, c| (r - c).rem_euclid(pair.n)),
                |pair| pair.attacks() || pair.agrees_on(|r, c| (r + c).rem_euclid(pair.n)),
            ])
        },
        ..BLANK
    },
    Cause {
        id: "nothing-is-safe",
        mistake: "The attack test rules out every square.",
        mend: "Test before placing, or the queen attacks herself. See also that the test's `true` \
               means what its caller takes it to mean.",
        searches: || vec![Flawed::FINDS_NOTHING],
        ..BLANK
    },
];

fn testing(clashes: &[Clash]) -> Vec<Flawed> {
    clashes.iter().map(|&clash| Flawed::testing(clash)).collect()
}

/// Programs often have a loop for each line, and get only some of them wrong. So: every mix of the
/// right test and these wrong ones, for the column, the ╲ diagonal and the ╱ one.
fn mixing(columns: &[Clash], fallings: &[Clash], risings: &[Clash]) -> Vec<Flawed> {
    let or_right = |wrong: &[Clash], right: Clash| [wrong, &[right]].concat();
    let mut searches = Vec::new();
    for column in or_right(columns, QueenPair::column) {
        for falling in or_right(fallings, QueenPair::falling) {
            for rising in or_right(risings, QueenPair::rising) {
                searches.push(Flawed { tests: [column, falling, rising], ..Flawed::RIGHT });
            }
        }
    }
    searches
}

/// Whether one queen's row + col is the other's row − col + offset.
fn slants_share_a_key(pair: QueenPair, offset: i32) -> bool {
    pair.earlier_row + pair.earlier_col == pair.row - pair.col + offset
        || pair.earlier_row - pair.earlier_col + offset == pair.row + pair.col
}
