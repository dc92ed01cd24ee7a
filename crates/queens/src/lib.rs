//! An N-Queens toolkit: list, count, complete and check boards.
//!
//! ```
//! use queens::{Problem, Work};
//!
//! assert_eq!(queens::count(8)?, 92);
//!
//! let nauck = Problem::queens(8)?.place("b4,d5")?;
//! for solution in nauck.solutions(&Work::new())? {
//!     println!("{}\n", solution?);
//! }
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! A [`Problem`] says what is asked, and a [`Work`] how much of the machine may be used. The library never prints,
//! exits or reads the environment.

pub mod backtrack;
mod bits;
mod board;
mod check;
mod count;
mod engine;
mod error;
mod estimate;
mod notation;
mod pieces;
mod problem;
mod random;
pub mod run;
mod search;
pub mod textbook;
mod total;
mod work;

pub use board::{Board, Piece, Pieces, Size, Square};
pub use check::{Fault, Report};
pub use count::kernel::Kernel;
#[doc(hidden)]
pub use count::{offload, project::project};
pub use engine::{Checklist, Omissions, Outcome, Solutions};
pub use error::{Error, Result};
pub use estimate::{Estimate, estimate};
pub use notation::{Boards, Form, Format, Reader, Writer};
pub use problem::Problem;
pub use search::puzzle::puzzle;
pub use total::Count;
pub use work::Work;

/// The number of ways to place `n` queens, for `n` up to 32, counted on all cores.
pub fn count(n: usize) -> Result<u128> {
    let count = Problem::queens(n)?.count(&Work::new())?;
    Ok(count.to_u128().expect("Q(32) fits in 128 bits"))
}
