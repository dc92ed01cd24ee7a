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
        let seconds = race(3, &[&plain, &|| listing(one_thread()), &|| listing(Work::new())]);
        for (name, time) in
            ["plain bitmask count", "list, one thread", "list, all cores"].iter().zip(&seconds)
        {
            println!("n = {n:<3}{time:>8.3} s {:>6.2}×  {name}", time / seconds[0]);
        }
    }
}
