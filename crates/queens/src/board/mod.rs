//! Squares, pieces, boards and their symmetries. Each file is named for the type that it holds.

#[expect(clippy::module_inception, reason = "the file is named for its type, as the others are")]
mod board;
mod geometry;
mod line;
mod names;
mod piece;
mod pieces;
mod size;
mod square;
mod symmetry;

pub use board::Board;
pub(crate) use board::OPEN;
pub(crate) use geometry::Geometry;
pub use line::Line;
pub use names::Naming;
pub(crate) use names::{column_name, parse_column};
pub use piece::Piece;
pub use pieces::Pieces;
pub use size::Size;
pub use square::Square;
pub(crate) use symmetry::Symmetry;
