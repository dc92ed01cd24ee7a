//! An exact number of solutions.

use num_bigint::BigUint;

/// An exact number of solutions, of any size.
///
/// ```
/// let count = queens::Problem::queens(8)?.count(&queens::Work::new())?;
/// assert_eq!(count, 92);
/// assert_eq!(count.to_string(), "92");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The count in base 256, least significant byte first: the way into other big-integer types.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u128> for Count {
    fn eq(&self, other: &u128) -> bool {
        self.to_u128() == Some(*other)
    }
}
