//! Forsyth–Edwards notation, for boards of any size: `1Q2/3Q/Q3/2Q1`.

use super::found::Found;
use super::line::{TextLine, syntax};
use super::reader::Form;
use super::tokens::{characters, has_digit, is_digits, is_piece};
use crate::words::quoted;
use crate::{Board, Piece, Result, Size, Square};

pub fn recognises(text: &str, found: &Found) -> bool {
    if found.told.form.is_some() {
        return found.may_be(Form::Fen);
    }
    let ranks = text.split_whitespace().next().unwrap_or("");
    let rows = ranks.split('/').count();
    let is_told = found.told.size.is_some_and(|size| size.rows() == rows && size.area() > 1);
    let is_clean =
        ranks.chars().all(|mark| is_piece(mark) || matches!(mark, '0'..='9' | '/' | '.'));
    let has_piece = ranks.contains(is_piece);
    if rows > 1 {
        let is_empty = ranks.split('/').all(|rank| is_digits(rank) && ranks.starts_with(rank));
        let has_gaps = has_digit(ranks) || ranks.contains('.');
        let has_slip = rows > 3 && has_gaps && !ranks.contains(',');
        return has_piece && (is_clean && (has_gaps || is_told || rows > 2) || has_slip)
            || is_empty && (is_told || rows > 2);
    }
    // A board of one row has no slash. `Q3` is also a square, but one that means nothing without a
    // size.
    let has_zero = ranks.split(char::is_alphabetic).any(|run| run.starts_with('0'));
    let is_rank = is_clean && has_piece && has_digit(ranks) && !has_zero && !ranks.contains('.');
    let is_alone = ranks == text && !text.contains(char::is_lowercase);
    is_rank && is_alone && (is_told || found.told.size.is_none() && text != "A1")
}

pub fn read(line: &TextLine, found: &mut Found) -> Result<()> {
    let mut fields = line.text.split_whitespace();
    let ranks = fields.next().unwrap_or("");
    // The side to move may follow, and four more fields.
    let extra = fields.next().filter(|side| !["w", "b"].contains(side)).or(fields.nth(4));
    if let Some(extra) = extra {
        syntax!(
            line.place_of(extra),
            "{} is not a field of FEN; give each board a line of its own",
            quoted(extra)
        );
    }
    let mut pieces = Vec::new();
    let mut widths = Vec::new();
    for (rank, row) in ranks.split('/').zip(0..) {
        let width = read_rank(line, rank, row, &mut pieces)?;
        widths.push(width as usize);
        if width as usize != widths[0] {
            syntax!(
                line.place_of(rank),
                "this rank has {width} squares, but the first has {}; make them equal",
                widths[0]
            );
        }
    }
    let size = Size::new(widths.len(), widths[0]).map_err(|it| line.first_mark().locate(it))?;
    found.push(Board::from_sorted(size, pieces));
    Ok(())
}

/// Returns its width.
fn read_rank(
    line: &TextLine,
    rank: &str,
    row: u32,
    pieces: &mut Vec<(Square, Piece)>,
) -> Result<u32> {
    let mut col = 0u32;
    let mut gap = 0u32;
    for (mark, letter) in characters(rank).zip(rank.chars()) {
        if let Some(digit) = letter.to_digit(10).filter(|&digit| digit > 0 || gap > 0) {
            gap = gap.saturating_mul(10).saturating_add(digit);
            continue;
        }
        col = col.saturating_add(std::mem::take(&mut gap));
        match Piece::from_mark(letter) {
            Some(piece) => pieces.push((Square { row, col }, piece)),
            None if letter == '.' => {}
            None => syntax!(
                line.place_of(mark),
                "{} is unknown in FEN; use Q K R B N A and numbers",
                quoted(mark)
            ),
        }
        col = col.saturating_add(1);
    }
    Ok(col.saturating_add(gap))
}
