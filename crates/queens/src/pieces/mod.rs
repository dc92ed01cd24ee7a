//! Engines for other pieces, mixes, rectangles and the torus. `docs/pieces.md` says which serves what.

pub mod bitboard;
pub mod bounds;
pub mod by_rows;
pub mod packing;
pub mod profile;
pub mod riders;
mod squares;

use num_bigint::BigUint;

/// The ways to choose `k` things from `n`.
fn binomial(n: u64, k: u64) -> BigUint {
    if k > n {
        return BigUint::ZERO;
    }
    (0..k.min(n - k)).fold(BigUint::from(1u8), |ways, chosen| ways * (n - chosen) / (chosen + 1))
}
