//! Projects the time of a whole count from a timed sample of it, for `benches/project.rs`. It is no
//! part of the public interface.

use std::time::Instant;

use super::plan::{Plan, Unit};
use super::{backend, cost};
use crate::{Result, Work};

/// A split with less than this share of the work is not timed.
const WORTH_TIMING: f64 = 0.03;
/// A sample has as many sets of odd rows as should fit in this many seconds, and at least one.
const SECONDS_EACH: f64 = 3.0;

/// The seconds on one thread: by the sample, and by the cost model alone.
///
/// In each split it times the middle pool of even rows, and scales the model's figure by how that
/// compares. A sample makes its pool afresh, which a long count seldom does, so the projection
/// leans high.
pub fn project(n: usize) -> Result<[f64; 2]> {
    let (plan, work) = (Plan::of_empty_board(n), Work::new());
    let (modelled, mut covered, mut projected) = (cost::seconds(&plan), 0.0, 0.0);
    for split in plan.splits {
        let share = cost::seconds_of(&split);
        if share < WORTH_TIMING * modelled {
            continue;
        }
        let pool: Vec<_> = split.even_rows[split.even_rows.len() / 2..]
            .iter()
            .copied()
            .take(cost::pool_rows(&split))
            .collect();
        let each: f64 = pool.iter().map(|&rows| cost::seconds_per_row_set(&split, rows)).sum();
        let in_scope = split.scope(pool[0]).odd_rows;
        let span = ((SECONDS_EACH / each) as usize).clamp(1, in_scope);
        let units: Vec<_> = pool
            .iter()
            .map(|&even_rows| Unit { even_rows, part: (in_scope / span / 2) as u32 })
            .collect();
        let (sample, start) = (split.with_span(span), Instant::now());
        backend::counter(&work)?.count(&plan.field, &sample, &units, &work)?;
        projected += share * start.elapsed().as_secs_f64() / (each * span as f64);
        covered += share;
    }
    Ok([projected * modelled / covered, modelled])
}
