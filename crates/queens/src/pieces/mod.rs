//! Methods for other pieces, mixes, rectangles and the torus. `docs/pieces.md` says which serves
//! what.

mod binomial;
pub mod bitboard;
pub mod bounds;
pub mod by_rows;
mod occupancy;
pub mod packing;
pub mod profile;
pub mod rook_polynomial;
