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
        let stats = || {
            Problem::queens(n).and_then(|problem| Strategy::Bitmask.stats(&problem, &one_thread()))
        };
        let seconds = race(
            5,
            &[&|| stats().expect("n is small").solutions.into(), &|| {
                plain_count(&empty_rows(n), 0, 0, 0)
            }],
        );
        println!(
            "n = {n}: template {:.3} s, bare recursion {:.3} s, {:.2}×",
            seconds[0],
            seconds[1],
            seconds[0] / seconds[1]
        );
    }
}
