//! One thread's counter on the CPU. It shares shapes where that pays.

use fearless_simd::prelude::*;

use super::cost;
use super::counter::Counter;
use super::direct::{CpuTallier, Direct};
use super::field::Field;
use super::shapes::ShapeCounter;
use super::split::{Patch, Split};
use super::tuning::MemoryBudget;
use crate::{Result, Work};

/// Whether shapes are shared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sharing {
    /// For audits, which should rest on other code than the count did.
    Never,
    WhereFaster,
}

/// Only the way in use keeps its memory.
enum Way<S: Simd> {
    Idle,
    Direct(Box<(Direct, CpuTallier<S>)>),
    Shared(Box<ShapeCounter<S>>),
}

pub struct Worker<S: Simd> {
    simd: S,
    budget: MemoryBudget,
    sharing: Sharing,
    way: Way<S>,
}

impl<S: Simd> Worker<S> {
    pub fn new(simd: S, budget: MemoryBudget, sharing: Sharing) -> Self {
        Self { simd, budget, sharing, way: Way::Idle }
    }

    fn shapes(&mut self) -> &mut ShapeCounter<S> {
        if !matches!(self.way, Way::Shared(_)) {
            self.way = Way::Shared(Box::new(ShapeCounter::new(self.simd, self.budget)));
        }
        let Way::Shared(shapes) = &mut self.way else { unreachable!("it has just been made") };
        shapes
    }

    fn direct(&mut self) -> &mut (Direct, CpuTallier<S>) {
        if !matches!(self.way, Way::Direct(_)) {
            let tallier = CpuTallier::new(self.simd, self.budget.placements);
            self.way = Way::Direct(Box::new((Direct::default(), tallier)));
        }
        let Way::Direct(direct) = &mut self.way else { unreachable!("it has just been made") };
        direct
    }
}

impl<S: Simd> Counter for Worker<S> {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Vec<u128>> {
        if self.sharing == Sharing::WhereFaster
            && cost::is_worth_sharing(split, self.budget)
            && let Some(totals) = self.shapes().count(field, split, patches, work)?
        {
            return Ok(totals);
        }
        let (direct, tallier) = self.direct();
        let totals = direct.count(tallier, field, split, patches, work)?;
        Ok(totals.expect("the CPU counts a saturated cell again"))
    }
}
