//! Ways for a stranger to check a ledger.

use super::Run;
use crate::board::Symmetry;
use crate::count::plan::Unit;
use crate::count::worker::Sharing;
use crate::count::{backend, cost, turns};
use crate::random::Random;
use crate::work::Pulse;
use crate::{Count, Kernel, Result, Size, Work};

/// By default an audit takes about this many seconds of one core, where that covers a few units.
const USUAL_SECONDS: f64 = 20.0;
const FEWEST_UNITS: usize = 2;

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
        let with_record = |unit| Some((unit, ledger.get(unit)?));
        let mut sample: Vec<_> = ledger.units().filter_map(with_record).collect();
        Random::new(seed).shuffle(&mut sample, &mut Pulse::new(work))?;
        sample.truncate(samples.unwrap_or_else(|| self.usual_samples()));

        work.map_with_progress(&sample, |&(unit, recorded)| {
            let recounted = self.recount(unit, work)?.into();
            report(Audited { unit: ledger.header.name(unit), recorded: recorded.into(), recounted })
        })?;
        Ok(())
    }

    fn usual_samples(&self) -> usize {
        let seconds_for_all = cost::seconds(&self.ledger.plan) * cost::REFERENCE_SLOWDOWN;
        let affordable = self.ledger.len() as f64 * USUAL_SECONDS / seconds_for_all;
        FEWEST_UNITS.max(affordable as usize)
    }

    fn recount(&self, unit: Unit, work: &Work) -> Result<u128> {
        let plan = &self.ledger.plan;
        let mut counter = backend::counter(work, Sharing::Never)?;
        let totals = plan.division_of(unit).count(&plan.field, &[unit], &mut *counter, work)?;
        Ok(totals[0])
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
