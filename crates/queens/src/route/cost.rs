//! What a count will take, roughly, and what is too much.

use crate::machine::memory;
use crate::{Result, too_large};

/// The pace of a search on the cores in `docs/performance.md`, within a factor of about three.
const STEPS_PER_SECOND: f64 = 3e7;
/// A search of more steps than this would take a thread a thousand years.
const MAX_STEPS: f64 = 1e18;
/// An ordinary laptop can spare this much.
const MAX_BYTES: f64 = 4e9;
/// A table's index grows by doubling, so for a moment it needs more than it holds.
const MARGIN: f64 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The nodes of a search, or as many as would take the same time.
    pub steps: f64,
    /// The memory of a table that grows with the problem. A search has none to speak of.
    pub bytes: f64,
}

impl Cost {
    pub fn of_steps(steps: f64) -> Self {
        Self { steps, bytes: 0.0 }
    }

    pub fn of_seconds(seconds: f64) -> Self {
        Self::of_steps(seconds * STEPS_PER_SECOND)
    }

    /// On one thread.
    pub fn seconds(self) -> f64 {
        self.steps / STEPS_PER_SECOND
    }

    /// The cost of doing this and then that.
    pub fn then(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, bytes: self.bytes.max(other.bytes) }
    }

    pub fn fits_memory(self) -> bool {
        self.bytes <= MAX_BYTES && memory::has_room_for(MARGIN * self.bytes)
    }

    pub fn refuse_if_hopeless(self) -> Result<()> {
        if self.bytes > MAX_BYTES {
            too_large!(
                "the table for this count would pass the limit of {} GB; use a narrower board or \
                 fewer pieces",
                MAX_BYTES / 1e9
            );
        }
        memory::require(MARGIN * self.bytes, "the table for this count")?;
        if self.steps < MAX_STEPS {
            return Ok(());
        }
        too_large!(
            "this count would take some {:.0e} steps, past the limit of {MAX_STEPS:.0e}; use a \
             smaller board",
            self.steps.min(f64::MAX)
        )
    }
}
