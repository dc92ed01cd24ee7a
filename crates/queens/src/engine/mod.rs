//! The one place that picks an engine for a problem. The command, the page and Python all come through here.

mod checklist;
mod counting;
mod listing;
mod solving;

pub use checklist::{Checklist, Omissions};
pub(crate) use counting::classes;
pub use listing::Solutions;
pub(crate) use listing::Source;
pub use solving::Outcome;
