//! Finds a solution's function, or both, and has them judged.

use std::ops::RangeInclusive;

use queens::exam::Diagnosis;
use queens::{Result, Work};

use super::returned::Entry;
use super::sitting::{Candidate, Sat, sit};
use super::source::{SourceFile, harmless};
use crate::refuse;

pub struct Judgement {
    /// What was tested, for a heading.
    pub subject: String,
    pub diagnosis: Diagnosis,
}

/// `start` runs the source afresh, to have one of its functions called.
pub fn judge_source<C: Candidate>(
    source: &SourceFile,
    sizes: &RangeInclusive<usize>,
    work: &Work,
    start: impl Fn(Entry) -> Result<C>,
) -> Result<Judgement> {
    let sit = |entry: Entry| match source.text.contains(entry.name()) {
        true => sit(start(entry)?, source, entry, sizes.clone(), work),
        false => Ok(None),
    };
    let (subject, Sat { mut diagnosis, .. }) = match (sit(Entry::Lister)?, sit(Entry::Counter)?) {
        (Some(lister), Some(counter)) => worse_of(lister, counter),
        (Some(lister), None) => (Entry::Lister.name(), lister),
        (None, Some(counter)) => (Entry::Counter.name(), counter),
        (None, None) => refuse!("{} {}", source.name, why_no_function(source)),
    };
    if source.was_cleaned {
        diagnosis.add_note(
            "It has ``` fences or non-breaking spaces, which were left out. Remove them \
             before you run it elsewhere.",
        );
    }
    Ok(Judgement { subject: format!("{}: {subject}", source.name), diagnosis })
}

/// Boards say more than a count, so the lister's faults come first.
fn worse_of(lister: Sat, mut counter: Sat) -> (&'static str, Sat) {
    if !lister.has_returned_a_list {
        counter.diagnosis.add_note(
            "solveNQueens(n) gave no list, so it was taken for a helper of totalNQueens, and not \
             judged. To test it, give it a file of its own.",
        );
        (Entry::Counter.name(), counter)
    } else if !lister.diagnosis.is_right() {
        (Entry::Lister.name(), lister)
    } else if !counter.diagnosis.is_right() {
        (Entry::Counter.name(), counter)
    } else {
        ("solveNQueens and totalNQueens", lister)
    }
}

fn why_no_function(source: &SourceFile) -> String {
    let entries = [Entry::Lister, Entry::Counter].map(Entry::name);
    if let Some(name) = entries.iter().find(|&name| source.text.contains(name)) {
        return format!(
            "has a {name} that cannot be called; it must take n alone, and stand by itself or be \
             public in the class Solution"
        );
    }
    let cure = match source.near_miss() {
        Some(name) => {
            format!("rename `{}` to one of them, in the same letter case", harmless(name))
        }
        None => "give it one, or test a whole program with `queens test -- COMMAND`".to_owned(),
    };
    format!("has no solveNQueens or totalNQueens; {cure}")
}
