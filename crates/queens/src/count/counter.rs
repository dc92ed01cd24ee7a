//! What every back end does.

use super::field::Field;
use super::split::{Patch, Split};
use crate::{Result, Work};

/// A CPU back end, the scalar reference or a graphics card. It knows nothing of units or weights.
pub trait Counter {
    /// How many solutions each patch holds. Patches that lie together are counted faster.
    ///
    /// A counter keeps what it prepared from call to call, so it must always get the same field.
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Vec<u128>>;
}
