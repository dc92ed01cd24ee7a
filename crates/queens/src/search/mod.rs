//! Engines that find the solutions themselves, for n queens on a square board.

pub mod rows;
mod subtree;
