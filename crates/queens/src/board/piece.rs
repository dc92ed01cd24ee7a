//! The kinds of piece, and how each moves.

use strum::IntoStaticStr;

use super::Line;

/// A kind of piece. Pieces of one kind are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Piece {
    /// `A`: moves as a queen or as a knight.
    Amazon,
    /// `Q`
    Queen,
    /// `R`
    Rook,
    /// `B`
    Bishop,
    /// `K`
    King,
    /// `N`
    Knight,
}

impl Piece {
    /// Every kind, the one that attacks most first.
    pub(crate) const ALL: [Self; 6] =
        [Self::Amazon, Self::Queen, Self::Rook, Self::Bishop, Self::King, Self::Knight];

    /// The lines along which it slides. With its leaps, this is all that the checker and the
    /// searches know of it.
    pub(crate) fn lines(self) -> &'static [Line] {
        match self {
            Self::Amazon | Self::Queen => &Line::ALL,
            Self::Rook => &[Line::Row, Line::Column],
            Self::Bishop => &[Line::Falling, Line::Rising],
            Self::King | Self::Knight => &[],
        }
    }

    pub(crate) fn slides_along(self, family: Line) -> bool {
        self.lines().contains(&family)
    }

    /// Its single moves, in rows down and columns right.
    pub(crate) fn leaps(self) -> &'static [(i32, i32)] {
        match self {
            Self::King => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Amazon | Self::Knight => {
                &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
            }
            Self::Queen | Self::Rook | Self::Bishop => &[],
        }
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        match self {
            Self::Amazon => 'A',
            Self::Queen => 'Q',
            Self::Rook => 'R',
            Self::Bishop => 'B',
            Self::King => 'K',
            Self::Knight => 'N',
        }
    }

    fn symbols(self) -> &'static [char] {
        match self {
            Self::Amazon => &[],
            Self::Queen => &['♛', '♕', '👑'],
            Self::Rook => &['♜', '♖'],
            Self::Bishop => &['♝', '♗'],
            Self::King => &['♚', '♔'],
            Self::Knight => &['♞', '♘'],
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The piece that a letter of either case, or a chess symbol of either colour, stands for.
    pub fn from_mark(mark: char) -> Option<Self> {
        let letter = mark.to_ascii_uppercase();
        let is_meant = |piece: &Self| piece.letter() == letter || piece.symbols().contains(&mark);
        Self::ALL.into_iter().find(is_meant)
    }
}
