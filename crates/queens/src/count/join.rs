//! Joins the two quarters of one colour: walks the tree of blocks, thinning the probes on the way
//! down.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::byte_tally::ByteTally;
use super::cost::Density;
use super::delivery::Delivery;
use super::dense::Dense;
use super::field::Quarter;
use super::kernel::AllTables;
use super::lists::Lister;
use super::pool::Pool;
use super::probes::Probes;
use super::sparse::{Sparse, Survivors};
use super::tally::Tally;
use super::tree::{Content, MAX_DEPTH, Node};
use super::tuning::PROBES_IN_PASS;
use crate::bits::vectorized;
use crate::{Result, Work};

/// The scratch memory of a join.
pub struct Joiner<S: Simd> {
    pub simd: S,
    pub lister: Lister,
    probes: Probes,
    /// The probes still in play at each level of the tree.
    levels: Vec<Probes>,
    tables: AllTables<S>,
    /// What the last byte tally left.
    zeros: Vec<S::u8s>,
    survivors: Survivors<S>,
}

impl<S: Simd> Joiner<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            lister: Lister::default(),
            probes: Probes::default(),
            levels: (0..MAX_DEPTH).map(|_| Probes::default()).collect(),
            tables: AllTables::new(simd),
            zeros: Vec::new(),
            survivors: Survivors::new(simd),
        }
    }

    /// Sets each cell of `tally` to the number of its pairs, of a member and a probe, that share no
    /// diagonal. The probes are some sets of the last [`Lister::list`], which was of `quarter`.
    pub fn join(
        &mut self,
        pool: &Pool<S>,
        quarter: &Quarter,
        probe_sets: Range<usize>,
        mut tally: Tally<S>,
        work: &Work,
    ) -> Result<()> {
        work.check()?;
        let width = ByteTally::<S>::WIDTH;
        let starts = &self.lister.last().starts;
        let all_probes = starts[probe_sets.end] - starts[probe_sets.start];
        let passes = all_probes.div_ceil(PROBES_IN_PASS).max(1);
        // Each pass fills whole strips of the tally.
        let step = probe_sets.len().div_ceil(passes).next_multiple_of(width).max(width);
        for first in probe_sets.clone().step_by(step) {
            let sets = first..probe_sets.end.min(first + step);
            let tally = tally.columns(first - probe_sets.start..sets.end - probe_sets.start);
            vectorized!(self.simd, self.probes.fill(self.lister.last(), sets, quarter.rows.len()));
            self.pass(pool, quarter, tally, work)?;
        }
        Ok(())
    }

    /// Takes the probes in hand past every block.
    fn pass(
        &mut self,
        pool: &Pool<S>,
        quarter: &Quarter,
        mut tally: Tally<S>,
        work: &Work,
    ) -> Result<()> {
        let Self { simd, probes, levels, tables, zeros, survivors, .. } = self;
        let simd = *simd;
        match pool.density {
            Density::Dense => {
                let bytes = ByteTally::new(simd, tally, std::mem::take(zeros));
                let mut kernel = Dense { simd, delivery: Delivery::new(simd, bytes) };
                walk(simd, &pool.tree, probes, 0, levels, work, &mut |block, probes| {
                    tables.run(&mut kernel, block, quarter, probes);
                })?;
                *zeros = vectorized!(simd, kernel.delivery.tally.finish());
            }
            Density::Sparse => {
                tally.clear(simd);
                let mut kernel = Sparse { survivors, tally };
                walk(simd, &pool.tree, probes, 0, levels, work, &mut |block, probes| {
                    tables.run(&mut kernel, block, quarter, probes);
                })?;
            }
        }
        Ok(())
    }
}

/// Calls `kernel` with each block below `node` and the probes that avoid its shared diagonals.
/// They already avoid those in `avoided`.
fn walk<'a, S: Simd, B>(
    simd: S,
    node: &Node<B>,
    mut probes: &'a Probes,
    avoided: u32,
    levels: &'a mut [Probes],
    work: &Work,
    kernel: &mut dyn FnMut(&B, &Probes),
) -> Result<()> {
    let (kept, deeper) = levels.split_first_mut().expect("a tree has fewer levels than this");
    if node.shared != avoided {
        let again = matches!(node.content, Content::Children(_));
        vectorized!(simd, kept.keep_avoiding(simd, probes, node.shared, again));
        probes = kept;
    }
    match &node.content {
        _ if probes.len() == 0 => {}
        Content::Block(block) => kernel(block, probes),
        Content::Children(children) => {
            work.check()?;
            for child in children {
                walk(simd, child, probes, node.shared, deeper, work, kernel)?;
            }
        }
    }
    Ok(())
}
