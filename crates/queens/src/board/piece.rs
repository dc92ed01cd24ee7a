use super::Line;

/// A kind of piece. Pieces of one kind are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub(crate) const ALL: [Self; 6] = [Self::Amazon, Self::Queen, Self::Rook, Self::Bishop, Self::King, Self::Knight];

    /// The lines along which it slides. With its leaps, this is all that the checker and the searches know of it.
    pub(crate) fn lines(self) -> &'static [Line] {
        match self {
            Self::Amazon | Self::Queen => &Line::ALL,
            Self::Rook => &[Line::Row, Line::Column],
            Self::Bishop => &[Line::Falling, Line::Rising],
            Self::King | Self::Knight => &[],
        }
    }

    /// Its single moves, in rows down and columns right.
    pub(crate) fn leaps(self) -> &'static [(i32, i32)] {
        match self {
            Self::King => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Amazon | Self::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)],
            Self::Queen | Self::Rook | Self::Bishop => &[],
        }
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        char::from(b"AQRBKN"[self as usize])
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["amazon", "queen", "rook", "bishop", "king", "knight"][self as usize]
    }

    /// The piece that a letter of either case, or a chess symbol of either colour, stands for.
    pub fn from_mark(mark: char) -> Option<Self> {
        let symbols = ["", "♛♕👑", "♜♖", "♝♗", "♚♔", "♞♘"];
        let matches =
            |piece: &Self| piece.letter() == mark.to_ascii_uppercase() || symbols[*piece as usize].contains(mark);
        Self::ALL.into_iter().find(matches)
    }
}
