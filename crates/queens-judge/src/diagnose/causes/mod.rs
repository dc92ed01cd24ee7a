//! The known mistakes. To add one, add an entry to the file where it belongs: its words, and a
//! search that makes the mistake or the symptom that gives it away.

mod attack_test;
mod cause;
mod going_back;
mod loops;
mod results;
mod symptoms;

pub use cause::Cause;

/// Where several fit equally, the earlier is named first. So the commoner mistakes come first.
pub fn all() -> impl Iterator<Item = &'static Cause> {
    [going_back::CAUSES, loops::CAUSES, attack_test::CAUSES, results::CAUSES].into_iter().flatten()
}
