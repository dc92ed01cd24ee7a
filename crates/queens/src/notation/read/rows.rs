//! Decides what neighbouring rows of cells are: one grid, one matrix of attack counts, pairs, or a
//! board each.

use super::axes::{CellRow, drop_axes};
use super::board_each::BoardEach;
use super::entries::Entries;
use super::found::Found;
use super::grid;
use super::line::{Place, syntax};
use super::perm::Numbers;
use super::reader::Form;
use super::tokens::{is_drawn, tokens};
use crate::Result;
use crate::board::OPEN;

/// A square has eight directions to be attacked from.
const MAX_ATTACKERS: u32 = 8;
/// A grid may have a line of column numbers above it, and another below.
const MOST_AXES: usize = 2;

/// Whether there are too many rows, or numbers too large, for them all to be one board.
pub fn are_a_board_each(rows: &[CellRow], found: &Found) -> bool {
    let last = &rows[rows.len() - 1];
    match &last.numbers {
        Some(numbers) if numbers.are_unlike_a_row() && numbers.len() > 2 => {
            let is_beyond_attacks =
                numbers.values[1..].iter().any(|&it| it > MAX_ATTACKERS && it != OPEN);
            is_beyond_attacks || rows.len() > numbers.len() + MOST_AXES
        }
        _ => rows.len() > last.line.text.len() && fill_their_lines(rows, found),
    }
}

/// n lines that each hold n rows are boards side by side, and n² lines of n² squares are one board.
fn fill_their_lines(rows: &[CellRow], found: &Found) -> bool {
    let first_row = rows[0].line.text.trim();
    if is_drawn(first_row) && first_row.len().isqrt().pow(2) != first_row.len() {
        return false;
    }
    let Some(first) = rows.iter().take(2).find_map(|row| grid::on_one_line(&row.line)) else {
        return false;
    };
    let n = first.size().rows();
    let has_rows_in_it = grid::rows_in(&rows[0].line).is_some();
    let is_one_block = rows.len() == if has_rows_in_it { n } else { n * n };
    let whole_boards = rows.iter().filter_map(|row| grid::on_one_line(&row.line)).count();
    let is_expected = found.told.size.is_none_or(|told| told == first.size());
    !is_one_block && 2 * whole_boards >= rows.len() + usize::from(!has_rows_in_it) && is_expected
}

pub fn read(mut rows: Vec<CellRow>, is_whole: bool, found: &mut Found) -> Result<()> {
    let has_index = drop_axes(&mut rows);
    let lines = |rows: Vec<CellRow>| rows.into_iter().map(|row| row.line).collect::<Vec<_>>();
    match shape(&rows, is_whole, found)? {
        RowsShape::Grid => grid::read(&lines(rows), is_whole || found.told.form.is_some(), found),
        RowsShape::Attacks => grid::read_attacks(&lines(rows)).map(|(board, _)| found.push(board)),
        RowsShape::Pairs => {
            let pair = |row: &CellRow| {
                Some((row.numbers.as_ref()?.values[..].try_into().ok()?, row.line.first_mark()))
            };
            Entries::of_pairs(rows.iter().filter_map(pair), true).read(found)
        }
        RowsShape::BoardEach => BoardEach::start(rows, has_index, found)?.end(found),
    }
}

enum RowsShape {
    Grid,
    Attacks,
    Pairs,
    BoardEach,
}

fn shape(rows: &[CellRow], is_whole: bool, found: &Found) -> Result<RowsShape> {
    match found.told.form {
        Some(Form::Attacks) => return Ok(RowsShape::Attacks),
        Some(Form::Grid) => return Ok(RowsShape::Grid),
        _ if !is_whole && fill_their_lines(rows, found) => return Ok(RowsShape::BoardEach),
        _ => {}
    }
    let Some(all) = rows.iter().map(|row| row.numbers.as_ref()).collect::<Option<Vec<_>>>() else {
        return Ok(if are_spoilt_permutations(rows) {
            RowsShape::BoardEach
        } else {
            RowsShape::Grid
        });
    };
    let has_width = |width| all.iter().all(|row| row.len() == width);
    let has_open = all.iter().any(|row| row.values.contains(&OPEN));
    let is_binary = all.iter().all(|row| row.are_binary());
    let has_room_for_pairs = match found.told.size {
        Some(size) => size.shorter_side() > 2,
        None => all.len() > 2 && !is_binary,
    };
    let may_be_attacks = has_open && !all.iter().any(|row| row.has_dots || row.is_only_perm);

    if has_width(2) && !has_open && has_room_for_pairs {
        Ok(RowsShape::Pairs)
    } else if is_binary && is_whole {
        Ok(RowsShape::Grid)
    } else if is_binary {
        shape_of_binary(&all, rows[0].line.first_mark(), found)
    } else if may_be_attacks && all.len() > 1 && has_width(all.len()) {
        attacks_or_permutations(rows, all.iter().any(|row| row.have_repeats()))
    } else if is_sparse_matrix(&all) {
        Ok(RowsShape::Grid)
    } else {
        Ok(RowsShape::BoardEach)
    }
}

/// A slip in a permutation is better explained as that, than as a mark in a grid.
fn are_spoilt_permutations(rows: &[CellRow]) -> bool {
    let is_column = |token: &&str| token.parse::<u32>().is_ok_and(|number| number > 1);
    match rows {
        [only] => tokens(&only.line.text).filter(is_column).count() > 1,
        _ => 2 * rows.iter().filter(|row| row.is_like_a_permutation()).count() >= rows.len(),
    }
}

fn shape_of_binary(rows: &[&Numbers], at: Place, found: &Found) -> Result<RowsShape> {
    let is_doubtful = match rows {
        [only] => only.len() > 2 && only.count_of(1) == 1,
        [first, second] => first.len() == 2 && second.len() == 2,
        _ => false,
    };
    if is_doubtful && !rows.iter().any(|row| row.has_dots) {
        syntax!(
            at,
            "these 0s and 1s could be squares or columns; say which with";
            Form = "grid", Form = "perm"
        );
    }
    let is_grid = rows.len() > 1 && found.told.size.is_none_or(|size| size.rows > 1);
    Ok(if is_grid { RowsShape::Grid } else { RowsShape::BoardEach })
}

/// Numbered queens, or 0s and 1s with a label at either end.
fn is_sparse_matrix(rows: &[&Numbers]) -> bool {
    let n = rows.len();
    let width = rows[0].len();
    let is_about_square = (n..=n + 2).contains(&width) && rows.iter().all(|row| row.len() == width);
    let empties =
        |row: &&Numbers| row.count_of(0) + if row.has_dots { row.count_of(OPEN) } else { 0 };
    let is_mostly_empty = 2 * rows.iter().map(empties).sum::<usize>() > n * n;
    let has_permutation = rows.iter().any(|row| row.are_unlike_a_row() || row.is_only_perm);
    n > 2 && is_about_square && is_mostly_empty && !has_permutation
}

/// A sound partial permutation repeats no column. A matrix has the right counts, or a queen in each
/// row.
fn attacks_or_permutations(rows: &[CellRow], has_repeats: bool) -> Result<RowsShape> {
    if rows.iter().flat_map(|row| &row.numbers).any(|row| row.largest > MAX_ATTACKERS) {
        return Ok(RowsShape::BoardEach);
    }
    let lines: Vec<_> = rows.iter().map(|row| row.line.clone()).collect();
    let (board, are_counts_right) = grid::read_attacks(&lines)?;
    match (has_repeats, are_counts_right) {
        (true, _) if are_counts_right || board.columns().is_some() => Ok(RowsShape::Attacks),
        (false, false) => Ok(RowsShape::BoardEach),
        _ => syntax!(
            lines[0].first_mark(),
            "this could be a matrix of attack counts, or a partial permutation on each line; say \
             which with";
            Form = "attacks", Form = "perm"
        ),
    }
}
