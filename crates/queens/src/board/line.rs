//! The four directions in which pieces slide.

use super::Square;

/// A family of lines along which a piece may slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// ─
    Row,
    /// │
    Column,
    /// ╲, on which row − column stays the same.
    Falling,
    /// ╱, on which row + column stays the same.
    Rising,
}

impl Line {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Falling, Self::Rising];

    /// One step along it, in rows down and columns right.
    pub(crate) fn direction(self) -> (i32, i32) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Falling => (1, 1),
            Self::Rising => (-1, 1),
        }
    }

    /// For a diagonal, `╲` or `╱`.
    pub fn slant(self) -> Option<char> {
        match self {
            Self::Falling => Some('╲'),
            Self::Rising => Some('╱'),
            Self::Row | Self::Column => None,
        }
    }

    /// `row`, `column` or `diagonal`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Falling | Self::Rising => "diagonal",
        }
    }
}

impl Square {
    /// The line that it shares with another square, if any.
    pub fn line_to(self, other: Self) -> Option<Line> {
        if self == other {
            None
        } else if self.row == other.row {
            Some(Line::Row)
        } else if self.col == other.col {
            Some(Line::Column)
        } else if self.row + other.col == other.row + self.col {
            Some(Line::Falling)
        } else {
            (self.row + self.col == other.row + other.col).then_some(Line::Rising)
        }
    }
}
