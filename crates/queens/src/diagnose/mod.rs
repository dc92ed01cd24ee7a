//! Says what is wrong with somebody's N-Queens program, from its answers alone.
//!
//! ```text
//! answers → marking ┬ patterns                     what holds for all of the output
//!                   └ fit ┬ causes                 known mistakes, and their symptoms
//!                         └ comparison → flawed    whether a search with one gives that output
//! ```
//!
//! No count is stored. Each cause breaks a search of our own, which is then run and compared.

mod causes;
mod comparison;
mod facts;
mod finding;
mod fit;
mod flawed;
mod marking;
mod pair;
mod patterns;
mod phrases;

pub(crate) use comparison::{LARGEST_COMPARED, MOST_COMPARED_BOARDS};
pub use finding::Finding;
pub(crate) use fit::Suspect;
pub use marking::{Failure, Marking};
pub(crate) use pair::QueenPair;
pub(crate) use phrases::sizes_in_words;

use crate::{Result, Work};

/// Smaller boards have so few solutions that different mistakes look alike.
const LEAST_TELLING_SIZE: usize = 5;
/// One wrong size may fit a mistake by chance.
const FEWEST_TELLING_FAULTS: usize = 2;
/// A wrong answer this large shows every pattern, and the next would only be slow.
const AMPLE_ANSWER: i128 = 10_000;

/// The verdict on a program. It prints as a report of about one screen.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub(crate) sizes: Vec<Marking>,
    patterns: Vec<Finding>,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) notes: Vec<String>,
    /// Whether larger sizes were asked for, but would have added nothing.
    pub(crate) has_skipped_sizes: bool,
}

impl Diagnosis {
    /// The sizes must rise.
    pub(crate) fn new(sizes: Vec<Marking>, notes: Vec<String>, work: &Work) -> Result<Self> {
        let (patterns, suspects) = match sizes.iter().all(Marking::is_right) {
            true => (Vec::new(), Vec::new()),
            false => (patterns::find(&sizes), fit::suspects(&sizes, work)?),
        };
        Ok(Self { sizes, patterns, suspects, notes, has_skipped_sizes: false })
    }

    /// Whether the answer was right at every size.
    pub fn is_right(&self) -> bool {
        self.sizes.iter().all(Marking::is_right)
    }

    /// How each size went. They end early if larger ones could add nothing.
    pub fn sizes(&self) -> &[Marking] {
        &self.sizes
    }

    /// Facts about the output, the most telling first. A wrong program has at least one.
    pub fn patterns(&self) -> &[Finding] {
        &self.patterns
    }

    /// Known mistakes that would give this output, the likeliest first. There may be none, and the
    /// true mistake may be another with the same effect.
    pub fn causes(&self) -> Vec<Finding> {
        self.suspects.iter().map(Suspect::finding).collect()
    }

    /// What was skipped or assumed.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Puts first a note on how the program ran, which its answers do not show.
    pub fn add_note(&mut self, note: impl Into<String>) {
        self.notes.insert(0, note.into());
    }

    /// Whether just one cause fits, and the evidence for it is strong.
    pub fn has_clear_cause(&self) -> bool {
        matches!(&self.suspects[..], [only] if only.is_well_founded)
    }

    /// Whether there is no point in asking for a larger size.
    pub(crate) fn is_conclusive(&self) -> bool {
        let Some(last) = self.sizes.last() else { return false };
        let faults = self.sizes.iter().filter(|size| !size.is_right()).count();
        let is_ample = last.given().is_some_and(|given| given >= AMPLE_ANSWER);
        let is_clear = last.n >= LEAST_TELLING_SIZE && self.has_clear_cause();
        last.has_stopped() || faults >= FEWEST_TELLING_FAULTS && (is_ample || is_clear)
    }
}
