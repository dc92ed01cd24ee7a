//! Runs a learner's program for `queens test`, and hands its replies to the library's `exam`.
//!
//! `command` and `file` are the two kinds of program. Both run as a `process` in a `workshop`. A
//! file is called by a `harness`, which its `toolchain` starts.

mod command;
mod errors;
mod file;
mod harness;
mod process;
mod toolchain;
mod workshop;

use std::ops::RangeInclusive;
use std::time::Duration;

use queens::Work;

pub use command::test_command;
pub use file::test_file;

/// What is asked of a program.
pub struct Terms {
    pub sizes: RangeInclusive<usize>,
    /// For each size.
    pub time_limit: Duration,
    pub work: Work,
}
