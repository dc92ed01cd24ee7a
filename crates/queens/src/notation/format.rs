//! The formats in which boards are written, and what each can hold.

use strum::{Display, VariantArray, VariantNames};

use super::picture;
use crate::error::parsed_by_name;
use crate::{Board, Piece, Result, Size, invalid, too_large};

/// The most squares in a board that is written square by square: 400 MB of text.
const MAX_GRID_AREA: u64 = 20_000 * 20_000;
/// A wider grid wraps on most screens.
const WIDEST_USUAL_GRID: usize = 100;

/// A way to write boards. The examples show the first solution for n = 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// `.Q..`, `...Q`, `Q...` and `..Q.`, a line each, with a blank line between boards. `#` is a
    /// blocked square.
    Grid,
    /// `1 3 0 2`: each row's column, from 0, and −1 for an empty row.
    Perm,
    /// `[[".Q..","...Q","Q...","..Q."]]`: the answer to LeetCode 51.
    Json,
    /// `[".Q..","...Q","Q...","..Q."]`, a board to a line.
    Jsonl,
    /// `b4 d3 a2 c1`
    Squares,
    /// `1Q2/3Q/Q3/2Q1`
    Fen,
    /// A picture. Several boards make a contact sheet.
    Svg,
    /// `2 4 1 3`: as `Perm`, but from 1.
    Perm1,
}

impl Format {
    /// A grid up to 100 columns. Past that, the shortest format that can hold the board.
    pub fn default_for(board: &Board) -> Self {
        if board.size().cols() <= WIDEST_USUAL_GRID {
            return Self::Grid;
        }
        let shortest = [Self::Perm, Self::Fen].into_iter().find(|it| it.holds(board).is_ok());
        shortest.unwrap_or(Self::Grid)
    }

    /// Refuses a size that is past this format's limit, so that a caller can ask before a long
    /// search.
    pub fn fits(self, size: Size) -> Result<()> {
        let limit = match self {
            Self::Grid | Self::Json | Self::Jsonl if size.area() > MAX_GRID_AREA => {
                format!("the {self} format is limited to {MAX_GRID_AREA} squares")
            }
            Self::Svg if size.longer_side() > picture::LONGEST_SIDE => {
                format!("a picture is limited to {} squares a side", picture::LONGEST_SIDE)
            }
            _ => return Ok(()),
        };
        too_large!("{limit}; use perm, squares or fen for {size}")
    }

    pub(super) fn holds(self, board: &Board) -> Result<()> {
        if matches!(self, Self::Perm | Self::Perm1 | Self::Squares | Self::Fen)
            && !board.blocked().is_empty()
        {
            invalid!("the {self} format cannot hold blocked squares; use grid, json or svg");
        }
        if matches!(self, Self::Perm | Self::Perm1) && board.columns().is_none() {
            has_at_most_a_queen_in_each_row(board)?;
        }
        self.fits(board.size())
    }
}

fn has_at_most_a_queen_in_each_row(board: &Board) -> Result<()> {
    const CURE: &str = "use grid, squares or fen";
    if let Some((_, piece)) = board.pieces().find(|&(_, piece)| piece != Piece::Queen) {
        invalid!("the perm format holds only queens, not {}s; {CURE}", piece.name());
    }
    let mut neighbours = board.occupied().zip(board.occupied().skip(1));
    if let Some((square, _)) = neighbours.find(|(one, next)| one.row == next.row) {
        invalid!("the perm format cannot hold the two queens in row {}; {CURE}", square.row);
    }
    Ok(())
}

parsed_by_name!(Format, "a format");
