//! One run of a learner's function. All sizes are in one run, as a judge has them.

use std::ops::RangeInclusive;

use queens::exam::{Diagnosis, Failure, Reply, examine};
use queens::{Result, Work};

use super::message::Message;
use super::returned::Entry;
use super::source::{SourceFile, harmless};

pub const EXITED: &str = "It exited, instead of returning an answer.";
const INPUT_ADVICE: &str = "It reads standard input, but nothing is typed: n comes as an argument.";

/// How much a program may print at one size. That is room for every board and for chatty debugging,
/// but a flood on a tiny board is soon stopped.
pub fn megabytes_allowed(n: usize) -> u64 {
    const MOST_MEGABYTES: u64 = 100;
    (1 << n).min(MOST_MEGABYTES)
}

/// A learner's program that has compiled, and is being called for one size after another.
pub trait Candidate {
    /// What came of the next call, which is for this size.
    fn call(&mut self, n: usize) -> Result<Call>;
    fn has_read_input(&mut self) -> bool;
    fn has_printed_a_queen(&mut self) -> Result<bool>;
}

pub enum Call {
    /// As JSON.
    Returned(String),
    Failed(Mishap),
    NoSuchFunction,
}

/// How a function failed to return.
pub struct Mishap {
    pub how: Failure,
    pub headline: String,
    /// The learner's lines, the innermost first.
    pub stack: Vec<usize>,
}

impl From<Message> for Call {
    fn from(message: Message) -> Self {
        match message {
            Message::Answer(json) => Self::Returned(json),
            Message::Error(stack, text) => {
                let headline = if text.is_empty() { EXITED.into() } else { harmless(&text) };
                Self::Failed(Mishap { how: Failure::Crash, headline, stack })
            }
            Message::Absent | Message::Compiled | Message::Invalid(..) => Self::NoSuchFunction,
        }
    }
}

/// How a sitting went.
pub struct Sat {
    pub diagnosis: Diagnosis,
    pub has_returned_a_list: bool,
}

/// None if the function does not exist.
pub fn sit(
    mut candidate: impl Candidate,
    source: &SourceFile,
    entry: Entry,
    sizes: RangeInclusive<usize>,
    work: &Work,
) -> Result<Option<Sat>> {
    let mut is_absent = false;
    let mut has_returned_a_list = false;
    let mut diagnosis = examine(sizes, work, |n| {
        Ok(match candidate.call(n)? {
            Call::Returned(json) => {
                has_returned_a_list |= json.starts_with('[');
                entry.reply(&json, n)
            }
            Call::Failed(mishap) => mishap.reply(source, candidate.has_read_input()),
            Call::NoSuchFunction => {
                is_absent = true;
                Reply::Failed(Failure::Crash, String::new())
            }
        })
    })?;

    let gave_nothing = diagnosis.sizes().iter().all(|size| size.given() == Some(0));
    if !diagnosis.is_right() && gave_nothing && candidate.has_printed_a_queen()? {
        diagnosis.add_note("It prints what may be boards, but only what it returns is judged.");
    }
    if has_only_wrong_answers(&diagnosis) && candidate.has_read_input() {
        diagnosis.add_note(INPUT_ADVICE);
    }
    Ok((!is_absent).then_some(Sat { diagnosis, has_returned_a_list }))
}

impl Mishap {
    fn reply(self, source: &SourceFile, has_read_input: bool) -> Reply {
        let mut how = self.how;
        let mut lines = [vec![self.headline], source.whereabouts(&self.stack)].concat();
        if how != Failure::Flood && has_read_input {
            how = Failure::ReadsInput;
            lines.push(INPUT_ADVICE.to_owned());
        }
        Reply::Failed(how, lines.join("\n"))
    }
}

/// Whether a program ran well and gave its answers in good form, but some are wrong.
pub fn has_only_wrong_answers(diagnosis: &Diagnosis) -> bool {
    !diagnosis.is_right() && diagnosis.sizes().iter().all(|size| size.failure().is_none())
}
