//! Text in and out. The methods know nothing of it.

mod export;
mod format;
mod read;
mod svg;
mod typed;
mod write;

pub use export::SolverFormat;
pub use format::Format;
pub use read::{Boards, Form, Note, Reader};
pub use write::Writer;
