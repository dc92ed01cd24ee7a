//! What a harness tells us. Each language has one, in the folder `harness` of `queens-cli`.
//!
//! A harness is given the function's name, and the first and last sizes. It writes these lines,
//! apart from anything that the learner prints:
//!
//! | Line | Meaning |
//! |---|---|
//! | `invalid LINE MESSAGE` | The compiler's complaint. There may be several |
//! | `compiled` | The learner's code now starts to run |
//! | `absent` | There is no such function |
//! | `answer JSON` | What the function returned for the next size |
//! | `error LINE,LINE MESSAGE` | It threw or was interrupted there, the innermost line first |

pub enum Message {
    Invalid(usize, String),
    Compiled,
    Absent,
    Answer(String),
    Error(Vec<usize>, String),
}

impl Message {
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let located = || {
            let (numbers, message) = rest.split_once(' ').unwrap_or((rest, ""));
            let lines: Vec<usize> = numbers.split(',').filter_map(|it| it.parse().ok()).collect();
            (lines, message.to_owned())
        };
        match word {
            "invalid" => {
                let (lines, message) = located();
                Some(Self::Invalid(*lines.first()?, message))
            }
            "compiled" => Some(Self::Compiled),
            "absent" => Some(Self::Absent),
            "answer" => Some(Self::Answer(rest.to_owned())),
            "error" => {
                let (lines, message) = located();
                Some(Self::Error(lines, message))
            }
            _ => None,
        }
    }
}
