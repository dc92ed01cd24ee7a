//! Projects the time of a whole count on one thread, by timing an even sample of its tasks.
//!
//!     cargo bench --bench project -- [N...]
//!
//! Each task sets up its own lists, as in a shard, so a count in one process is somewhat faster.

mod common;

use common::{arguments, one_thread, timed};
use queens::Problem;
use queens::run::Run;

fn main() -> queens::Result<()> {
    for n in arguments(&[21, 22, 23, 24]).0 {
        let folder = tempfile::tempdir()?;
        let run = Run::start(&folder, &Problem::queens(n)?)?;
        // Tasks come dearest first, so taking the middle one of each stretch samples every kind.
        let (tasks, samples): (Vec<_>, _) = (run.tasks().collect(), [16, 16, 12, 8, 6, 4][(n.clamp(24, 29)) - 24]);
        let mut seconds = 0.0;
        for stretch in tasks.chunks(tasks.len().div_ceil(samples)) {
            let (lines, time) = timed(|| Run::perform(&stretch[stretch.len() / 2], &one_thread()));
            seconds += lines.map(|_| time * stretch.len() as f64)?;
        }
        let model = run.status().time_left.as_secs_f64();
        println!(
            "n = {n}: {seconds:.3e} s, from {samples} of {} tasks; the cost model says {model:.3e} s",
            tasks.len()
        );
    }
    Ok(())
}
