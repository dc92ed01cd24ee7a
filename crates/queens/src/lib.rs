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
//! A [`Problem`] says what is asked, and a [`Work`] how much of the machine may be used. The
//! library never prints, exits or heeds the environment.
//!
//! # Features
//!
//! `cadical` is on by default, and needs a C++ compiler. Without it the crate is pure Rust, and
//! hard completions go to another SAT solver. Counts and verdicts are the same, but on such a
//! board [`Problem::solve`] may find a different solution, with a seed or without.

// A module uses no layer below its own: `docs/development.md`.

// Vocabulary.
mod bits;
mod board;
mod error;
mod exact_count;
mod kernel;
mod knuth;
mod machine;
mod message;
mod problem;
mod random;
#[doc(hidden)]
pub mod words;
mod work;

// The checker.
mod check;

// Methods.
pub mod backtrack;
mod count;
mod estimate;
mod pieces;
mod search;
pub mod textbook;

// The choice of method.
mod route;

// Answers.
mod engine;
pub mod run;

// Text.
mod notation;

pub use board::{Board, Line, Naming, Piece, Pieces, Size, Square};
pub use check::{Fault, Report};
#[doc(hidden)]
pub use count::offload;
pub use engine::{Checklist, Forecast, Omissions, Outcome, Solutions, puzzle, puzzles};
pub use error::{Error, Result};
pub use estimate::{Estimate, estimate};
pub use exact_count::Count;
pub use kernel::Kernel;
#[doc(hidden)]
pub use machine::cache_folder;
#[doc(hidden)]
pub use machine::memory::{MemoryGauge, free as free_memory, in_words as memory_in_words};
pub use message::{Message, Setting, Wording};
pub use notation::{Boards, Form, Format, Note, Reader, SolverFormat, TracePicture, Writer};
#[doc(hidden)]
pub use notation::{says_there_is_none, totals};
pub use problem::Problem;
pub use work::Work;

/// The number of ways to place `n` queens, for `n` up to 32, counted on all cores.
pub fn count(n: usize) -> Result<u128> {
    let count = Problem::queens(n)?.count(&Work::new())?;
    Ok(count.to_u128().expect("Q(32) fits in 128 bits"))
}
