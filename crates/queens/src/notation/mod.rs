//! Text in and out. The methods know nothing of it.

mod export;
mod format;
mod picture;
mod read;
mod typed;
mod write;

pub use export::SolverFormat;
pub use format::Format;
pub use picture::TracePicture;
pub use read::{Boards, Form, Note, Reader, says_there_is_none, totals};
pub use write::Writer;
