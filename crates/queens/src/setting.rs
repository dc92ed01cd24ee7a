//! The settings that a message may offer as a cure.
//!
//! One setting is a method in Rust, a flag of the command and a keyword in Python. So a message
//! holds only its name and perhaps a value, as in `‹base 0›`, and each front end words that.

use strum::{EnumString, IntoStaticStr};

/// Something that a caller can set or call, which a message names as its cause or its cure.
///
/// Messages print in Rust's terms. A program with users of its own can word them in theirs:
///
/// ```
/// let error = "[1, 3, 3, 2]".parse::<queens::Board>().unwrap_err();
/// assert!(error.to_string().ends_with("Reader::base(0) or Reader::base(1)"));
///
/// let in_a_form = error.worded(|setting, value| {
///     format!("{} in the {} box", value.unwrap_or("a value"), setting.name())
/// });
/// assert!(in_a_form.ends_with("0 in the base box or 1 in the base box"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    /// The size of boards whose text does not give one.
    Size,
    /// Whether numbers in a text count from 0 or from 1.
    Base,
    /// The form of a text.
    Form,
    /// How many of a file's excluded diagonals to use.
    Diagonals,
    /// The pieces on a finished board.
    Pieces,
    /// Whether lines wrap round the edges.
    Torus,
    /// Whether one solution stands for its class.
    UpToSymmetry,
    /// The seed of a random choice.
    Seed,
    /// How many samples an estimate takes.
    Samples,
    /// How many boards to take from a list.
    Limit,
    /// The back end that counts.
    Kernel,
    /// A classic strategy.
    Strategy,
    /// The rows that make one slice of a count.
    EvenRows,
    /// The folder that records a long count.
    Run,
    /// Counting recorded work again.
    Audit,
    /// Counting the solutions.
    Count,
    /// The plan that a new run is started on.
    Plan,
}

/// Words a setting, with the value that a message proposes for it, if any.
pub type Wording = fn(Setting, Option<&str>) -> String;

pub(crate) const OPENING: char = '‹';
const CLOSING: char = '›';

impl Setting {
    /// Its name in lower case, with hyphens between words.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A message, with each setting that it names put into words.
pub(crate) fn reword(message: &str, wording: Wording) -> String {
    let mut parts = message.split(OPENING);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match named_setting(part) {
            Some((setting, value, rest)) => text.extend([&wording(setting, value), rest]),
            // A file's name may have such a mark too.
            None => text.extend([OPENING].into_iter().chain(part.chars())),
        }
    }
    text
}

/// The setting at the start of `base 0› …`, its value, and the text that follows.
fn named_setting(text: &str) -> Option<(Setting, Option<&str>, &str)> {
    let (inside, rest) = text.split_once(CLOSING)?;
    let (name, value) = match inside.split_once(' ') {
        Some((name, value)) => (name, Some(value)),
        None => (inside, None),
    };
    Some((name.parse().ok()?, value, rest))
}

pub(crate) fn in_rust(setting: Setting, value: Option<&str>) -> String {
    let item = match setting {
        Setting::Size => "Reader::size",
        Setting::Base => "Reader::base",
        Setting::Form => "Reader::form",
        Setting::Diagonals => "Reader::diagonals",
        Setting::Pieces => "Problem::pieces",
        Setting::Torus => "Problem::torus",
        Setting::UpToSymmetry => "Problem::up_to_symmetry",
        Setting::Seed => "seed",
        Setting::Samples => "the argument `samples`",
        Setting::Limit => "Iterator::take",
        Setting::Kernel => "Work::kernel",
        Setting::Strategy => "textbook::Strategy",
        Setting::EvenRows => "Problem::count_slice",
        Setting::Run => "Run::start",
        Setting::Audit => "Run::audit",
        Setting::Count => "Problem::count",
        Setting::Plan => "Run::start_on_plan",
    };
    match (setting, value) {
        (_, None) => item.to_owned(),
        (Setting::Form, Some(name)) => format!("{item}(Form::{})", capitalised(name)),
        (Setting::Size, Some(size)) => format!("{item}({size:?}.parse()?)"),
        (Setting::Kernel, Some(name)) => format!("Kernel::{}", capitalised(name)),
        (Setting::Plan, Some(plan)) => format!("{item}(folder, problem, {plan})"),
        (_, Some(value)) => format!("{item}({value})"),
    }
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().map(|letter| letter.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}
