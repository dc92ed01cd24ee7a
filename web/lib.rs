//! The page's files, built in. They are a crate so that a packaged command can have them.

use include_dir::{Dir, include_dir};

/// The folder `page`.
pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
