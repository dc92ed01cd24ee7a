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
        let seconds = race(
            5,
            &[&|| problem.count(&one_thread()).ok(), &|| recorded(Shard::WHOLE).ok().flatten()],
        );
        println!(
            "n = {n}: {:.3} s, with a ledger {:.3} s, {:.3}×",
            seconds[0],
            seconds[1],
            seconds[1] / seconds[0]
        );

        let mut times = [f64::INFINITY; SHARDS];
        for index in (0..SHARDS).cycle().take(3 * SHARDS) {
            let shard = Shard::new(index, SHARDS)?;
            times[index] = times[index].min(timed(|| recorded(shard)).1);
        }
        let sum = times.iter().sum::<f64>();
        let slowest = times.into_iter().fold(0.0, f64::max);
        println!(
            "{SHARDS} shards: {sum:.3} s in all; the slowest is {:.3}× their mean",
            slowest * SHARDS as f64 / sum
        );
    }
    Ok(())
}
