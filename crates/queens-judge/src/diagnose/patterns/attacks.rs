//! What all the attacks on a program's boards have in common.

use std::collections::BTreeMap;

use queens::Line;
use queens::words::listed;

use super::finding::Finding;
use crate::diagnose::flawed::Clash;
use crate::diagnose::pair::QueenPair;
use crate::size_result::SizeResult;

/// On a smaller board, every queen is on an edge or beside another.
const LEAST_ROOMY_SIZE: i32 = 4;

/// What every attack may have in common. Of those with one id, only the first that holds is given.
const TRAITS: [(&str, &str, Clash); 10] = [
    ("attack-distance", "is between neighbouring rows", |it| it.rows_apart() == 1),
    ("attack-distance", "is between neighbouring columns", |it| it.columns_apart() == 1),
    ("attack-distance", "is between rows that are not neighbours", |it| it.rows_apart() > 1),
    ("attack-place", "involves the queen in the top row", |it| it.has_row(0)),
    ("attack-place", "involves the queen in the bottom row", |it| it.has_row(it.n - 1)),
    ("attack-place", "involves a queen in the first column", |it| it.has_column(0)),
    ("attack-place", "involves a queen in the last column", |it| it.has_column(it.n - 1)),
    ("attack-place", "is on a diagonal from corner to corner", is_on_a_long_diagonal),
    ("attack-place", "has its upper queen on an edge of the board", starts_on_an_edge),
    ("attack-place", "is between two queens below the top row", |it| !it.has_row(0)),
];

fn is_on_a_long_diagonal(pair: QueenPair) -> bool {
    pair.falling() && pair.row == pair.col || pair.rising() && pair.row + pair.col == pair.n - 1
}

fn starts_on_an_edge(pair: QueenPair) -> bool {
    pair.earlier_row == 0 || pair.earlier_col == 0 || pair.earlier_col == pair.n - 1
}

pub fn find(sizes: &[SizeResult]) -> Vec<Finding> {
    let mut by_line = BTreeMap::<Line, usize>::new();
    let mut traits = TRAITS.to_vec();
    let mut is_roomy = false;
    for size in sizes {
        for board in size.wrong_boards().filter(|board| size.fits(board)) {
            // Extra queens cannot help attacking, so their attacks say nothing of the test.
            if board.pieces().len() > size.n {
                return Vec::new();
            }
            for (pair, line) in QueenPair::attacking_on(board) {
                *by_line.entry(line).or_default() += 1;
                traits.retain(|(_, _, holds)| holds(pair));
                is_roomy |= pair.n >= LEAST_ROOMY_SIZE;
            }
        }
    }
    if by_line.is_empty() {
        return Vec::new();
    }
    traits.retain(|_| is_roomy);
    traits.dedup_by_key(|&mut (id, ..)| id);
    let shared =
        traits.iter().map(|(id, text, _)| Finding::new(id, format!("Every attack {text}.")));
    [along_lines(&by_line)].into_iter().chain(shared).collect()
}

fn along_lines(by_line: &BTreeMap<Line, usize>) -> Finding {
    let total: usize = by_line.values().sum();
    let lines: Vec<_> = by_line.keys().copied().collect();
    let every = if total == 1 {
        "The one attack".to_owned()
    } else {
        format!("Each of the {total} attacks")
    };
    let message = match lines[..] {
        [Line::Falling] => format!("{every} slants ╲, where row − col is the same."),
        [Line::Rising] => format!("{every} slants ╱, where row + col is the same."),
        [line] => format!("{every} is along a {}.", line.name()),
        [Line::Falling, Line::Rising] => format!(
            "{every} is along a diagonal: {} slant ╲ and {} slant ╱.",
            by_line[&Line::Falling],
            by_line[&Line::Rising]
        ),
        _ => {
            let share = |(line, count): (&Line, &usize)| match line.slant() {
                Some(slant) => format!("{count} along {slant}"),
                None => format!("{count} along a {}", line.name()),
            };
            format!("There are {total} attacks: {}.", listed(by_line.iter().map(share), "and"))
        }
    };
    Finding::new("attack-direction", message)
}
