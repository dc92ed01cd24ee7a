//! Stands in for `system.rs` in a browser, which tells nothing about the machine.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub fn cache_folder() -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn cpu_name() -> String {
    "a browser".to_owned()
}

pub fn thread_time() -> Duration {
    Duration::ZERO
}

pub fn installed_memory() -> f64 {
    f64::INFINITY
}

pub fn memory_in_use() -> f64 {
    0.0
}

pub fn addresses_left() -> f64 {
    f64::INFINITY
}
