//! The vocabulary: squares, pieces, boards and their symmetries. It depends on nothing else in the crate.

mod army;
mod geometry;
mod piece;
mod position;
mod square;
mod symmetry;

pub use army::Pieces;
pub(crate) use geometry::{Geometry, Line};
pub use piece::Piece;
pub use position::Board;
pub use square::{Size, Square};
pub(crate) use square::{column_name, parse_column};
pub(crate) use symmetry::Symmetry;
