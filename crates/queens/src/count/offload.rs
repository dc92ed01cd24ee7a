//! The seam between this crate and `queens-gpu`. It is no part of the public interface, and changes
//! with that crate.
//!
//! The plan, the weights and the lists stay here. A card sees only lists to join, and which cells
//! to multiply.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::cost::PLACEMENTS_IN_HAND;
use super::field::{Field, Quarter, Set};
use super::lists::Lister;
pub use super::lists::Placements;
use super::plan::{Split, Unit};
use super::spread::SpreadBound;
use super::worker::{Counter, Window, clip, quarter_of, windows};
use crate::{Kernel, Result, Work};

/// The most sets of even rows whose members are on the card together. Each list of probes serves
/// them all.
pub const POOL_ROWS: usize = 32;
/// The most column sets of each parity in hand, which keeps a pool's tally within 128 MB.
pub const MAX_SETS: usize = 1024;
/// The most threads that feed a card. Each has its own lists there.
pub(crate) const FEEDERS: usize = 4;

/// A device that can join lists.
pub trait Card: Debug + Send + Sync {
    /// Memory on the card for one feeding thread.
    fn session(&self) -> Box<dyn CardSession>;
}

/// A tally has a cell for each place in the pool, even column set and odd column set, in that
/// order.
pub trait CardSession {
    /// Sizes the two tallies, and drops the members.
    fn reshape(&mut self, n: usize, cells: [usize; 3]) -> Result<()>;
    /// Adds members of a colour. Those on column set `i` belong to the cell `first + i * stride`.
    fn enlist(&mut self, colour: usize, members: &Placements, first: usize, stride: usize);
    /// Tallies a colour afresh. Probes on column set `i` add `i * stride` to a member's cell.
    /// `squares` has the two diagonals through each square of the probes' rows.
    fn join(
        &mut self,
        colour: usize,
        probes: &Placements,
        squares: &[&[u64]],
        stride: usize,
        work: &Work,
    ) -> Result<()>;
    /// Adds Σ weight × even tally × odd tally to the total of each place.
    fn combine(&mut self, places: &[Cells]) -> Result<()>;
    /// Takes the totals. None if a counter on the card was too narrow for them.
    fn totals(&mut self) -> Result<Option<Vec<u128>>>;
}

/// The cells that count for one place in the pool.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    /// How many even and odd column sets, from the first.
    pub sets: [u32; 2],
    /// From these on, sets have the second weight.
    pub ordinary: [u32; 2],
    /// By the even set's kind, then the odd set's. None passes 24.
    pub weights: [[u32; 2]; 2],
}

/// Makes `work` count on a card.
pub fn attach(work: Work, card: Arc<dyn Card>) -> Work {
    let mut work = work.kernel(Kernel::Gpu);
    work.device = Some(Arc::new(card));
    work
}

pub(crate) struct Feeder {
    session: Box<dyn CardSession>,
    /// Counts the units that overflow a counter on the card.
    stand_in: Box<dyn Counter>,
    lister: Lister,
    /// The sets of even rows whose members are on the card, and for which column sets.
    pooled: Vec<Set>,
    loaded: Option<Window>,
}

impl Feeder {
    pub fn new(session: Box<dyn CardSession>, stand_in: Box<dyn Counter>) -> Self {
        Self { session, stand_in, lister: Lister::default(), pooled: Vec::new(), loaded: None }
    }

    fn load(&mut self, field: &Field, split: &Split, window: &Window) -> Result<()> {
        let [even, odd] = window.each_ref().map(Range::len);
        self.session.reshape(field.n(), [self.pooled.len(), even, odd])?;
        for (place, &even_rows) in self.pooled.iter().enumerate() {
            for (colour, stride) in [odd, 1].into_iter().enumerate() {
                let (quarter, sets) = quarter_of(
                    field,
                    split,
                    colour,
                    0,
                    even_rows,
                    &clip(window, split.scope(even_rows)),
                );
                self.session.enlist(
                    colour,
                    list(&mut self.lister, &quarter, &sets),
                    place * even * odd,
                    stride,
                );
            }
        }
        self.loaded = Some(window.clone());
        Ok(())
    }
}

fn list<'a>(lister: &'a mut Lister, quarter: &Quarter, sets: &[Set]) -> &'a Placements {
    dispatch!(Level::new(), simd => lister.list(simd, quarter, sets))
}

/// None if the window has no cell for these rows.
fn cells(split: &Split, rows: [Set; 2], window: &Window) -> Option<Cells> {
    let scope = split.scope(rows[0]);
    let [even, odd] = clip(window, scope);
    let ends =
        |sets: &Range<usize>| sets.clone().next().zip(sets.clone().last()).map(<[usize; 2]>::from);
    let (even_ends, odd_ends) = ends(&even).zip(ends(&odd))?;
    Some(Cells {
        sets: [even.len(), odd.len()].map(|len| len as u32),
        ordinary: [(scope.ordinary_even_cols, even), (scope.ordinary_odd_cols, odd)]
            .map(|(end, sets)| end.saturating_sub(sets.start) as u32),
        weights: even_ends.map(|even| {
            odd_ends.map(|odd| split.weight(rows, [split.even_cols[even], split.odd_cols[odd]]))
        }),
    })
}

impl Counter for Feeder {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        units: &[Unit],
        work: &Work,
    ) -> Result<Vec<u128>> {
        if !units.iter().all(|unit| self.pooled.contains(&unit.even_rows)) {
            (self.pooled, self.loaded) = (units.iter().map(|unit| unit.even_rows).collect(), None);
        }
        let (bound, mut totals) = (SpreadBound::new(split), vec![0; units.len()]);
        let (Some(&widest), Some(&longest)) = (self.pooled.iter().max(), units.iter().max()) else {
            return Ok(totals);
        };
        let place_of =
            |unit: &Unit| self.pooled.iter().position(|&pooled| pooled == unit.even_rows);
        let places: Vec<_> = units.iter().filter_map(place_of).collect();
        for window in &windows(split, split.scope(widest), PLACEMENTS_IN_HAND, MAX_SETS) {
            let mut is_used = false;
            for odd_index in split.odd_rows_of(longest) {
                work.check()?;
                let (odd_rows, mut wanted) =
                    (split.odd_rows[odd_index], vec![Cells::default(); self.pooled.len()]);
                for (&unit, &place) in units.iter().zip(&places) {
                    let rows = [unit.even_rows, odd_rows];
                    if split.odd_rows_of(unit).contains(&odd_index) && bound.allows(split, rows) {
                        wanted[place] = cells(split, rows, window).unwrap_or_default();
                    }
                }
                if wanted.iter().all(|cells| cells.sets == [0; 2]) {
                    continue;
                }
                if self.loaded.as_ref() != Some(window) {
                    self.load(field, split, window)?;
                }
                for (colour, stride) in [1, window[1].len()].into_iter().enumerate() {
                    let (quarter, sets) = quarter_of(field, split, colour, 1, odd_rows, window);
                    let squares: Vec<_> =
                        quarter.rows.iter().map(|row| &row.diagonals[..quarter.width]).collect();
                    self.session.join(
                        colour,
                        list(&mut self.lister, &quarter, &sets),
                        &squares,
                        stride,
                        work,
                    )?;
                }
                self.session.combine(&wanted)?;
                is_used = true;
            }
            if is_used {
                let Some(sums) = self.session.totals()? else {
                    return self.stand_in.count(field, split, units, work);
                };
                totals.iter_mut().zip(&places).for_each(|(total, &place)| *total += sums[place]);
            }
        }
        Ok(totals)
    }
}
