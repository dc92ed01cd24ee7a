//! What the operating system says. Memory is in bytes, and infinite where nothing is known.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, System};

/// Where we keep what nobody asked us to keep.
pub fn cache_folder() -> io::Result<PathBuf> {
    let places = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(places.cache_dir().join("queens"))
}

pub fn cpu_name() -> String {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|it| !it.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}

/// How long this thread has run. That leaves out its waits for a core, and the machine's sleep.
pub fn thread_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

pub fn installed_memory() -> f64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 { f64::INFINITY } else { system.total_memory() as f64 }
}

pub fn memory_in_use() -> f64 {
    memory_stats::memory_stats().map_or(0.0, |used| used.physical_mem as f64)
}

/// What `ulimit -v` and `ulimit -d` leave. The first counts memory that is only reserved, too.
#[cfg(target_os = "linux")]
pub fn addresses_left() -> f64 {
    use rustix::process::{Resource, getrlimit};

    let reserved = || memory_stats::memory_stats().map_or(0.0, |used| used.virtual_mem as f64);
    let left = |resource, used: fn() -> f64| {
        getrlimit(resource).current.map_or(f64::INFINITY, |limit| limit as f64 - used())
    };
    left(Resource::As, reserved).min(left(Resource::Data, memory_in_use))
}

#[cfg(not(target_os = "linux"))]
pub fn addresses_left() -> f64 {
    f64::INFINITY
}
