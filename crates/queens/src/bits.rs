//! Machine words as small sets, and buffers of them.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = word.trailing_zeros() as usize;
        word &= word.wrapping_sub(1);
        (position < 64).then_some(position)
    })
}

/// A word whose lowest `count` bits are set, for any count up to 64.
#[inline(always)]
pub fn low(count: usize) -> u64 {
    u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
}

/// Lengthens a buffer, never shortening it, so that a whole vector can be read or written at any
/// index up to `len`.
#[inline(always)]
pub fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    const SLACK: usize = 32;
    if buffer.len() < len + SLACK {
        buffer.resize(len + len / 8 + SLACK, T::default());
    }
}

/// The word with these bits set.
pub fn wide_word(positions: impl IntoIterator<Item = usize>) -> u128 {
    positions.into_iter().fold(0, |word, position| word | 1 << position)
}

/// Evaluates an expression with the instructions of `$simd` enabled. They reach only code that is
/// inlined into it.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;
