//! What the `queens` command and its page share. It opens no file, socket or process, so it also
//! runs in a browser.
//!
//! This crate serves those two alone, and any release may change it. Programs should use `queens`.
#![allow(missing_docs, reason = "nothing here is offered to other programs")]

pub mod json;
pub mod judge;
pub mod language;
pub mod page;
pub mod programs;

/// Returns [`queens::Error::Invalid`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => { return Err(queens::Error::Invalid(format!($($message)*))) };
}
