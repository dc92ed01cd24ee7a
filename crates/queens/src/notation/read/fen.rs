//! Forsyth–Edwards notation, for boards of any size: `1Q2/3Q/Q3/2Q1`.

use super::text::{TextLine, syntax};
use super::{Form, Found, placed, table};
use crate::error::quoted;
use crate::{Board, Piece, Result, Size, Square};

pub fn recognises(text: &str, found: &Found) -> bool {
    if found.told.form.is_some() {
        return found.may_be(Form::Fen);
    }
    if text.contains('/') {
        return true;
    }
    // A board of one row has no slash. `Q3` is also a square, but one that means nothing without a
    // size.
    let is_run = |mark: char| mark.is_ascii_digit();
    text.chars()
        .all(|mark| is_run(mark) || mark.is_ascii_uppercase() && Piece::from_mark(mark).is_some())
        && text.contains(is_run)
        && !text.chars().all(is_run)
        && !text.split(char::is_alphabetic).any(|run| run.starts_with('0'))
        && found.told.size.map_or(text != "A1", |size| size.rows == 1 && size.cols > 1)
}

pub fn read(line: &TextLine) -> Result<Board> {
    let mut fields = line.text.split_whitespace();
    let (ranks, mut pieces, mut width, mut rows) =
        (fields.next().unwrap_or(""), Vec::new(), None, 0);
    if let Some(extra) = fields.next().filter(|side| !["w", "b"].contains(side)).or(fields.nth(4)) {
        syntax!(
            line.place_of(extra),
            "{} is not a field of FEN; give each board a line of its own",
            quoted(extra)
        );
    }
    for rank in ranks.split('/') {
        let (mut col, mut run) = (0u32, 0u32);
        for mark in table::characters(rank) {
            let letter = mark.chars().next().unwrap_or(' ');
            if let Some(digit) = letter.to_digit(10).filter(|&digit| digit > 0 || run > 0) {
                run = run.saturating_mul(10).saturating_add(digit);
                continue;
            }
            col = col.saturating_add(std::mem::take(&mut run));
            match Piece::from_mark(letter) {
                Some(piece) => pieces.push((Square::new(rows, col), piece)),
                None if letter == '.' => {}
                None => syntax!(
                    line.place_of(mark),
                    "{} is unknown in FEN; use Q K R B N A and numbers",
                    quoted(mark)
                ),
            }
            col = col.saturating_add(1);
        }
        let len = col.saturating_add(run);
        if *width.get_or_insert(len) != len {
            let first = width.unwrap_or(0);
            syntax!(
                line.place_of(rank),
                "this rank has {len} squares, but the first has {first}; make them equal"
            );
        }
        rows += 1;
    }
    let size = placed(Size::new(rows as usize, width.unwrap_or(0) as usize), line.first_mark())?;
    Ok(Board::from_sorted(size, pieces))
}
