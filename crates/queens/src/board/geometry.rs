//! Lines and leaps: where pieces reach, on a plain board or a torus.

use super::{Piece, Size, Square};

/// A family of lines along which a piece may slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Row,
    Column,
    /// ╲
    Falling,
    /// ╱
    Rising,
}

impl Line {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    pub fn name(self) -> &'static str {
        ["row", "column", "diagonal", "diagonal"][self as usize]
    }
}

/// A board's size, and whether its lines wrap round the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub size: Size,
    /// On a torus, how many diagonals each family has.
    wrapped: Option<u32>,
}

impl Geometry {
    pub fn new(size: Size, torus: bool) -> Self {
        let (mut a, mut b) = (size.rows, size.cols);
        while b > 0 {
            (a, b) = (b, a % b);
        }
        Self { size, wrapped: torus.then_some(a.max(1)) }
    }

    pub fn is_torus(self) -> bool {
        self.wrapped.is_some()
    }

    /// How many lines a family has.
    pub fn lines(self, family: Line) -> usize {
        match family {
            Line::Row => self.size.rows(),
            Line::Column => self.size.cols(),
            _ => self.wrapped.unwrap_or((self.size.rows + self.size.cols).saturating_sub(1)) as usize,
        }
    }

    /// Which line of a family a square is on.
    #[inline]
    pub fn line(self, family: Line, Square { row, col }: Square) -> usize {
        let wrap = |diagonal| self.wrapped.map_or(diagonal, |lines| diagonal % lines);
        (match family {
            Line::Row => row,
            Line::Column => col,
            Line::Falling => wrap(row + self.size.cols - 1 - col),
            Line::Rising => wrap(row + col),
        }) as usize
    }

    /// The other squares that a piece reaches in one jump or step.
    pub fn leaps(self, piece: Piece, from: Square) -> impl Iterator<Item = Square> {
        let step = move |at: u32, by: i32, side: u32| match at as i32 + by {
            to if self.is_torus() => Some(to.rem_euclid(side as i32) as u32),
            to => u32::try_from(to).ok().filter(|&to| to < side),
        };
        let land = move |&(down, right): &(i32, i32)| {
            Some(Square::new(step(from.row, down, self.size.rows)?, step(from.col, right, self.size.cols)?))
        };
        piece.leaps().iter().filter_map(land).filter(move |&to| to != from)
    }
}
