//! Engines that find the solutions themselves, for n queens on a square board.

pub mod any_order;
pub mod complete;
pub mod construct;
pub mod fewest;
pub mod ordered;
pub mod position;
pub mod puzzle;
pub mod repair;
pub mod rows;
mod sat;
mod subtree;
mod walk;
