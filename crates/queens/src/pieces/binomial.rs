//! Binomial coefficients of any size.

use num_bigint::BigUint;

use crate::Result;
use crate::work::StepCounter;

/// The ways to choose `k` things from `n`.
pub fn binomial(n: u64, k: u64, counter: &mut StepCounter) -> Result<BigUint> {
    if k > n {
        return Ok(BigUint::ZERO);
    }
    let mut ways = BigUint::from(1u8);
    for chosen in 0..k.min(n - k) {
        counter.stride(words_in(&ways))?;
        // The result is C(n, chosen + 1), so the division is exact.
        ways = ways * (n - chosen) / (chosen + 1);
    }
    Ok(ways)
}

/// The 64-bit words that a number fills. Arithmetic takes a step for each.
pub fn words_in(number: &BigUint) -> u64 {
    number.bits() / 64
}
