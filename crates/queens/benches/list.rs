//! Times listing and printing every solution, beside a plain bitmask search that only counts them.
//!
//!     cargo bench --bench list -- [N...]

mod common;

use common::{arguments, empty_rows, one_thread, plain_count, race};
use queens::{Format, Problem, Result, Work, Writer};

fn list(n: usize, work: &Work) -> Result<u128> {
    let mut writer = Writer::new(std::io::sink(), Format::Perm);
    let mut boards = 0;
    for board in Problem::queens(n)?.solutions(work)? {
        writer.write(&board?)?;
        boards += 1;
    }
    writer.finish().map(|_| boards)
}

fn main() {
    for n in arguments(&[15]).0 {
        let plain = || plain_count(&empty_rows(n), 0, 0, 0);
        let listing = |work| list(n, &work).expect("n is small");
        let alone = || listing(one_thread());
        let shared = || listing(Work::new());
        race(n, 3, &[("plain count", &plain), ("one thread", &alone), ("all cores", &shared)]);
    }
}
