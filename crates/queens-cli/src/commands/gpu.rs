//! `--kernel gpu`, and the `gpu` command.

use std::time::{Duration, Instant};

use queens::{Error, Problem, Result, Work};
use queens_gpu::Gpu;

use super::Answer;
use crate::output;
use crate::session::Session;

/// Counts from this size on are long enough to deserve a check of the card, which is made at up to the second size.
const CHECKED: std::ops::RangeInclusive<usize> = 19..=24;
/// Each check and count of the report gets this long. One that needs longer is projected from its progress.
const TIME_FOR_EACH: Duration = Duration::from_secs(18);

pub fn attach(work: Work, n: usize, session: &Session) -> Result<Work> {
    let gpu = Gpu::open()?;
    if gpu.is_software() {
        session.note(format!("{} is a software adapter; --kernel auto is much faster", gpu.name()));
    }
    if n >= *CHECKED.start() {
        gpu.verify(n.min(*CHECKED.end()), &work)?;
    }
    Ok(gpu.attach(work))
}

pub fn report(session: &Session) -> Result<Answer> {
    let gpu = Gpu::open()?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    output::line(format!("queens {}, {cores} CPU threads, {}", env!("CARGO_PKG_VERSION"), gpu.name()))?;
    if gpu.is_software() {
        output::line("This is a software adapter, so its times say nothing about a card.")?;
    }
    output::line(
        "\n| n | Two slices against the CPU | Card, seconds | CPU, seconds | Totals |\n|--:|---|--:|--:|---|",
    )?;
    for n in [16, 18, 20, 22, 24] {
        let slices = match gpu.verify(n, &session.work.clone().time_limit(TIME_FOR_EACH)) {
            Err(Error::TimedOut) => "too slow to check",
            verdict => verdict.map(|_| "agree")?,
        };
        let time = |work: Work| {
            let (work, start) = (work.time_limit(TIME_FOR_EACH), Instant::now());
            let count = session.with_progress(|| Problem::queens(n)?.count(&work));
            let (seconds, share) = (start.elapsed().as_secs_f64(), work.progress());
            match count {
                Ok(count) => Ok((format!("{seconds:.2}"), Some(count))),
                Err(Error::TimedOut) if share == 0.0 => Ok(("too slow to sample".to_owned(), None)),
                Err(Error::TimedOut) => {
                    Ok((format!("{:.0}, projected from {:.2}%", seconds / share, 100.0 * share), None))
                }
                Err(error) => Err(error),
            }
        };
        let ((card, on_card), (cpu, on_cpu)) = (time(gpu.attach(session.work.clone()))?, time(session.work.clone())?);
        let totals = match (on_card, on_cpu) {
            (Some(one), Some(other)) if one != other => {
                return Ok(session.no(format!("the card counts {one}, and the CPU {other}")));
            }
            (Some(total), Some(_)) => format!("both {total}"),
            (Some(total), None) => format!("card {total}"),
            _ => "-".to_owned(),
        };
        output::line(format!("| {n} | {slices} | {card} | {cpu} | {totals} |"))?;
    }
    Ok(Answer::Yes)
}
