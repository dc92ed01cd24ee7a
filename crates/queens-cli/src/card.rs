//! Sets a graphics card up for `--kernel gpu`.

use queens::{Result, Work};
use queens_gpu::Gpu;

use crate::session::Session;

/// Counts from this size on are long enough to deserve a check of the card first.
const SMALLEST_CHECKED: usize = 19;
/// A check on a larger board would itself take long.
const LARGEST_CHECK: usize = 24;

pub fn attach(work: Work, n: usize, session: &Session) -> Result<Work> {
    let gpu = Gpu::open()?;
    if gpu.is_software() {
        session.note(format!("{} is a software adapter; --kernel auto is much faster", gpu.name()));
    }
    if n >= SMALLEST_CHECKED {
        gpu.verify(n.min(LARGEST_CHECK), &work)?;
    }
    Ok(gpu.attach(work))
}
