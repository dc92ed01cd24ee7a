//! The squares that hold pieces: `b4 d3` or `Qb4,Nd3`.

use super::found::Found;
use super::line::{TextLine, syntax};
use super::tokens::tokens;
use crate::board::parse_column;
use crate::words::quoted;
use crate::{Board, Piece, Result, Size, Square, invalid};

pub const NO_SIZE: &str =
    "these squares do not fill a board, so they do not show its size; give it, as in";

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    tokens(text.trim_end().trim_end_matches('.')).filter(|&word| word != "and")
}

/// The piece, if one is named, the column and the rank. `QB4` is a queen on b4 unless there is a
/// column `qb`.
fn name(word: &str, cols: u32) -> Option<(Option<Piece>, u32, u32)> {
    let (letters, rank) = word.split_at(word.find(|mark: char| mark.is_ascii_digit())?);
    let rank = rank.parse().ok()?;
    let first = letters.chars().next()?;
    let file = &letters[first.len_utf8()..];
    let is_mixed_case = first.is_uppercase() && file.starts_with(char::is_lowercase);
    let bare = parse_column(letters).filter(|_| !is_mixed_case).map(|col| (None, col, rank));
    let piece = Piece::from_mark(first).zip(parse_column(file));
    let with_piece = piece.map(|(piece, col)| (Some(piece), col, rank));
    bare.filter(|&(_, col, _)| col < cols).or(with_piece).or(bare)
}

/// `Q000` is a row of a grid, and no square.
pub fn is_square(word: &str) -> bool {
    let has_rank = !word.trim_start_matches(char::is_alphabetic).starts_with('0');
    name(word, 0).is_some() && (has_rank || word.starts_with('a'))
}

/// Whether a text starts with a square, and is mostly squares.
pub fn are_squares(text: &str) -> bool {
    // `Q1..` and `K1.` are rows of a grid.
    let is_row = !text.contains([' ', ',']) && text.contains('.');
    let squares = words(text).filter(|word| is_square(word)).count();
    words(text).next().is_some_and(is_square) && !is_row && 2 * squares > words(text).count()
}

pub fn read(line: &TextLine, found: &mut Found) -> Result<()> {
    let at = line.first_mark();
    let count = words(&line.text).count();
    let cols = found.told.size.map_or(count as u32, |size| size.cols);
    let mut names = Vec::with_capacity(count);
    for word in words(&line.text) {
        let Some(name) = name(word, cols) else {
            syntax!(
                line.place_of(word),
                "{} is not a square; write one like b4, or Nb4 for a knight",
                quoted(word)
            );
        };
        names.push(name);
    }
    let reach = |&(_, col, rank): &(_, u32, u32)| rank.max(col.saturating_add(1)) as usize;
    let extent = names.iter().map(reach).max().unwrap_or(0);
    let only_queens = names.iter().all(|(piece, ..)| piece.is_none_or(|it| it == Piece::Queen));
    let size = match found.told.size {
        Some(size) => size,
        None if only_queens && extent <= count => Size::square(extent)?,
        None => syntax!(at, "{NO_SIZE}"; Size = 8),
    };
    let mut pieces = Vec::with_capacity(count);
    for ((piece, col, rank), word) in names.into_iter().zip(words(&line.text)) {
        let Some(square) = on_board(col, rank, size) else {
            syntax!(line.place_of(word), "{}", off_board(word, size));
        };
        pieces.push((square, piece.unwrap_or(Piece::Queen)));
    }
    found.push(Board::new(size, pieces, []).map_err(|error| at.locate(error))?);
    Ok(())
}

fn on_board(col: u32, rank: u32, size: Size) -> Option<Square> {
    Some(Square::new(size.rows.checked_sub(rank)?, col)).filter(|&square| size.contains(square))
}

fn off_board(word: &str, size: Size) -> String {
    let corner = Square::new(0, size.cols.saturating_sub(1));
    let word = quoted(word);
    let last = size.rows.saturating_sub(1);
    format!(
        "{word} is off the {size} board, which runs from a1 to {}, or 0:0 to {last}:{}",
        corner.name(size),
        corner.col
    )
}

/// Squares as they are typed in an option: `b4,Nd5` or `4:1,N3:3`.
pub(crate) fn typed_squares(text: &str, size: Size) -> Result<Vec<(Square, Option<Piece>)>> {
    let one = |word: &str| {
        let piece = word.chars().next().and_then(Piece::from_mark);
        let numbers = word
            .strip_prefix(|mark| Piece::from_mark(mark).is_some())
            .unwrap_or(word)
            .split_once(':');
        let (square, piece) = match numbers.map(|(row, col)| (row.parse(), col.parse())) {
            Some((Ok(row), Ok(col))) => {
                (Some(Square { row, col }).filter(|&square| size.contains(square)), piece)
            }
            _ => match name(word, size.cols) {
                Some((piece, col, rank)) => (on_board(col, rank, size), piece),
                None => invalid!(
                    "{} is not a square; write b4, or row:column from 0, as in 4:1",
                    quoted(word)
                ),
            },
        };
        let Some(square) = square else { invalid!("{}", off_board(word, size)) };
        Ok((square, piece))
    };
    words(text).map(one).collect()
}

/// Whether three named squares follow one another.
pub fn has_three_in_a_row(text: &str) -> bool {
    let are_squares: Vec<_> = tokens(text).map(is_square).collect();
    are_squares.windows(3).any(|three| three == [true; 3])
}
