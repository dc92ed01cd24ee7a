//! Text in and out. The engines know nothing of it.

mod svg;
mod write;

pub use write::{Format, Writer};
