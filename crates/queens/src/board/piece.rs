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
