/// Why a request was not served. Each message names the cause and, where there is one, the cure.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense, or combines options that cannot be served together.
    #[error("{0}")]
    Invalid(String),
    /// The request is sound, but passes a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// Text could not be read as a board.
    #[error("line {line}, column {column}: {message}")]
    Syntax {
        /// The line, from 1.
        line: u64,
        /// The character within the line, from 1.
        column: usize,
        /// What is wrong, and how to mend it.
        message: String,
    },
    /// The time limit ran out. Nothing is proven.
    #[error("the time limit ran out before there was an answer")]
    TimedOut,
    /// [`Work::cancel`](crate::Work::cancel) was called.
    #[error("interrupted")]
    Cancelled,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns [`Error::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => { return Err($crate::Error::Invalid(format!($($message)*))) };
}

/// Returns [`Error::TooLarge`] with a formatted message.
macro_rules! too_large {
    ($($message:tt)*) => { return Err($crate::Error::TooLarge(format!($($message)*))) };
}

pub(crate) use {invalid, too_large};

/// A user's text, cut short and escaped, so that a message stays one harmless line.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for mark in text.chars().take(40) {
        if mark.is_control() {
            shown.extend(mark.escape_debug());
        } else {
            shown.push(mark);
        }
    }
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// The value with this name, in either case, or an error that lists the names.
pub(crate) fn by_name<T>(text: &str, what: &str, named: impl IntoIterator<Item = (T, &'static str)>) -> Result<T> {
    let mut names = Vec::new();
    for (value, name) in named {
        if name.eq_ignore_ascii_case(text) {
            return Ok(value);
        }
        names.push(name);
    }
    invalid!("{} is not {what}; use {}", quoted(text), names.join(", "))
}

/// `1 queen`, `2 queens`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
