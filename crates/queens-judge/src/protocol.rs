//! What the judge asks of its host, and what it hears back.
//!
//! A file's function is called by a harness, from the folder `harness`. That is given the
//! function's name, and the first and last sizes. It writes these lines, apart from anything that
//! the learner prints:
//!
//! | Line | Meaning |
//! |---|---|
//! | `invalid LINE MESSAGE` | The compiler's complaint. There may be several |
//! | `compiled` | The learner's code now starts to run |
//! | `absent` | There is no such function |
//! | `answer JSON` | What the function returned for the next size |
//! | `error LINE,LINE MESSAGE` | It threw or was interrupted there, the innermost line first |

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "task", rename_all = "lowercase")]
pub enum Request {
    /// Start a harness, in place of any other, and wait until it has `compiled`. It may then run
    /// ahead, so the limits of every size come now.
    Start { source: String, entry: &'static str, first: usize, last: usize, limits: Vec<Limits> },
    /// Wait for the function's answer at the next size.
    Call { n: usize, limits: Limits },
    /// Run a whole program to its end.
    Command { words: Vec<String>, input: String, limits: Limits },
}

/// For one size.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Limits {
    pub seconds: f64,
    /// Printed and returned.
    pub bytes: usize,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Outcome {
    pub ending: Ending,
    /// The harness's lines since the last outcome.
    pub messages: Vec<String>,
    /// From a harness, only the start is needed.
    pub stdout: String,
    /// Only the end is needed.
    pub stderr: String,
    pub has_read_input: bool,
}

/// Why the host stopped waiting.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The harness has spoken.
    #[default]
    Replied,
    Exited(i32),
    /// With the system's own words for it.
    Died(String),
    /// With the bytes that it had printed.
    OutOfTime(usize),
    /// With the limit that it passed, such as `2 MB`.
    Flooded(String),
}

pub enum Message<'a> {
    Invalid(usize, &'a str),
    Compiled,
    Absent,
    Answer(&'a str),
    Error(Vec<usize>, &'a str),
}

impl Outcome {
    /// For a function that has returned this JSON.
    pub fn returned(json: &str) -> Self {
        Self { messages: vec![format!("answer {json}")], ..Self::default() }
    }

    pub(crate) fn parsed_messages(&self) -> impl Iterator<Item = Message<'_>> {
        self.messages.iter().filter_map(|line| Message::parse(line))
    }
}

impl<'a> Message<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (numbers, text) = rest.split_once(' ').unwrap_or((rest, ""));
        let mut lines = numbers.split(',').filter_map(|number| number.parse().ok());
        match word {
            "invalid" => Some(Self::Invalid(lines.next()?, text)),
            "compiled" => Some(Self::Compiled),
            "absent" => Some(Self::Absent),
            "answer" => Some(Self::Answer(rest)),
            "error" => Some(Self::Error(lines.collect(), text)),
            _ => None,
        }
    }
}
