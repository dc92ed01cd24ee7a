//! Counts a mix of pieces, on all threads and with the problem's symmetry.

use std::collections::BTreeSet;

use fearless_simd::{Level, Simd, dispatch};

use super::square_set::SquareSet;
use super::tables::{MoveTables, Stage};
use crate::bits::vectorized;
use crate::board::Symmetry;
use crate::work::StepCounter;
use crate::{Result, Work, knuth};

/// With fewer pieces of a kind to go, proving that they cannot fit costs more than trying.
const WORTH_BOUNDING: usize = 4;
/// A path may be thousands of wide bitboards long, so there are fewer descents than usual.
const DESCENTS: usize = knuth::USUAL_DESCENTS / 2;

pub fn estimate_nodes<const W: usize>(tables: &MoveTables<W>) -> f64 {
    knuth::estimate(DESCENTS, |descent| {
        let mut stages = tables.start.clone();
        while let Some(stage) = stages.first().filter(|stage| tables.has_room(stage)) {
            descent.spend(1);
            let index = descent.choose(stage.free.len() as usize);
            let Some(square) = index.and_then(|index| stage.free.iter().nth(index)) else { break };
            // A descent places a kind's pieces in any order, and the search in only one.
            let placed = tables.start[stage.kind].left - stage.left + 1;
            descent.discount(placed);
            stages = tables.after(&stages, square).collect();
        }
    })
}

/// The solutions in which the first kind holds exactly `chosen` of one orbit of squares, and
/// otherwise only `later` squares.
struct Opening<const W: usize> {
    chosen: Vec<usize>,
    later: SquareSet<W>,
    /// How many openings the group maps this one to. It is counted for them all.
    weight: u128,
}

pub fn count<const W: usize>(
    tables: &MoveTables<W>,
    start: &[Stage<W>],
    group: &[Symmetry],
    work: &Work,
) -> Result<u128> {
    let Some(first) = start.first() else { return Ok(1) };
    let deepest: usize = start.iter().map(|stage| stage.left).sum();
    work.sum(&openings(tables, first, group), |Opening { chosen, later, weight }| {
        let mut stages = start.to_vec();
        stages[0].free = later.union(&chosen.iter().copied().collect());
        for &square in chosen {
            if !stages[0].free.contains(square) {
                return Ok(0);
            }
            stages = tables.after(&stages, square).collect();
        }
        let len = stages.len();
        stages.resize(start.len() * (deepest + 1), *first);
        let counter = &mut StepCounter::new(work);
        let below =
            dispatch!(Level::new(), simd => count_below(simd, tables, &mut stages, len, counter));
        Ok(weight * below?)
    })
}

/// Splits the solutions by the first orbit that holds a piece of the first kind, and by which
/// squares of it do.
fn openings<const W: usize>(
    tables: &MoveTables<W>,
    first: &Stage<W>,
    group: &[Symmetry],
) -> Vec<Opening<W>> {
    let image = |symmetry: &Symmetry, squares: &[usize]| {
        let moved = |&square| tables.number(symmetry.apply(tables.square(square), tables.size));
        squares.iter().map(moved).collect::<BTreeSet<_>>()
    };
    let mut openings = Vec::new();
    let mut later = first.free;
    while let Some(least) = later.iter().next() {
        let orbit: SquareSet<W> = group.iter().flat_map(|it| image(it, &[least])).collect();
        later = later.minus(&orbit);
        let subsets = 1..1u32 << orbit.len();
        for subset in subsets.filter(|subset| subset.count_ones() as usize <= first.left) {
            let members = orbit.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 != 0);
            let chosen: Vec<_> = members.map(|(_, square)| square).collect();
            let images: BTreeSet<_> = group.iter().map(|it| image(it, &chosen)).collect();
            if images.first().is_some_and(|least| least.iter().eq(&chosen)) {
                openings.push(Opening { chosen, later, weight: images.len() as u128 });
            }
        }
    }
    openings
}

/// The stages are the first `len` of `arena`, and deeper levels use the rest of it.
fn count_below<S: Simd, const W: usize>(
    simd: S,
    tables: &MoveTables<W>,
    arena: &mut [Stage<W>],
    len: usize,
    counter: &mut StepCounter,
) -> Result<u128> {
    // Only for the CPU's own instruction to count bits.
    vectorized!(simd, {
        let (stages, deeper) = arena.split_at_mut(len);
        match stages {
            [] => return Ok(1),
            [Stage { left: 1, free, .. }] => return Ok(free.len().into()),
            _ => counter.step()?,
        }
        if let Some(pairs) = last_two(tables, stages) {
            return Ok(pairs.into());
        }
        let is_worth_bounding = stages[0].left >= WORTH_BOUNDING;
        let mut total = 0;
        while !is_worth_bounding || tables.has_room(&stages[0]) {
            let Some(square) = stages[0].free.pop_first() else { break };
            let mut len = 0;
            let mut is_dead = false;
            for (stage, slot) in tables.after(stages, square).zip(&mut *deeper) {
                is_dead |= stage.free.is_empty();
                *slot = stage;
                len += 1;
            }
            if !is_dead {
                total += match last_two(tables, &mut deeper[..len]) {
                    Some(pairs) => pairs.into(),
                    None => count_below(simd, tables, deeper, len, counter)?,
                };
            }
        }
        Ok(total)
    })
}

/// Most of the tree is its last two levels, so they have a loop of their own.
#[inline(always)]
fn last_two<const W: usize>(tables: &MoveTables<W>, stages: &mut [Stage<W>]) -> Option<u32> {
    let mut pairs = 0;
    match stages {
        [only @ Stage { left: 2, .. }] => {
            let reach = &tables.kinds[only.kind].reach;
            while let Some(square) = only.free.pop_first() {
                pairs += only.free.minus(&reach[square]).len();
            }
        }
        [first @ Stage { left: 1, .. }, last @ Stage { left: 1, .. }] => {
            let attacked = &tables.kinds[first.kind].reach;
            let attacking = &tables.kinds[last.kind].reach;
            while let Some(square) = first.free.pop_first() {
                pairs += last.free.minus(&attacked[square].union(&attacking[square])).len();
            }
        }
        _ => return None,
    }
    Some(pairs)
}
