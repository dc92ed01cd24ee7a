//! Shares units among threads.
//!
//! A strip is a few sets of even rows from one split. A thread takes a whole strip, dearest first,
//! and works through its parts, reusing what it prepared. When no strip is left, idle threads join
//! the one with most still to do.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::field::Set;
use super::plan::{Plan, Split, Unit};
use super::{backend, cost, offload};
use crate::{Kernel, Result, Work};

/// Below this many cycles for each, starting threads costs more than it saves.
const CYCLES_PER_THREAD: f64 = 3e6;

struct Strip<'a> {
    split: &'a Split,
    /// Each set of even rows, with the cycles that one set of odd rows costs with it.
    rows: Vec<(Set, f64)>,
    parts: u32,
    next_part: AtomicU32,
    cycles: f64,
}

impl Strip<'_> {
    fn batch(&self, part: u32, wanted: &impl Fn(Unit) -> bool) -> (Vec<Unit>, f64) {
        let (mut units, mut cycles) = (Vec::new(), 0.0);
        for &(even_rows, each) in &self.rows {
            let unit = Unit { even_rows, part };
            let row_sets = self.split.odd_rows_of(unit).len();
            if row_sets > 0 && wanted(unit) {
                units.push(unit);
                cycles += each * row_sets as f64;
            }
        }
        (units, cycles)
    }

    fn cycles_left(&self) -> f64 {
        self.cycles * f64::from(self.parts.saturating_sub(self.next_part.load(Relaxed)))
            / f64::from(self.parts)
    }
}

fn strips<'a>(
    plan: &'a Plan,
    wanted: &impl Fn(Unit) -> bool,
    threads: usize,
    on_card: bool,
) -> Vec<Strip<'a>> {
    let mut strips = Vec::new();
    for split in &plan.splits {
        let mut rows = Vec::new();
        for &even_rows in split.even_rows.iter().rev() {
            let parts = (0..split.parts(even_rows))
                .filter(|&part| wanted(Unit { even_rows, part }))
                .count();
            if parts > 0 {
                let row_sets = split.scope(even_rows).odd_rows.min(parts * split.span);
                rows.push((even_rows, cost::cycles_per_row_set(split, even_rows), row_sets));
            }
        }
        let pool = if on_card {
            cost::rows_in_hand(split, offload::POOL_ROWS)
        } else {
            cost::pool_rows(split)
        };
        let height = pool.min(rows.len().div_ceil(threads)).max(1);
        strips.extend(rows.chunks(height).map(|rows| Strip {
            split,
            rows: rows.iter().map(|&(even_rows, each, _)| (even_rows, each)).collect(),
            parts: split.parts(rows[0].0),
            next_part: AtomicU32::new(0),
            cycles: rows.iter().map(|&(_, each, row_sets)| each * row_sets as f64).sum(),
        }));
    }
    strips.sort_by(|a, b| b.cycles.total_cmp(&a.cycles));
    strips
}

/// Counts the `wanted` units of a plan, and hands each finished batch to `record`, one call at a
/// time.
pub fn count_units(
    plan: &Plan,
    wanted: impl Fn(Unit) -> bool + Sync,
    work: &Work,
    record: impl FnMut(&[Unit], &[u128]) -> Result<()> + Send,
) -> Result<()> {
    let on_card = work.kernel == Kernel::Gpu;
    let threads = work.thread_count().min(if on_card { offload::FEEDERS } else { usize::MAX });
    let strips = strips(plan, &wanted, threads, on_card);
    let all_cycles: f64 = strips.iter().map(|strip| strip.cycles).sum();
    let (next_strip, failed, record) =
        (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(record));
    let claim = || {
        strips.get(next_strip.fetch_add(1, Relaxed)).or_else(|| {
            let unfinished = strips
                .iter()
                .map(|strip| (strip.cycles_left(), strip))
                .filter(|&(left, _)| left > 0.0);
            unfinished.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, strip)| strip)
        })
    };
    let labour = || {
        let mut counter = backend::counter(work)?;
        while let Some(strip) = claim() {
            let parts = std::iter::repeat_with(|| strip.next_part.fetch_add(1, Relaxed));
            for part in parts.take_while(|&part| part < strip.parts) {
                if failed.load(Relaxed) {
                    return Ok(());
                }
                let (units, cycles) = strip.batch(part, &wanted);
                if !units.is_empty() {
                    let totals = counter.count(&plan.field, strip.split, &units, work)?;
                    record.lock().expect("recording does not panic")(&units, &totals)?;
                    work.add_progress(cycles / all_cycles);
                }
            }
        }
        Ok(())
    };
    work.set_progress(0.0);
    let threads = threads.min((all_cycles / CYCLES_PER_THREAD) as usize);
    work.on_threads(threads, || labour().inspect_err(|_| failed.store(true, Relaxed)))
}
