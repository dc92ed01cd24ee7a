//! Counting by colour: the identity of Peter Webb and Sergey Cherepanov, with a bit-sliced join.
//!
//! Queens on squares of different colours share no diagonal, so the colours compete only for rows
//! and columns. Each colour is two quarter-boards that compete only for diagonals.
//! `docs/counting.md` tells the whole story.
//!
//! From the top down:
//!
//! | Modules | Their job |
//! |---|---|
//! | `plan`, `split` | Which lines are counted, in what units, with what weights |
//! | `schedule`, `cost`, `memory`, `tuning` | Who counts them, and how much at a time |
//! | `reference`, `worker`, `offload` | The counters: scalar, vector and graphics card |
//! | `direct`, `shapes` | Two ways from joins to solutions: line for line, or each shape once |
//! | `join`, `lists`, `halves`, `tally` | One colour's join, with what goes in and what comes out |
//! | `pool`, `crowd`, `cluster`, `tree`, `block` | How its members are grouped and stored |
//! | `probes`, `kernel`, `dense`, `sparse` | How its probes meet them |
//! | `delivery`, `byte_tally` | How the dense kernel's counts get to the tally |
//! | `squares`, `products` | Vector arithmetic on tallies |

pub mod backend;
mod block;
mod byte_tally;
mod cluster;
pub mod cost;
pub mod counter;
mod crowd;
mod delivery;
mod dense;
mod direct;
pub mod field;
mod halves;
mod join;
mod kernel;
mod lists;
pub mod memory;
pub mod offload;
pub mod parity;
pub mod plan;
mod pool;
mod probes;
mod products;
mod reference;
pub mod schedule;
pub mod sets;
mod shapes;
mod sparse;
pub mod split;
mod spread;
mod squares;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
pub mod tuning;
pub mod turns;
#[cfg(test)]
mod vector_tests;
pub mod worker;

use crate::{Result, Work};
use plan::{Plan, Ranking, WEIGHT_OF_ONE};

/// The plan for an empty board, where no ledger has fixed one.
pub fn fastest_plan(n: usize) -> Plan {
    let shares = n >= tuning::SMALLEST_SHARED;
    Plan::of_empty_board(n, if shares { Ranking::Bracelets } else { Ranking::Masks })
}

/// The number of solutions that a plan covers.
pub fn total(plan: &Plan, work: &Work) -> Result<u128> {
    // Q(32) is below 2⁸⁰, so no sum of units can wrap.
    let mut thirds = 0;
    work.set_progress(0.0);
    schedule::count_units(
        plan,
        |_| true,
        work,
        |batch| {
            thirds += batch.totals.iter().sum::<u128>();
            Ok(())
        },
    )?;
    assert!(
        thirds.is_multiple_of(WEIGHT_OF_ONE.into()),
        "the weights of an orbit add up to a whole number"
    );
    Ok(thirds / u128::from(WEIGHT_OF_ONE))
}
