//! The one place that picks an engine for a problem. The command, the page and Python all come through here.

mod counting;
mod listing;

pub use listing::Solutions;
