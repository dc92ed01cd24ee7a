//! What the marks of a grid mean. Most are known, and the rest follow from the company that they
//! keep.

use super::found::queens_on;
use super::line::{Place, TextLine, syntax};
use super::tokens::{EMPTY_MARKS, number_or_truth};
use crate::board::OPEN;
use crate::words::quoted;
use crate::{Board, Piece, Result, Size, Square};

/// No grid has more kinds of mark, though it may number its queens.
const MOST_KINDS: usize = 4;

#[derive(Default)]
pub struct Marks {
    pieces: Vec<(Square, Piece)>,
    has_empty: bool,
    /// Numbers above 0, and where the first was seen.
    numbered: Vec<(u32, Square)>,
    first_number: Option<Place>,
    first_above_one: Option<(u32, Place)>,
    others: Vec<OtherMark>,
}

struct OtherMark {
    text: String,
    first_seen: Place,
    squares: Vec<Square>,
}

impl OtherMark {
    fn blocks(&self) -> bool {
        self.text == "#" || self.text == "*"
    }

    /// Whether it is drawn on most squares of one colour, and on none of the other.
    fn shades(&self, size: Size) -> bool {
        let colour = |square: &Square| (square.row + square.col) % 2;
        let is_one_colour = self.squares.iter().all(|it| colour(it) == colour(&self.squares[0]));
        let is_most = self.squares.len() as u64 + u64::from(size.rows) >= size.area() / 2;
        is_one_colour && is_most && self.squares.len() > size.rows() && !self.blocks()
    }
}

fn unknown<T>(at: Place, mark: &str) -> Result<T> {
    syntax!(
        at,
        "{} is an unknown mark here; write Q for a queen, `.` for an empty square and # for a \
         blocked one",
        quoted(mark)
    )
}

impl Marks {
    pub fn add(&mut self, line: &TextLine, cell: &str, square: Square) -> Result<()> {
        let mark = cell.parse::<char>().ok();
        if cell.is_empty() || mark.is_some_and(|mark| EMPTY_MARKS.contains(&mark)) {
            self.has_empty = true;
        } else if let Some(piece) = mark.and_then(Piece::from_mark) {
            self.pieces.push((square, piece));
        } else if let Some(number) = number_or_truth(cell) {
            self.add_number(number, line, cell, square)?;
        } else if let Some(other) =
            self.others.iter_mut().find(|it| it.text.eq_ignore_ascii_case(cell))
        {
            other.squares.push(square);
        } else if self.others.len() < MOST_KINDS {
            let first_seen = line.place_of(cell);
            self.others.push(OtherMark {
                text: cell.to_owned(),
                first_seen,
                squares: vec![square],
            });
        } else {
            return unknown(line.place_of(cell), cell);
        }
        Ok(())
    }

    fn add_number(
        &mut self,
        number: u32,
        line: &TextLine,
        cell: &str,
        square: Square,
    ) -> Result<()> {
        match number {
            0 => self.has_empty = true,
            OPEN => return unknown(line.place_of(cell), cell),
            _ => {
                self.numbered.push((number, square));
                self.first_number.get_or_insert_with(|| line.place_of(cell));
            }
        }
        if number > 1 {
            self.first_above_one.get_or_insert_with(|| (number, line.place_of(cell)));
        }
        Ok(())
    }

    pub fn board(mut self, size: Size) -> Result<Board> {
        self.take_numbers_as_queens(size)?;
        // The commonest first. Among equals the first seen stays first.
        self.others.sort_by_key(|other| std::cmp::Reverse(other.squares.len()));
        let kinds = self.others.len();
        self.others.retain(|other| !other.shades(size));
        self.has_empty |= self.others.len() < kinds;
        if !self.has_empty && self.commonest_is_empty(size) {
            self.others.remove(0);
            self.has_empty = true;
            // With no other mark for a queen, even `*` is one.
            if self.pieces.is_empty() && self.others.len() == 1 {
                self.pieces.extend(queens_on(self.others.remove(0).squares));
            }
        }
        let (blocking, mut rest): (Vec<_>, Vec<_>) =
            self.others.into_iter().partition(OtherMark::blocks);
        if self.has_empty
            && self.pieces.is_empty()
            && rest.len() == 1
            && may_be_a_mark(&rest[0].text)
        {
            self.pieces.extend(queens_on(rest.remove(0).squares));
        }
        if let Some(rarest) = rest.last() {
            return unknown(rarest.first_seen, &rarest.text);
        }
        Board::new(size, self.pieces, blocking.into_iter().flat_map(|mark| mark.squares))
    }

    /// Queens may be all 1, or each have a number of her own.
    fn take_numbers_as_queens(&mut self, size: Size) -> Result<()> {
        self.numbered.sort_unstable();
        let has_repeats = self.numbered.windows(2).any(|pair| pair[0].0 == pair[1].0);
        let is_too_large = self.numbered.last().is_some_and(|last| last.0 > size.longer_side());
        let has_letters = !self.pieces.is_empty();
        match (self.first_above_one, self.first_number) {
            (Some((number, at)), _) if has_repeats || is_too_large || has_letters => {
                syntax!(
                    at,
                    "`{number}` is an unknown mark here; write Q or 1 for a queen, and number the \
                     rows, if at all, in one column with no gaps"
                );
            }
            (_, Some(at)) if has_letters => return unknown(at, "1"),
            _ => {}
        }
        self.pieces.extend(queens_on(self.numbered.iter().map(|&(_, square)| square)));
        Ok(())
    }

    /// Where no known mark means an empty square, one that outnumbers the others must.
    fn commonest_is_empty(&self, size: Size) -> bool {
        let Some(commonest) = self.others.first() else { return false };
        let next = self.others.get(1).map_or(0, |other| other.squares.len());
        let is_commoner = commonest.squares.len() > next.max(self.pieces.len());
        let is_usual = ["x", "o"].iter().any(|usual| commonest.text.eq_ignore_ascii_case(usual));
        let is_roomy = size.shorter_side() > 1 && is_commoner && may_be_a_mark(&commonest.text);
        is_roomy || is_usual && self.others.len() == 1
    }
}

/// A word such as `N/A` is a slip, and never a mark.
fn may_be_a_mark(text: &str) -> bool {
    text.chars().count() == 1 || !text.contains(char::is_alphanumeric)
}
