//! Judges a solution as LeetCode's editor holds it, wherever it runs.
//!
//! The `source` is called by a harness, whose `message`s say what it `returned`. The command starts
//! that harness as a process, and the page in a worker: each is a [`Candidate`] at a `sitting`.

mod entries;
mod message;
mod returned;
mod sitting;
mod source;

pub use entries::{Judgement, judge_source};
pub use message::Message;
pub use returned::Entry;
pub use sitting::{Call, Candidate, EXITED, Mishap, has_only_wrong_answers, megabytes_allowed};
pub use source::{MAX_SOURCE_BYTES, SourceFile, harmless};
