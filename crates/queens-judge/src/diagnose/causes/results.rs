//! Mistakes in keeping what a sound search finds.

use queens::Square;

use super::cause::{BLANK, Cause};
use super::symptoms;
use crate::diagnose::flawed::Flawed;

pub const CAUSES: &[Cause] = &[
    Cause {
        id: "leftover-state",
        mistake: "A global or static result is not reset between calls.",
        mend: "A judge asks for every size in one process. Make the result inside the function, \
               not in a static field, a global or a default argument.",
        symptom: symptoms::holds_earlier_answers,
        ..BLANK
    },
    Cause {
        id: "wrong-start",
        mistake: "The count does not start from 0, or has something added at the end.",
        mend: "Before the search there are no solutions, and only a full board adds one.",
        symptom: symptoms::starts_wrong,
        ..BLANK
    },
    Cause {
        id: "shared-board",
        mistake: "The board itself is stored, not a copy of it.",
        mend: "Every entry is then the one board, which the search goes on changing. At a \
               solution, build a new list of new strings.",
        symptom: symptoms::boards_alike,
        ..BLANK
    },
    Cause {
        id: "shared-rows",
        mistake: "The grid holds one row n times, so a queen shows in every row.",
        mend: "`[row] * n` in Python, and `Array(n).fill(row)` in JavaScript, repeat the same \
               list. Make a new list for each row.",
        symptom: symptoms::rows_alike,
        ..BLANK
    },
    Cause {
        id: "lost-result",
        mistake: "Solutions are found, but never reach the caller.",
        mend: "A number passed to a function is a copy, and in C++ so is a vector without `&`. \
               Return each call's total and add them up, or share one result.",
        searches: || vec![Flawed::FINDS_NOTHING],
        ..BLANK
    },
    Cause {
        id: "mirror-middle",
        mistake: "Doubling half the search miscounts the middle column of an odd board.",
        mend: "A first queen in the middle is her own mirror image. Double the columns left of \
               the middle, and add the middle one's solutions once.",
        searches: || {
            vec![
                Flawed::RIGHT
                    .reporting(|queens, n| if starts_in_middle(queens, n) { 2 } else { 1 }),
                Flawed::RIGHT.reporting(|queens, n| usize::from(!starts_in_middle(queens, n))),
                Flawed::RIGHT.reporting(|queens, n| {
                    let leans_left = queens.get(1).is_none_or(|second| second.col < n / 2);
                    usize::from(leans_left || !starts_in_middle(queens, n))
                }),
            ]
        },
        ..BLANK
    },
    Cause {
        id: "mirror-missing",
        mistake: "Only half of the first row is searched, and the mirror images are not added.",
        mend: "Each solution whose first queen is left of the middle stands for two. Add its \
               mirror image, or search the whole row.",
        searches: || {
            vec![
                Flawed { columns: |row, n| 0..if row == 0 { n / 2 } else { n }, ..Flawed::RIGHT },
                Flawed::RIGHT.reporting(|queens, n| usize::from(queens[0].col < n.div_ceil(2))),
            ]
        },
        ..BLANK
    },
];

fn starts_in_middle(queens: &[Square], n: u32) -> bool {
    2 * queens[0].col + 1 == n
}
