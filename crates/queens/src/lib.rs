//! An N-Queens toolkit: list, count, complete and check boards.
//!
//! ```
//! use queens::{Problem, Work};
//!
//! assert_eq!(queens::count(8)?, 92);
//!
//! for solution in Problem::queens(4)?.solutions(&Work::new())? {
//!     println!("{}\n", solution?);
//! }
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A [`Problem`] says what is asked, and a [`Work`] how much of the machine may be used. The library never prints,
//! exits or reads the environment.

mod bits;
mod board;
mod count;
mod engine;
mod error;
mod notation;
mod problem;
mod search;
mod total;
mod work;

pub use board::{Board, Piece, Size, Square};
pub use count::kernel::Kernel;
pub use engine::Solutions;
pub use error::{Error, Result};
pub use notation::{Format, Writer};
pub use problem::Problem;
pub use total::Count;
pub use work::Work;

/// The number of ways to place `n` queens, for `n` up to 32, counted on all cores.
pub fn count(n: usize) -> Result<u128> {
    let count = Problem::queens(n)?.count(&Work::new())?;
    Ok(count.to_u128().expect("Q(32) fits in 128 bits"))
}
