//! Why a request was not served.

use std::io;

use crate::words::quoted;
use crate::{Message, Wording};

/// Why a request was not served. Each message names the cause and, where there is one, the cure.
#[derive(Debug, derive_more::Display, derive_more::From)]
#[display("{}", self.message())]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense, or combines options that cannot be served together.
    Invalid(Message),
    /// The request is sound, but passes a stated limit.
    TooLarge(Message),
    /// A claim could be neither confirmed nor refuted within the limits.
    Undecided(Message),
    /// Text could not be read as a board.
    Syntax {
        /// The line, from 1.
        line: u64,
        /// The character within the line, from 1.
        column: usize,
        /// What is wrong, and how to mend it.
        message: Message,
    },
    /// The time limit ran out. Nothing is proven.
    TimedOut,
    /// [`Work::cancel`](crate::Work::cancel) was called.
    Cancelled,
    /// Reading or writing failed.
    #[from]
    Io(io::Error),
}

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// What went wrong, and how to mend it.
    pub fn message(&self) -> Message {
        match self {
            Self::Invalid(message) | Self::TooLarge(message) | Self::Undecided(message) => {
                message.clone()
            }
            Self::Syntax { line, column, message } => {
                message.clone().at(format!("line {line}, column {column}"))
            }
            Self::TimedOut => "the time limit ran out before there was an answer".into(),
            Self::Cancelled => "interrupted".into(),
            Self::Io(error) => error.to_string().into(),
        }
    }

    /// The message, with any settings that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        self.message().worded(wording)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Io(error) => error.source(),
            _ => None,
        }
    }
}

/// Returns [`Error::Invalid`] with a formatted [`message!`](crate::message).
#[doc(hidden)]
#[macro_export]
macro_rules! invalid {
    ($($message:tt)*) => { return Err($crate::Error::Invalid($crate::message!($($message)*))) };
}

/// The same for [`Error::TooLarge`].
#[doc(hidden)]
#[macro_export]
macro_rules! too_large {
    ($($message:tt)*) => { return Err($crate::Error::TooLarge($crate::message!($($message)*))) };
}

/// The value with this name, in either case, or an error that lists the names.
pub(crate) fn by_name<T>(text: &str, what: &str) -> Result<T>
where
    T: strum::VariantArray + strum::VariantNames + Copy,
{
    let names = <T as strum::VariantNames>::VARIANTS;
    let values = <T as strum::VariantArray>::VARIANTS;
    match names.iter().position(|name| name.eq_ignore_ascii_case(text)) {
        Some(index) => Ok(values[index]),
        None => crate::invalid!("{} is not {what}; use {}", quoted(text), names.join(", ")),
    }
}

/// Implements `FromStr` for an enum by [`by_name`].
macro_rules! parsed_by_name {
    ($name:ty, $what:literal) => {
        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::error::by_name(text, $what)
            }
        }
    };
}
pub(crate) use parsed_by_name;
