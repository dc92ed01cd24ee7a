//! A sentence for a user, and the settings that it offers as a cure.
//!
//! One setting is a method in Rust, an option of the command and a keyword in Python. So a message
//! holds its settings as data, and each front end words them.

use std::fmt;

use strum::IntoStaticStr;

use crate::words::listed;

/// Something that a caller can set or call, which a message names as its cure.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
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

impl Setting {
    /// Its name in lower case, with hyphens between words.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A sentence that gives a cause and, after a semicolon, its cure. It may end in a choice of
/// [`Setting`]s.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.worded(in_rust))]
pub struct Message {
    text: String,
    settings: Vec<(Setting, Option<String>)>,
}

impl Message {
    /// Adds a setting to the choice, with the value to give it, if any.
    #[must_use]
    pub fn offering(mut self, setting: Setting, value: Option<String>) -> Self {
        self.settings.push((setting, value));
        self
    }

    /// The same, after the place that it concerns.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { text: format!("{place}: {}", self.text), ..self }
    }

    /// The sentence without its cure, for a reader who could not apply that.
    pub fn cause(&self) -> &str {
        self.text.split("; ").next().unwrap_or_default()
    }

    /// The sentence, with its settings in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        if self.settings.is_empty() {
            return self.text.clone();
        }
        let name =
            |(setting, value): &(Setting, Option<String>)| wording(*setting, value.as_deref());
        format!("{} {}", self.text, listed(self.settings.iter().map(name), "or"))
    }
}

impl<Text: Into<String>> From<Text> for Message {
    fn from(text: Text) -> Self {
        Self { text: text.into(), settings: Vec::new() }
    }
}

/// Formats a [`Message`]. Its settings follow a semicolon: `message!("give"; Base = 0, Form)`.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    ($text:literal $(, $argument:expr)* $(,)? $(; $($setting:ident $(= $value:expr)?),+)?) => {
        $crate::Message::from(format!($text $(, $argument)*))
            $($(.offering($crate::Setting::$setting, None $(.or(Some($value.to_string())))?))+)?
    };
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
