//! Text in and out. The methods know nothing of it.

mod format;
mod read;
mod svg;
mod typed;
mod write;

pub use format::Format;
pub use read::{Boards, Form, Reader};
pub use write::Writer;
