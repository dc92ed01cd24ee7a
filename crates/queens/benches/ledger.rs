//! Times a count with and without a ledger, and each of 16 shards, on one thread.
//!
//!     cargo bench --bench ledger -- [N...]

mod common;

use common::{arguments, one_thread, race, timed};
use queens::Problem;
use queens::run::{Run, Shard};

const SHARDS: usize = 16;

fn main() -> queens::Result<()> {
    for n in arguments(&[20]).0 {
        let problem = Problem::queens(n)?;
        let recorded = |shard| {
            let folder = tempfile::tempdir()?;
            let mut run = Run::start(&folder, &problem)?;
            run.count(shard, &one_thread()).and_then(|()| run.total())
        };
        let plain = || problem.count(&one_thread()).ok();
        race(n, 5, &[("alone", &plain), ("with a ledger", &|| recorded(Shard::WHOLE).ok()?)]);

        let mut times = [f64::INFINITY; SHARDS];
        for index in (0..SHARDS).cycle().take(3 * SHARDS) {
            let shard = Shard::new(index, SHARDS)?;
            times[index] = times[index].min(timed(|| recorded(shard)).1);
        }
        let sum = times.iter().sum::<f64>();
        let slowest = times.into_iter().fold(0.0, f64::max);
        let ratio = slowest * SHARDS as f64 / sum;
        println!("{SHARDS} shards: {sum:.3} s in all; the slowest is {ratio:.3}× their mean");
    }
    Ok(())
}
