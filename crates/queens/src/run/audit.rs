//! Ways for a stranger to check a ledger.

use super::Run;
use crate::board::Symmetry;
use crate::count::{cost, turns};
use crate::random::Random;
use crate::{Count, Kernel, Result, Size, Work};

/// By default an audit takes about this many seconds of one core, where that covers a few units.
const USUAL_SECONDS: f64 = 20.0;
const FEWEST_UNITS: usize = 2;

/// A recorded unit, and what counting it again gave. Both are in thirds, as in the ledger.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audited {
    /// Its even rows and its part, as they stand in the ledger.
    pub unit: String,
    /// What the ledger says.
    pub recorded: Count,
    /// What the audit found.
    pub recounted: Count,
}

impl Run {
    /// Counts a random sample of the recorded units again, and tells `report` of each as it is done. It uses the scalar
    /// reference, unless `work` names a kernel.
    pub fn audit(
        &self,
        samples: Option<usize>,
        seed: u64,
        work: &Work,
        report: impl Fn(Audited) -> Result<()> + Sync,
    ) -> Result<()> {
        let (ledger, plan) = (&self.ledger, &self.ledger.plan);
        let work = &work.clone().kernel(if work.kernel == Kernel::Auto { Kernel::Reference } else { work.kernel });
        let affordable = ledger.len() as f64 * USUAL_SECONDS / (cost::seconds(plan) * cost::REFERENCE_SLOWDOWN);
        let mut units: Vec<_> = ledger.units().filter_map(|unit| Some((unit, ledger.get(unit)?))).collect();
        Random::new(seed).shuffle(&mut units);
        units.truncate(samples.unwrap_or(FEWEST_UNITS.max(affordable as usize)));
        let recount = |&(unit, recorded): &(_, u128)| {
            let recounted = work.counter()?.count(&plan.field, plan.split_of(unit), &[unit], work)?[0];
            report(Audited { unit: unit.to_string(), recorded: recorded.into(), recounted: recounted.into() })
                .map(|()| 0)
        };
        work.sum(&units, recount).map(drop)
    }

    /// Whether the total, plus the solutions that each turn of the board fixes, divides by 8, as Burnside's lemma says
    /// that it must. None while work is missing. It checks the symmetry weights more than the counting.
    pub fn is_divisible(&self, work: &Work) -> Result<Option<bool>> {
        let (Some(total), field) = (self.sum()?, &self.ledger.plan.field) else { return Ok(None) };
        let group: Vec<_> = Symmetry::of_shape(Size::square(field.n())?).collect();
        Ok(Some(turns::classes(total, field, &group, work)?.is_some()))
    }
}
