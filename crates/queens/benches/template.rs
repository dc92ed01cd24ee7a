//! Times the `bitmask` strategy on the template, beside the same search written as a bare
//! recursion.
//!
//!     cargo bench --bench template -- [N...]

mod common;

use common::{arguments, empty_rows, one_thread, plain_count, race};
use queens::Problem;
use queens::textbook::Strategy;

fn main() {
    for n in arguments(&[14]).0 {
        let problem = Problem::queens(n).expect("n is small");
        let stats = || Strategy::Bitmask.stats(&problem, &one_thread()).expect("n is small");
        let plain = || plain_count(&empty_rows(n), 0, 0, 0);
        race(n, 5, &[("bare recursion", &plain), ("template", &|| stats().solutions.into())]);
    }
}
