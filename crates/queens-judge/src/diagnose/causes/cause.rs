//! What is known of one mistake.

use super::symptoms::Symptom;
use crate::diagnose::flawed::Flawed;
use crate::size_result::SizeResult;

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

pub const BLANK: Cause =
    Cause { id: "", mistake: "", mend: "", searches: Vec::new, symptom: |_| None };
