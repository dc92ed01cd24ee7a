//! Methods that find the solutions themselves, for n queens on a square board.

pub mod any_order;
pub mod complete;
pub mod construct;
pub mod empty_board;
pub mod fewest_first;
pub mod in_order;
pub mod position;
pub mod repair;
mod sat;
mod subtree;
mod walk;
mod word;
