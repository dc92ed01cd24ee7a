//! Counts units of work on one thread.
//!
//! Units come in batches that share their range of odd rows. The placements on all the batch's sets
//! of even rows go into one pool of members, which is kept from batch to batch. A larger pool makes
//! blocks that are more alike, and each list of probes is made once for all of it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::cluster::Cut;
use super::cost::{self, Shape};
use super::field::{Field, Quarter, Set};
use super::join::{Joiner, Sliced, diagonal_worth};
use super::lists::Lister;
use super::plan::{Scope, Split, Unit};
use super::probes::Probes;
use super::spread::SpreadBound;
use super::tally::{SATURATED, Tally};
use crate::{Result, Work};

/// Anything that can count units: a CPU back end, the scalar reference or a graphics card.
pub trait Counter {
    /// The weighted count, in thirds, of each unit. All of them have the same `part` of the same
    /// split.
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        units: &[Unit],
        work: &Work,
    ) -> Result<Vec<u128>>;
}

/// The most column sets in a window, which bounds the tallies.
const SETS_IN_HAND: usize = 2048;

/// Ranges of a split's even and of its odd column sets.
pub type Window = [Range<usize>; 2];

/// Cuts the column sets of `scope` into windows, so that no list holds many more than `placements`.
pub fn windows(split: &Split, scope: Scope, placements: f64, most_sets: usize) -> Vec<Window> {
    let shapes = [0, 1].map(|colour| Shape::new(split, colour));
    let [even, odd] = [(0, scope.even_cols), (1, scope.odd_cols)].map(|(parity, sets)| {
        let per_set = shapes[parity].members.max(shapes[1 - parity].probes);
        let step = ((placements / per_set) as usize).clamp(1, most_sets);
        (0..sets).step_by(step).map(|start| start..sets.min(start + step)).collect::<Vec<_>>()
    });
    even.iter().flat_map(|even| odd.iter().map(|odd| [even.clone(), odd.clone()])).collect()
}

/// The part of a window that a scope includes.
pub fn clip([even, odd]: &Window, scope: Scope) -> Window {
    [(even, scope.even_cols), (odd, scope.odd_cols)]
        .map(|(sets, end)| sets.start..end.clamp(sets.start, sets.end))
}

/// The quarter of `colour` on rows of `row_parity`, and its column sets in a window. `rows` are the
/// even colour's.
pub fn quarter_of(
    field: &Field,
    split: &Split,
    colour: usize,
    row_parity: usize,
    rows: Set,
    window: &Window,
) -> (Quarter, Vec<Set>) {
    let col_parity = colour ^ row_parity;
    let own = |parity, set| if colour == 0 { set } else { split.complement(parity, set) };
    let sets = &[&split.even_cols, &split.odd_cols][col_parity][window[col_parity].clone()];
    let quarter = field.quarter(row_parity, col_parity, own(row_parity, rows));
    (quarter, sets.iter().map(|&set| own(col_parity, set)).collect())
}

pub struct Worker<S: Simd> {
    simd: S,
    placements_in_hand: f64,
    lister: Lister,
    joiner: Joiner<S>,
    probes: Probes,
    /// The sets of even rows whose placements are pooled.
    pooled: Vec<Set>,
    /// For each colour, the pool, and the range of column sets that it was made for.
    members: [Option<(Range<usize>, Sliced<S>)>; 2],
    tallies: [Tally<S>; 2],
}

/// One set of rows within one window.
struct Job<'a> {
    field: &'a Field,
    split: &'a Split,
    rows: [Set; 2],
    scope: Scope,
    window: Window,
    /// Where this job's rows start in each tally.
    first: [usize; 2],
}

impl Job<'_> {
    fn weight(&self, [even, odd]: [usize; 2]) -> u32 {
        let Self { split, window: [even_cols, odd_cols], .. } = self;
        split.weight(
            self.rows,
            [split.even_cols[even_cols.start + even], split.odd_cols[odd_cols.start + odd]],
        )
    }
}

impl<S: Simd> Counter for Worker<S> {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        units: &[Unit],
        work: &Work,
    ) -> Result<Vec<u128>> {
        if !units.iter().all(|unit| self.pooled.contains(&unit.even_rows)) {
            self.pooled = units.iter().map(|unit| unit.even_rows).collect();
            self.members = [None, None];
        }
        let bound = SpreadBound::new(split);
        let mut totals = vec![0; units.len()];
        let (Some(&widest), Some(&longest)) = (self.pooled.iter().max(), units.iter().max()) else {
            return Ok(totals);
        };
        for shared in &windows(split, split.scope(widest), self.placements_in_hand, SETS_IN_HAND) {
            for odd_index in split.odd_rows_of(longest) {
                let odd_rows = split.odd_rows[odd_index];
                let job = |unit: &Unit| {
                    let (rows, scope) = ([unit.even_rows, odd_rows], split.scope(unit.even_rows));
                    let place = self.pooled.iter().position(|&pooled| pooled == unit.even_rows)?;
                    let first = [0, 1].map(|colour| place * Self::height(&shared[colour]));
                    let window = clip(shared, scope);
                    (odd_index < scope.odd_rows
                        && !window.iter().any(Range::is_empty)
                        && bound.allows(split, rows))
                    .then_some(Job { field, split, rows, scope, window, first })
                };
                let jobs: Vec<_> = units.iter().map(job).collect();
                if jobs.iter().all(Option::is_none) {
                    continue;
                }
                // The crowded colour goes first: when it has no placement at all, the other is not
                // needed.
                let crowded = usize::from(cost::queens(split, 1) > cost::queens(split, 0));
                let largest = match self.tally(field, split, crowded, odd_rows, shared, work)? {
                    0 => continue,
                    largest => largest.max(self.tally(
                        field,
                        split,
                        1 - crowded,
                        odd_rows,
                        shared,
                        work,
                    )?),
                };
                for (job, total) in jobs.iter().zip(&mut totals) {
                    if let Some(job) = job {
                        *total += self.combine(job)
                            + if largest == SATURATED { self.beyond_saturation(job) } else { 0 };
                    }
                }
            }
        }
        Ok(totals)
    }
}

impl<S: Simd> Worker<S> {
    pub fn new(simd: S, placements_in_hand: f64) -> Self {
        Self {
            simd,
            placements_in_hand,
            lister: Lister::default(),
            joiner: Joiner::new(simd),
            probes: Probes::default(),
            pooled: Vec::new(),
            members: [None, None],
            tallies: [Tally::new(), Tally::new()],
        }
    }

    /// The rows of a tally that each pooled set of even rows takes.
    fn height(sets: &Range<usize>) -> usize {
        sets.len().next_multiple_of(Tally::<S>::WIDTH)
    }

    /// Fills one colour's tally for the whole pool, and returns its largest cell.
    fn tally(
        &mut self,
        field: &Field,
        split: &Split,
        colour: usize,
        odd_rows: Set,
        window: &Window,
        work: &Work,
    ) -> Result<u16> {
        work.check()?;
        let Self { simd, lister, probes, pooled, .. } = self;
        let (simd, member_sets, height) = (*simd, &window[colour], Self::height(&window[colour]));
        let (quarter, probe_sets) = quarter_of(field, split, colour, 1, odd_rows, window);
        let list = lister.list(simd, &quarter, &probe_sets);
        simd.vectorize(
            #[inline(always)]
            || probes.fill(list, quarter.rows.len()),
        );

        self.members[colour].take_if(|(sets, _)| sets != member_sets);
        let (_, members) = self.members[colour].get_or_insert_with(|| {
            let density = Shape::new(split, colour)
                .density(member_sets.len() * pooled.len(), probe_sets.len());
            let worth = diagonal_worth(field, 1 - colour, quarter.rows.len());
            let enlist = |cut: &Cut| {
                let mut pool = Vec::new();
                for (place, &even_rows) in pooled.iter().enumerate() {
                    let window = clip(window, split.scope(even_rows));
                    let (quarter, sets) = quarter_of(field, split, colour, 0, even_rows, &window);
                    cut.enlist(&mut pool, lister.list(simd, &quarter, &sets), place * height);
                }
                pool
            };
            (member_sets.clone(), Sliced::new(simd, field.n(), density, worth, enlist))
        });

        let tally = &mut self.tallies[colour];
        simd.vectorize(
            #[inline(always)]
            || tally.reset(simd, pooled.len() * height, probe_sets.len()),
        );
        self.joiner.join(members, &quarter, probes, tally, work)?;
        Ok(simd.vectorize(
            #[inline(always)]
            || tally.largest(simd),
        ))
    }

    fn cells(&self, job: &Job, [even, odd]: [usize; 2]) -> [u16; 2] {
        [
            self.tallies[0].get(job.first[0] + even, odd),
            self.tallies[1].get(job.first[1] + odd, even),
        ]
    }

    /// Σ weight × even tally × odd tally, over the job's column sets.
    fn combine(&self, job: &Job) -> u128 {
        let (simd, [even_cols, odd_cols], [even_tally, odd_tally]) =
            (self.simd, &job.window, &self.tallies);
        let mut sums = vec![0; even_cols.len()];
        simd.vectorize(
            #[inline(always)]
            || even_tally.add_products(simd, odd_tally, job.first, &mut sums),
        );
        // The last few odd column sets have weights of their own, so their cells are taken out and
        // added singly.
        let singles = job.scope.ordinary_odd_cols.saturating_sub(odd_cols.start)..odd_cols.len();
        let weights_of = |even| -> Vec<u64> {
            singles.clone().chain([0]).map(|odd| job.weight([even, odd]).into()).collect()
        };
        let mut weights = weights_of(0);
        let mut total = 0;
        for (even, mut rest) in sums.into_iter().enumerate() {
            if even_cols.start + even >= job.scope.ordinary_even_cols {
                weights = weights_of(even);
            }
            // A row has at most 2¹¹ cells, each under 2³², and no weight passes 24.
            let mut weighted = 0;
            for (odd, weight) in singles.clone().zip(&weights) {
                let product = self.cells(job, [even, odd]).map(u64::from).iter().product::<u64>();
                rest -= product;
                weighted += weight * product;
            }
            total += u128::from(weighted + weights[singles.len()] * rest);
        }
        total
    }

    /// What `combine` left out because cells were saturated.
    fn beyond_saturation(&mut self, job: &Job) -> u128 {
        let mut missing = 0;
        for even in 0..job.window[0].len() {
            for odd in 0..job.window[1].len() {
                let cells = self.cells(job, [even, odd]);
                if cells.contains(&SATURATED) && !cells.contains(&0) {
                    let exact: u128 =
                        (0..2).map(|colour| self.recount(job, colour, [even, odd])).product();
                    missing += u128::from(job.weight([even, odd]))
                        * (exact - u128::from(cells[0]) * u128::from(cells[1]));
                }
            }
        }
        missing
    }

    /// One cell of a tally, by testing every pair.
    fn recount(&mut self, job: &Job, colour: usize, cell: [usize; 2]) -> u128 {
        let window =
            [0, 1].map(|parity| job.window[parity].start + cell[parity]).map(|set| set..set + 1);
        let [members, probes] = [0, 1].map(|parity| {
            let (quarter, sets) =
                quarter_of(job.field, job.split, colour, parity, job.rows[parity], &window);
            self.lister.list(self.simd, &quarter, &sets).group(0).to_vec()
        });
        members
            .iter()
            .map(|member| probes.iter().filter(|&probe| member & probe == 0).count() as u128)
            .sum()
    }
}
