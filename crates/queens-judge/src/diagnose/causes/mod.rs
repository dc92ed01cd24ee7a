//! The known mistakes. To add one, add an entry to the file where it belongs: its words, and a
//! search that makes the mistake or the symptom that gives it away.

mod attack_test;
mod going_back;
mod loops;
mod results;
mod symptoms;

use super::flawed::Flawed;
use crate::size_result::SizeResult;
use symptoms::Symptom;

#[derive(Debug)]
pub struct Cause {
    pub id: &'static str,
    /// What the mistake is, in a sentence.
    pub mistake: &'static str,
    /// The line of thought that mends it.
    pub mend: &'static str,
    /// The ways in which people make it.
    pub searches: fn() -> Vec<Flawed>,
    /// For a mistake whose output no one search can give, since it depends on the program.
    pub symptom: fn(&[SizeResult]) -> Option<Symptom>,
}

const BLANK: Cause = Cause { id: "", mistake: "", mend: "", searches: Vec::new, symptom: |_| None };

/// Where several fit equally, the earlier is named first. So the commoner mistakes come first.
pub fn all() -> impl Iterator<Item = &'static Cause> {
    [going_back::CAUSES, loops::CAUSES, attack_test::CAUSES, results::CAUSES].into_iter().flatten()
}
