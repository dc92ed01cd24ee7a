//! Binomial coefficients of any size.

use num_bigint::BigUint;

/// The ways to choose `k` things from `n`.
pub fn binomial(n: u64, k: u64) -> BigUint {
    if k > n {
        return BigUint::ZERO;
    }
    let mut ways = BigUint::from(1u8);
    for chosen in 0..k.min(n - k) {
        // The result is C(n, chosen + 1), so the division is exact.
        ways = ways * (n - chosen) / (chosen + 1);
    }
    ways
}
