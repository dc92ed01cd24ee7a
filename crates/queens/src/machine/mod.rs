//! What the machine is, and how much of it this process may use.

mod cgroup;
pub mod memory;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod system;

pub use system::{cache_folder, cpu_name, thread_time};
