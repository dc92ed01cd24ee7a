//! The squares that hold pieces: `b4 d3`, `Qb4,Nd3` or `(0,1), (1,3)`.

use super::text::{Place, TextLine, syntax};
use super::{Found, placed};
use crate::board::parse_column;
use crate::error::{invalid, quoted};
use crate::{Board, Piece, Result, Size, Square};

const NO_SIZE: &str =
    "these squares do not fill a board, so they do not show its size; give it, as in ‹size 8›";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end()
        .trim_end_matches('.')
        .split(|mark: char| mark == ',' || mark == ';' || mark.is_whitespace())
        .filter(|word| !word.is_empty() && *word != "and")
}

/// The piece, if one is named, the column and the rank. `QB4` is a queen on b4 unless there is a
/// column `qb`.
fn name(word: &str, cols: u32) -> Option<(Option<Piece>, u32, u32)> {
    let (letters, rank) = word.split_at(word.find(|mark: char| mark.is_ascii_digit())?);
    let (first, rank) = (letters.chars().next()?, rank.parse().ok()?);
    let file = &letters[first.len_utf8()..];
    let is_mixed_case = first.is_uppercase() && file.starts_with(char::is_lowercase);
    let bare = parse_column(letters).filter(|_| !is_mixed_case).map(|col| (None, col, rank));
    let with_piece = Piece::from_mark(first)
        .zip(parse_column(file))
        .map(|(piece, col)| (Some(piece), col, rank));
    bare.filter(|&(_, col, _)| col < cols).or(with_piece).or(bare)
}

pub fn recognises(text: &str) -> bool {
    // `Q000` and `Q0 ` are rows of a grid.
    let has_rank =
        |word: &str| !word.trim_start_matches(|mark: char| !mark.is_ascii_digit()).starts_with('0');
    // So are `Q1..` and `K1.`
    !text.split(' ').next().is_some_and(|word| word.contains('.') && !word.contains(','))
        && words(text).next().is_some_and(|word| {
            name(word, 0).is_some() && (has_rank(word) || word.starts_with('a'))
        })
}

pub fn read(line: &TextLine, found: &Found) -> Result<Board> {
    let (count, at) = (words(&line.text).count(), line.first_mark());
    let mut names = Vec::with_capacity(count);
    for word in words(&line.text) {
        let Some(name) = name(word, found.told.size.map_or(count as u32, |size| size.cols)) else {
            syntax!(
                line.place_of(word),
                "{} is not a square; write one like b4, or Nb4 for a knight",
                quoted(word)
            );
        };
        names.push(name);
    }
    let extent =
        names.iter().map(|&(_, col, rank)| rank.max(col.saturating_add(1))).max().unwrap_or(0)
            as usize;
    let only_queens =
        names.iter().all(|(piece, ..)| piece.is_none_or(|piece| piece == Piece::Queen));
    let size = match found.told.size {
        Some(size) => size,
        None if only_queens && extent <= count => Size::square(extent)?,
        None => syntax!(at, "{NO_SIZE}"),
    };
    let piece = |((piece, col, rank), word): ((Option<Piece>, u32, u32), &str)| match on_board(
        col, rank, size,
    ) {
        Some(square) => Ok((square, piece.unwrap_or(Piece::Queen))),
        None => Err(line.place_of(word).error(off_board(word, size))),
    };
    let pieces: Result<Vec<_>> = names.into_iter().zip(words(&line.text)).map(piece).collect();
    placed(Board::new(size, pieces?, []), at)
}

fn on_board(col: u32, rank: u32, size: Size) -> Option<Square> {
    Some(Square::new(size.rows.checked_sub(rank)?, col)).filter(|&square| size.contains(square))
}

fn off_board(word: &str, size: Size) -> String {
    let corner = Square::new(0, size.cols.saturating_sub(1));
    let (word, last) = (quoted(word), size.rows.saturating_sub(1));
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

/// The (row, column) pairs of the board that is being read.
#[derive(Default)]
pub struct Pairs {
    pairs: Vec<([u32; 2], Place)>,
    /// They were written as tuples, which rows of a matrix are not.
    round: bool,
}

impl Pairs {
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn push(&mut self, pair: [u32; 2], at: Place, round: bool) {
        self.pairs.push((pair, at));
        self.round = round;
    }

    pub fn push_line(&mut self, line: &TextLine) -> Result<()> {
        let [Ok(row), Ok(col)] = words(&line.text).map(str::parse).collect::<Vec<_>>()[..] else {
            syntax!(
                line.first_mark(),
                "this is neither squares such as b4 nor a row and a column; check ‹form›"
            );
        };
        self.push([row, col], line.first_mark(), true);
        Ok(())
    }

    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        let Self { pairs, round } = std::mem::take(self);
        let Some(&(_, at)) = pairs.first() else { return Ok(()) };
        let numbers = || pairs.iter().flat_map(|&(pair, _)| pair);
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let is_small = found.told.size.is_none_or(|size| size.rows <= 2 || size.cols <= 2);
        if !round && found.told.form.is_none() && is_small && most <= least.min(1) + 1 {
            syntax!(
                at,
                "this could be a grid, squares or permutations; say which with ‹form grid›, \
                 ‹form squares› or ‹form perm›"
            );
        }
        let size = match found.told.size {
            Some(size) => size,
            None => match most as usize + 1
                - found.told.base.unwrap_or(least.min(1)).min(most) as usize
            {
                extent if extent <= pairs.len() => Size::square(extent)?,
                _ => syntax!(at, "{NO_SIZE}"),
            },
        };
        let has_side = pairs.iter().any(|&([row, col], _)| row >= size.rows || col >= size.cols);
        let base = found.base(least == 0, has_side, at)?;
        let queens = numbered(&pairs, base, size)?.into_iter().map(|square| (square, Piece::Queen));
        found.push(placed(Board::new(size, queens, []), at)?);
        Ok(())
    }
}

pub fn numbered(pairs: &[([u32; 2], Place)], base: u32, size: Size) -> Result<Vec<Square>> {
    let square = |&([row, col], at): &([u32; 2], Place)| {
        let square = Square::new(row.wrapping_sub(base), col.wrapping_sub(base));
        if !size.contains(square) {
            syntax!(
                at,
                "row {row}, column {col} is off the {size} board, counting from {base}; mend it \
                 or the size"
            );
        }
        Ok(square)
    };
    pairs.iter().map(square).collect()
}
