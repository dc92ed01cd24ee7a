//! Counting by colour: the identity of Peter Webb and Sergey Cherepanov, with a bit-sliced join.
//!
//! Queens on squares of different colours share no diagonal, so the colours compete only for rows
//! and columns. Each colour is two quarter-boards that compete only for diagonals.
//! `docs/counting.md` tells the whole story.

pub mod backend;
mod block;
mod cluster;
pub mod cost;
mod dense;
pub mod field;
mod join;
pub mod lists;
pub mod offload;
pub mod plan;
mod probes;
pub mod project;
mod reference;
pub mod schedule;
mod sparse;
pub mod spread;
mod tally;
#[cfg(test)]
mod tests;
pub mod turns;
pub mod worker;

use crate::{Result, Work};
use plan::{Plan, WEIGHT_OF_ONE};

/// The number of solutions that a plan covers.
pub fn total(plan: &Plan, work: &Work) -> Result<u128> {
    // Q(32) is below 2⁸⁰, so no sum of units can wrap.
    let mut thirds = 0;
    schedule::count_units(
        plan,
        |_| true,
        work,
        |_, totals| {
            thirds += totals.iter().sum::<u128>();
            Ok(())
        },
    )?;
    assert!(
        thirds.is_multiple_of(WEIGHT_OF_ONE.into()),
        "the weights of an orbit add up to a whole number"
    );
    Ok(thirds / u128::from(WEIGHT_OF_ONE))
}
