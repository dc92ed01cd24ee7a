//! Projects the time of a whole count from a timed sample of it, for `benches/project.rs`. It is no
//! part of the public interface.

use std::time::Instant;

use super::field::Field;
use super::plan::{Division, Unit};
use super::worker::Sharing;
use super::{backend, cost};
use crate::{Result, Work};

/// A split with less than this share of the work is not timed.
const WORTH_TIMING: f64 = 0.03;
/// Each split's batches are sampled for this long, but at least once.
const SECONDS_EACH: f64 = 20.0;
/// Nor are more than this many taken.
const MOST_BATCHES: usize = 100;

/// The seconds on one thread: by the sample, and by the cost model alone.
///
/// In each split it times some batches, and scales the model's figure by how they compare. A sample
/// makes its pool afresh, which a long count seldom does, so the projection leans high.
pub fn project(n: usize) -> Result<[f64; 2]> {
    let plan = super::fastest_plan(n);
    let modelled = cost::seconds(&plan);
    let mut covered = 0.0;
    let mut projected = 0.0;
    for division in plan.divisions.iter().map(Box::as_ref) {
        let share = cost::seconds_of(division);
        if share >= WORTH_TIMING * modelled {
            projected += share * slowdown(&plan.field, division)?;
            covered += share;
        }
    }
    Ok([projected * modelled / covered, modelled])
}

/// How many times longer a split's batches take than the model says.
fn slowdown(field: &Field, division: &dyn Division) -> Result<f64> {
    let work = Work::new();
    let mut counter = backend::counter(&work, Sharing::WhereFaster)?;
    let start = Instant::now();
    let mut modelled = 0.0;
    for index in 0..MOST_BATCHES {
        let units = batch(division, index);
        division.count(field, &units, &mut *counter, &work)?;
        for unit in units {
            let cells = division.patch(unit).cells() as f64;
            modelled += cells * cost::seconds_per_cell(division, unit.leader);
        }
        if start.elapsed().as_secs_f64() > SECONDS_EACH {
            break;
        }
    }
    Ok(start.elapsed().as_secs_f64() / modelled)
}

/// One of a sequence of batches that starts in the middle of a split, and spreads evenly over it.
fn batch(division: &dyn Division, index: usize) -> Vec<Unit> {
    // Irrational steps never come back to the same place.
    let [by_leader, by_part, by_band] =
        [2.0, 3.0, 5.0].map(|prime: f64| (0.5 + index as f64 * prime.sqrt()).fract());
    let leaders = division.leaders();
    let mut cells = 0.0;
    let mut cells_up_to = Vec::new();
    for &leader in leaders {
        cells += division.cells(leader) as f64;
        cells_up_to.push(cells);
    }
    let last = cells_up_to.partition_point(|&so_far| so_far < by_leader * cells);
    let part = (by_part * f64::from(division.parts(leaders[last]))) as u32;
    let bands = division.bands(leaders[last]);
    let band = &bands[(by_band * bands.len() as f64) as usize];
    let together = leaders[..=last].iter().rev().take(cost::leaders_in_hand(division, None));
    together.flat_map(|&leader| division.units(leader, part, band)).collect()
}
