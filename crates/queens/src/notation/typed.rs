//! Given pieces and blocked squares, as people type them.

use super::read::typed_squares;
use crate::{Piece, Problem, Result, invalid};

impl Problem {
    /// Gives pieces: `b4,d5`, or `4:1,3:3` as row:column from 0. `Nb4` names a knight. With no
    /// letter a piece is a queen, unless [`pieces`](Self::pieces) has already chosen a single other
    /// kind.
    pub fn place(self, squares: &str) -> Result<Self> {
        let usual = self.pieces.only_kind().unwrap_or(Piece::Queen);
        let typed = typed_squares(squares, self.size())?.into_iter();
        self.place_pieces(typed.map(|(square, piece)| (square, piece.unwrap_or(usual))))
    }

    /// Blocks squares, written as for [`place`](Self::place). They take no piece and stop no
    /// attack.
    pub fn block(self, squares: &str) -> Result<Self> {
        let typed = typed_squares(squares, self.size())?;
        if let Some((square, Some(piece))) = typed.iter().find(|(_, piece)| piece.is_some()) {
            let square = square.name(self.size());
            invalid!(
                "this names a {} on {square}, or a column off the board; block a bare square such \
                 as {square}",
                piece.name()
            );
        }
        self.block_squares(typed.into_iter().map(|(square, _)| square))
    }
}
