//! Mistakes in which squares are tried, and in when the search ends.

use super::cause::{BLANK, Cause};
use super::symptoms;
use crate::diagnose::flawed::{Flawed, RowLoop};
use crate::diagnose::pair::QueenPair;

const RIGHT: Flawed = Flawed::RIGHT;

pub const CAUSES: &[Cause] = &[
    Cause {
        id: "no-base-case",
        mistake: "Nothing recognises a full board.",
        mend: "Rows count from 0, so the board is full when the call for row n begins. Test for \
               that first, record the board, and return.",
        searches: || vec![Flawed { full: |n| n + 1, ..RIGHT }],
        symptom: symptoms::runs_past_the_last_row,
    },
    Cause {
        id: "short-loop",
        mistake: "The loop over a row leaves out its last column, or its first.",
        mend: "Every solution needs every column. The loop must run from 0 to n − 1, both \
               included.",
        searches: || {
            vec![
                Flawed { columns: |_, n| 0..n - 1, ..RIGHT },
                Flawed { columns: |row, n| 0..if row == 0 { n - 1 } else { n }, ..RIGHT },
            ]
        },
        ..BLANK
    },
    Cause {
        id: "stops-early",
        mistake: "The search ends at its first solution.",
        mend: "A solution is one more dead end: record it, go back, and try the next column. Do \
               not pass a `true` up that ends the callers' loops.",
        symptom: symptoms::one_solution_each,
        ..BLANK
    },
    Cause {
        id: "leaves-row-early",
        mistake: "The loop over a row ends too soon, by a `return` or a `break`.",
        mend: "Whether a column is attacked or has just been explored, the next one must still be \
               tried. Skip with `continue`, and return only after the loop.",
        searches: || {
            let endings = [RowLoop::EndsAtFirstSafe, RowLoop::EndsAtFirstUnsafe];
            endings.map(|row_loop| Flawed { row_loop, ..RIGHT }).into()
        },
        ..BLANK
    },
    Cause {
        id: "row-short",
        mistake: "A board is recorded while one row has no queen.",
        mend: "Start at row 0, and record when the row is n. At n − 1, the last queen is still to \
               be placed.",
        searches: || vec![Flawed { full: |n| n - 1, ..RIGHT }],
        ..BLANK
    },
    Cause {
        id: "every-order",
        mistake: "Each queen may take any square, so a board is reached in all n! orders.",
        mend: "Each row has exactly one queen. Give each call one row, and loop over its columns \
               only.",
        searches: || vec![Flawed { any_row: true, ..RIGHT }],
        ..BLANK
    },
    Cause {
        id: "endless-loop",
        mistake: "A loop or a recursion never moves on.",
        mend: "Find what must change for it to end, and see that every path changes it: the \
               counter steps, the bit is removed, the call gets row + 1.",
        symptom: symptoms::never_ends,
        ..BLANK
    },
    Cause {
        id: "off-board",
        mistake: "An index runs past the edge, or a bitmask is not cut to n bits.",
        mend: "Columns run from 0 to n − 1, row + col to 2n − 2, and row − col needs n − 1 added. \
               After `~`, keep n bits with `& ((1 << n) - 1)`.",
        searches: || {
            vec![
                Flawed { columns: |_, n| 0..n + 1, ..RIGHT },
                Flawed { columns: |_, _| 0..32, ..RIGHT },
                Flawed { columns: |_, _| 0..64, ..RIGHT },
                Flawed { columns: |_, _| 0..32, ..Flawed::testing(|it| with_sign_bit(it, 31)) },
                Flawed { columns: |_, _| 0..64, ..Flawed::testing(|it| with_sign_bit(it, 63)) },
            ]
        },
        symptom: symptoms::leaves_the_board,
    },
];

/// Shifting a signed word to the right copies its top bit, so that queen's diagonal is a wedge.
fn with_sign_bit(pair: QueenPair, top_bit: i32) -> bool {
    pair.attacks() || pair.earlier_col == top_bit && pair.columns_apart() <= pair.rows_apart()
}
