//! Text in and out. The engines know nothing of it.

mod read;
mod svg;
mod write;

pub(crate) use read::typed_squares;
pub use read::{Boards, Form, Reader};
pub use write::{Format, Writer};
