//! Ways for a stranger to check a ledger.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Run;
use crate::board::Symmetry;
use crate::count::counter::Counter;
use crate::count::plan::Unit;
use crate::count::worker::Sharing;
use crate::count::{backend, cost, memory, turns};
use crate::random::Random;
use crate::work::StepCounter;
use crate::{Count, Kernel, Result, Size, Work};

/// By default an audit takes about this long, where that covers a few units.
const USUAL_SECONDS: f64 = 60.0;
const FEWEST_UNITS: usize = 2;
/// About how many times slower a unit is counted alone than among its neighbours, with sharing.
const SLOWDOWN_ALONE: f64 = 10.0;

/// A recorded unit, and what counting it again gave. Both are in thirds, as in the ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audited {
    /// The unit, as the ledger names it.
    pub unit: String,
    /// What the ledger says.
    pub recorded: Count,
    /// What the audit found.
    pub recounted: Count,
}

impl Run {
    /// Counts a random sample of the recorded units again, and tells `report` of each as it is
    /// done. It uses the scalar reference, unless `work` names a kernel, and never shares shapes.
    ///
    /// With no number of `samples` it takes as many as it can in about a minute, and at least two.
    /// The same seed, with the number that it took, takes the same ones again.
    pub fn audit(
        &self,
        samples: Option<usize>,
        seed: u64,
        work: &Work,
        report: impl Fn(Audited) -> Result<()> + Sync,
    ) -> Result<()> {
        let kernel = if work.kernel == Kernel::Auto { Kernel::Reference } else { work.kernel };
        let work = &work.clone().kernel(kernel);
        let ledger = &self.ledger;
        let mut sample: Vec<_> = ledger.units().filter(|&unit| !ledger.lacks(unit)).collect();
        Random::new(seed).shuffle(&mut sample, &mut StepCounter::new(work))?;
        sample.truncate(samples.unwrap_or(usize::MAX));

        let fewest = sample.len().min(samples.unwrap_or(FEWEST_UNITS));
        work.foresee(|| fewest as f64 * self.seconds_to_recount(kernel) / work.cores() as f64);
        work.set_progress(0.0);
        let (threads, budget) = memory::share_out(&ledger.plan, work.thread_count())?;
        let start = Instant::now();
        let next = AtomicUsize::new(0);
        // Units are taken in order and all are finished, so the slow ones get no lesser chance.
        work.on_threads(threads.min(sample.len()), || {
            let mut counter = backend::counter_in(budget, work, Sharing::Never)?;
            loop {
                let share_of_time = start.elapsed().as_secs_f64() / USUAL_SECONDS;
                if share_of_time > 1.0 && next.load(Relaxed) >= fewest {
                    return Ok(());
                }
                let index = next.fetch_add(1, Relaxed);
                let Some(&unit) = sample.get(index) else { return Ok(()) };
                work.check()?;
                report(self.recount(unit, &mut *counter, work)?)?;
                let share = (index + 1) as f64 / sample.len() as f64;
                work.set_progress(if samples.is_some() { share } else { share.max(share_of_time) });
            }
        })
    }

    /// The kernel for an audit of about a minute: the scalar reference, which shares least with the
    /// count, unless this board's units are too large for it.
    pub fn kernel_for_audit(&self) -> Kernel {
        let seconds = FEWEST_UNITS as f64 * self.seconds_to_recount(Kernel::Reference);
        if seconds <= USUAL_SECONDS { Kernel::Reference } else { Kernel::available()[0] }
    }

    /// For an average unit, on one thread.
    fn seconds_to_recount(&self, kernel: Kernel) -> f64 {
        let slowdown = cost::slowdown(kernel).max(SLOWDOWN_ALONE);
        slowdown * cost::seconds(&self.ledger.plan) / self.ledger.len() as f64
    }

    fn recount(&self, unit: Unit, counter: &mut dyn Counter, work: &Work) -> Result<Audited> {
        let plan = &self.ledger.plan;
        let totals = plan.division_of(unit).count(&plan.field, &[unit], counter, work)?;
        Ok(Audited {
            unit: self.ledger.header.name(unit),
            recorded: self.ledger.get(unit).expect("only recorded units are sampled").into(),
            recounted: totals[0].into(),
        })
    }

    /// Whether the total, plus the solutions that each turn of the board fixes, divides by 8, as
    /// Burnside's lemma says that it must. None while work is missing. It checks the symmetry
    /// weights more than the counting.
    pub fn is_divisible(&self, work: &Work) -> Result<Option<bool>> {
        let Some(total) = self.sum()? else { return Ok(None) };
        let field = &self.ledger.plan.field;
        let group: Vec<_> = Symmetry::of_shape(Size::square(field.n())?).collect();
        Ok(Some(turns::whole_classes(total, field, &group, work)?.is_some()))
    }
}
