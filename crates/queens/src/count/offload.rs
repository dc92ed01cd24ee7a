//! The seam between this crate and `queens-gpu`. It is no part of the public interface, and changes
//! with that crate.
//!
//! The plan, the weights and the lists stay here. A card sees only lists to join, and which cells
//! to multiply.

use std::fmt::Debug;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::cost;
use super::counter::Counter;
pub use super::direct::Term;
use super::direct::{Capacity, Direct, Pooled, Sheet, Tallier};
use super::field::{Field, Quarter};
use super::lists::Lister;
pub use super::lists::Placements;
pub use super::parity::Colour;
use super::parity::Parity::{self, Even, Odd};
use super::sets::Set;
use super::split::{Patch, Split, Window};
use super::tuning::MemoryBudget;
use crate::{Kernel, Result, Work};

/// The most sets of even rows whose members are on the card together. Each list of probes serves
/// them all.
pub const POOL_ROWS: usize = 32;
/// The most column sets of each parity in hand, which keeps a pool's tally within 128 MB.
pub const MAX_SETS: usize = 1024;
/// A tally's cell, and a placement in a list with a margin for its padding and for a poor estimate.
const BYTES_PER_CELL: u64 = 4;
const BYTES_PER_PLACEMENT: f64 = 32.0;
/// The most threads that feed a card. Each has its own lists there.
pub(crate) const FEEDERS: usize = 4;

/// A device that can join lists.
pub trait Card: Debug + Send + Sync {
    /// Memory on the card for one feeding thread.
    fn session(&self) -> Box<dyn CardSession>;
    /// What a ledger calls it.
    fn name(&self) -> String;
}

/// A tally has a cell for each place in the pool, even column set and odd column set, in that
/// order.
pub trait CardSession {
    /// The most bytes in one list or tally.
    fn largest_buffer(&self) -> u64;
    /// Sets so many totals to zero.
    fn start(&mut self, totals: usize) -> Result<()>;
    /// Sizes the two tallies, and drops the members.
    fn reshape(&mut self, n: usize, cells: [usize; 3]) -> Result<()>;
    /// Adds members of a colour. Those on column set `i` belong to the cell `first + i * stride`.
    fn enlist(&mut self, colour: Colour, members: &Placements, first: usize, stride: usize);
    /// Tallies a colour afresh. Probes on column set `i` add `i * stride` to a member's cell.
    /// `squares` has the two diagonals through each square of the probes' rows.
    fn join(
        &mut self,
        colour: Colour,
        probes: &Placements,
        squares: &[&[u64]],
        stride: usize,
        work: &Work,
    ) -> Result<()>;
    /// Adds each term to its total.
    fn combine(&mut self, terms: &[Term]) -> Result<()>;
    /// Takes the totals. None if a counter on the card was too narrow for them.
    fn totals(&mut self) -> Result<Option<Vec<u128>>>;
}

/// Makes `work` count on a card.
pub fn attach(work: Work, card: Arc<dyn Card>) -> Work {
    let mut work = work.kernel(Kernel::Gpu);
    work.device = Some(Arc::new(card));
    work
}

/// One thread's counter on a card. It shares no shapes.
pub(crate) struct CardCounter {
    direct: Direct,
    tallier: CardTallier,
    /// Counts the patches that overflow a counter on the card.
    stand_in: Box<dyn Counter>,
}

impl CardCounter {
    pub fn new(
        session: Box<dyn CardSession>,
        budget: MemoryBudget,
        stand_in: Box<dyn Counter>,
    ) -> Self {
        let tallier = CardTallier { session, budget, lister: Lister::default(), loaded: None };
        Self { direct: Direct::default(), tallier, stand_in }
    }
}

impl Counter for CardCounter {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        patches: &[Patch],
        work: &Work,
    ) -> Result<Vec<u128>> {
        match self.direct.count(&mut self.tallier, field, split, patches, work)? {
            Some(totals) => Ok(totals),
            None => self.stand_in.count(field, split, patches, work),
        }
    }
}

struct CardTallier {
    session: Box<dyn CardSession>,
    budget: MemoryBudget,
    lister: Lister,
    /// Whose members are on the card.
    loaded: Option<(Vec<Pooled>, Window)>,
}

impl CardTallier {
    fn load(&mut self, sheet: &Sheet) -> Result<()> {
        let [even, odd] = Parity::BOTH.map(|parity| sheet.window[parity].len());
        self.session.reshape(sheet.field.n(), [sheet.pool.len(), even, odd])?;
        for (place, entry) in sheet.pool.iter().enumerate() {
            for colour in Colour::BOTH {
                let (quarter, sets) = sheet.members(colour, entry);
                let members = list(&mut self.lister, &quarter, &sets);
                let stride = stride(sheet, colour.across(Even));
                self.session.enlist(colour, members, place * even * odd, stride);
            }
        }
        Ok(())
    }
}

impl Tallier for CardTallier {
    fn capacity(&self, split: &Split) -> Capacity {
        let bytes = self.session.largest_buffer();
        let placements = self.budget.placements.min(bytes as f64 / BYTES_PER_PLACEMENT);
        let cells_per_place = bytes / BYTES_PER_CELL / POOL_ROWS as u64;
        let column_sets = (cells_per_place.isqrt() as usize).clamp(1, MAX_SETS);
        let row_sets = cost::rows_in_hand(split, placements, POOL_ROWS);
        Capacity { row_sets, column_sets, placements }
    }

    fn start(&mut self, sums: usize) -> Result<()> {
        self.session.start(sums)
    }

    fn add(&mut self, sheet: &Sheet, odd_rows: Set, terms: &[Term], work: &Work) -> Result<()> {
        let wanted = Some((sheet.pool.to_vec(), sheet.window.clone()));
        if self.loaded != wanted {
            self.load(sheet)?;
            self.loaded = wanted;
        }
        for colour in Colour::BOTH {
            let (quarter, sets) = sheet.probes(colour, odd_rows);
            let squares: Vec<_> =
                quarter.rows.iter().map(|row| &row.diagonals[..quarter.width]).collect();
            let probes = list(&mut self.lister, &quarter, &sets);
            self.session.join(colour, probes, &squares, stride(sheet, colour.across(Odd)), work)?;
        }
        self.session.combine(terms)
    }

    fn finish(&mut self) -> Result<Option<Vec<u128>>> {
        self.session.totals()
    }
}

/// How far apart two neighbouring column sets are in a tally.
fn stride(sheet: &Sheet, cols: Parity) -> usize {
    if cols == Even { sheet.window[Odd].len() } else { 1 }
}

fn list<'a>(lister: &'a mut Lister, quarter: &Quarter, sets: &[Set]) -> &'a Placements {
    dispatch!(Level::new(), simd => lister.list(simd, quarter, sets))
}
