//! The recorded units of one count, in memory.

use std::ops::Range;

use super::record;
use crate::count::plan::{Plan, Unit};

/// No record is this large, and an `Option` would double the memory of millions of units.
const MISSING: u128 = u128::MAX;

pub struct Ledger {
    pub plan: Plan,
    /// For each set of even rows, the places of its units.
    places: Vec<Range<usize>>,
    thirds: Vec<u128>,
}

impl Ledger {
    pub fn new(n: usize) -> Self {
        let plan = Plan::of_empty_board(n);
        let mut places = vec![0..0; 1 << n.div_ceil(2)];
        let mut len = 0;
        for split in &plan.splits {
            for &even_rows in &split.even_rows {
                let parts = split.parts(even_rows) as usize;
                places[even_rows as usize] = len..len + parts;
                len += parts;
            }
        }
        Self { plan, places, thirds: vec![MISSING; len] }
    }

    pub fn n(&self) -> usize {
        self.plan.field.n()
    }

    pub fn len(&self) -> usize {
        self.thirds.len()
    }

    /// The unit must be in the plan.
    pub fn place(&self, unit: Unit) -> usize {
        self.places[unit.even_rows as usize].start + unit.part as usize
    }

    pub fn get(&self, unit: Unit) -> Option<u128> {
        Some(self.thirds[self.place(unit)]).filter(|&thirds| thirds != MISSING)
    }

    pub fn lacks(&self, unit: Unit) -> bool {
        self.get(unit).is_none()
    }

    pub fn set(&mut self, unit: Unit, thirds: u128) {
        let place = self.place(unit);
        self.thirds[place] = thirds;
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> {
        let parts = |(places, even_rows): (&Range<usize>, _)| {
            (0..places.len() as u32).map(move |part| Unit { even_rows, part })
        };
        self.places.iter().zip(0..).flat_map(parts)
    }

    /// None while any unit is missing.
    pub fn sum(&self) -> Option<u128> {
        self.thirds.iter().map(|&thirds| (thirds != MISSING).then_some(thirds)).sum()
    }

    /// Adds a record, or says what is wrong with it.
    pub fn add(&mut self, line: &str) -> Result<(), String> {
        let (n, unit, thirds) = record::parse(line)?;
        if n != self.n() {
            let cure = "move it to that run's folder";
            return Err(format!("this record is for n = {n}, not {}; {cure}", self.n()));
        }
        let parts = self.places.get(unit.even_rows as usize).map_or(0, Range::len);
        if unit.part as usize >= parts {
            return Err(format!("unit {unit} is not in the plan for n = {n}; delete the line"));
        }
        if let Some(earlier) = self.get(unit).filter(|&earlier| earlier != thirds) {
            return Err(format!(
                "two records of unit {unit} disagree, {earlier} and {thirds}, so a machine has \
                 miscounted; delete both and that work will be done again"
            ));
        }
        self.set(unit, thirds);
        Ok(())
    }
}
