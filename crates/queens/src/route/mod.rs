//! The choice of method: a problem and a question go in, and a method comes out. A method is
//! only set up and priced here; `engine` runs it.
//!
//! | Question | Chosen in | Gives |
//! |---|---|---|
//! | How many solutions? | `counting.rs` | A [`CountMethod`], which knows its cost |
//! | Every solution | `listing.rs` | A [`ListMethod`] |
//! | One solution | `solving.rs` | A [`SolveMethod`] |
//!
//! `obstacle.rs` first looks for a simple reason why there is no solution. A count must visit
//! everything, so its cost can be foreseen. The time to a first solution cannot, so those methods
//! have only limits. `tests.rs` has the choices as a table.

mod cost;
mod counting;
mod listing;
mod obstacle;
mod solving;
#[cfg(test)]
mod tests;

pub use counting::{
    CountMethod, FixedSolutions, MOST_LISTED, WeightedSearch, classic_side, counting,
    counting_if_quick,
};
pub use listing::{
    ListMethod, cost_of_listing, listing, listing_after_count, listing_in_any_order,
    listing_the_rest, order_may_stall,
};
pub use obstacle::obstacle;
pub use solving::{Attempt, SolveMethod, solving};
