//! Spreadsheets, in which an empty cell at the edge may be a square or only margin.

use std::ops::Range;

use super::found::Found;
use super::line::{Place, TextLine, syntax};
use super::tokens::DELIMITERS;
use crate::{Board, Result, Size, Square, message};

/// Whether empty cells stand for empty squares.
pub fn is_spreadsheet(lines: &[TextLine]) -> bool {
    let has_empty_cells = |line: &TextLine| {
        let cells = line.text.split(DELIMITERS);
        cells.filter(|cell| cell.trim().trim_matches('"').is_empty()).count() > 1
    };
    let is_marked = |line: &TextLine| line.text.contains(['.', '_', '-', '|']);
    lines.iter().any(has_empty_cells) && !lines.iter().any(is_marked)
}

/// Finds the board, or the boards, among a sheet's cells.
pub fn read(sheet: Board, at: Place, found: &mut Found) -> Result<()> {
    let whole = sheet.size();
    let marked: Vec<_> = sheet.occupied().chain(sheet.blocked().iter().copied()).collect();
    let mut rows: Vec<_> = marked.iter().map(|square| square.row).collect();
    rows.sort_unstable();
    rows.dedup();
    let used_cols = extent(marked.iter().map(|square| square.col));
    let n = used_cols.len();

    // Whole solutions show their own edges.
    let mut parts = rows.chunk_by(|above, below| above + 1 == *below);
    let size = Size::square(n)?;
    let is_full = n > 3 && marked.len() == rows.len() && parts.clone().all(|rows| rows.len() == n);
    if is_full && found.told.size.is_none_or(|told| told == size) {
        if found.told.size.is_none() {
            let choice = "empty rows and columns were left out";
            found.note(at, message!("{choice}; if they are squares, give"; Size = whole));
        }
        return parts
            .try_for_each(|rows| cut(&sheet, Square::new(rows[0], used_cols.start), size, found));
    }
    let Some(told) = found.told.size else {
        syntax!(
            at,
            "these cells make a {whole} board; if a title or an empty row or column is in the way, \
             remove it, or else say what is meant with";
            Size, Size = whole
        );
    };
    let tops = starts(extent(rows.into_iter()), told.rows, whole.rows);
    let lefts = starts(used_cols, told.cols, whole.cols);
    if tops.is_empty() || lefts.is_empty() {
        // It is a board of another size, and whoever asked will say so.
        found.push(sheet);
        return Ok(());
    }
    if !marked.is_empty() && tops.len() * lefts.len() > 1 {
        syntax!(
            at,
            "these cells make a {whole} board, and its empty rows or columns could be cut to \
             {told} in several ways; remove them, or write `.` in its empty squares"
        );
    }
    cut(&sheet, Square::new(tops.start, lefts.start), told, found)
}

fn extent(lines: impl Iterator<Item = u32> + Clone) -> Range<u32> {
    lines.clone().min().unwrap_or(0)..lines.max().map_or(0, |last| last + 1)
}

/// Where `len` of `all` lines can start, and hold all the used ones.
fn starts(used: Range<u32>, len: u32, all: u32) -> Range<u32> {
    let Some(latest) = all.checked_sub(len) else { return 0..0 };
    used.end.saturating_sub(len)..latest.min(used.start) + 1
}

fn cut(sheet: &Board, corner: Square, size: Size, found: &mut Found) -> Result<()> {
    let inside = |at: Square| {
        let square = Square::new(at.row.checked_sub(corner.row)?, at.col.checked_sub(corner.col)?);
        size.contains(square).then_some(square)
    };
    let pieces = sheet.pieces().filter_map(|(at, piece)| Some((inside(at)?, piece)));
    found.push(Board::new(size, pieces, sheet.blocked().iter().filter_map(|&at| inside(at)))?);
    Ok(())
}
