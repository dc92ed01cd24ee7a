//! Joins the two quarters of one colour: walks the tree of blocks, thinning the probes on the way
//! down.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::block::{Block, Tables, lanes};
use super::byte_tally::ByteTally;
use super::cluster::Cut;
use super::cost::{Density, Sizes};
use super::field::{Field, Quarter};
use super::halves::Half;
use super::lists::Lister;
use super::parity::{Colour, Parity};
use super::probes::Probes;
use super::sets::Set;
use super::tally::Tally;
use super::tree::{Content, MAX_DEPTH, Node};
use super::tuning::{PROBES_FOR_DEEP, PROBES_IN_PASS};
use super::{dense, sparse};
use crate::bits::{ones, vectorized};
use crate::{Result, Work};

/// A quarter's placements, clustered and bit-sliced, by the kernel that they are for.
pub enum Sliced<S: Simd> {
    Dense(Node<DenseBlock<S>>),
    Sparse(Node<Block<S, { sparse::DEPTH }>>),
}

pub enum DenseBlock<S: Simd> {
    Usual(Block<S, { dense::USUAL }>),
    Deep(Block<S, { dense::DEEP }>),
}

/// Who is to be in a pool.
pub struct PoolSpec {
    pub colour: Colour,
    /// Each set of even rows, with its column sets.
    pub lists: Vec<(Quarter, Vec<Set>)>,
    /// The rows of the tally that each list takes.
    pub height: usize,
    /// Whether only half of the placements on a set that is its own mirror image are wanted.
    pub half: Option<Half>,
}

/// For each central diagonal, about −ln of the chance that `queens` queens on the odd rows of a
/// quarter all miss it.
fn diagonal_worth(field: &Field, colour: Colour, queens: usize) -> [f32; 32] {
    let odd_rows = (1 << field.halves()[Parity::Odd]) - 1;
    let quarter = field.quarter(colour, Parity::Odd, odd_rows);
    let mut squares = [0.0f32; 32];
    for diagonals in quarter.rows.iter().flat_map(|row| row.diagonals) {
        ones(u64::from(diagonals as u32)).for_each(|diagonal| squares[diagonal] += 1.0);
    }
    let per_square = queens as f32 / (quarter.rows.len() * quarter.width).max(1) as f32;
    squares.map(|squares| -(1.0 - (0.85 * squares * per_square).min(0.9)).ln())
}

/// The scratch memory of a join.
pub struct Joiner<S: Simd> {
    pub simd: S,
    pub lister: Lister,
    probes: Probes,
    dense: Tables<S, { dense::USUAL }>,
    deep: Tables<S, { dense::DEEP }>,
    sparse: Tables<S, { sparse::DEPTH }>,
    /// What the last byte tally left.
    zeros: Vec<S::u8s>,
    survivors: sparse::Survivors<S>,
    /// The probes still in play at each level of the tree.
    levels: Vec<Probes>,
}

impl<S: Simd> Joiner<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            lister: Lister::default(),
            probes: Probes::default(),
            dense: Tables::new(simd),
            deep: Tables::new(simd),
            sparse: Tables::new(simd),
            zeros: Vec::new(),
            survivors: sparse::Survivors::new(simd),
            levels: (0..MAX_DEPTH).map(|_| Probes::default()).collect(),
        }
    }

    /// Lists members, and clusters them to skip as many probes as it can.
    pub fn pool(
        &mut self,
        field: &Field,
        spec: &PoolSpec,
        density: Density,
        sizes: &Sizes,
        work: &Work,
    ) -> Result<Sliced<S>> {
        assert!(spec.lists.len() * spec.height <= 1 << 16, "a group's number has 16 bits");
        // The dense kernel adds a lane's members up, so they must be of one group.
        let (depth, together) = match density {
            Density::Dense => (dense::USUAL, dense::USUAL),
            Density::Sparse => (sparse::DEPTH, 1),
        };
        let worth = diagonal_worth(field, spec.colour, sizes.probe_queens);
        let may_be_deep = density == Density::Dense;
        let worth_of_deep = may_be_deep.then(|| (sizes.probes / PROBES_FOR_DEEP).ln() as f32);
        let cut = Cut { block_len: lanes::<S>() * depth, together, worth_of_deep, worth };
        let mut members = Vec::new();
        for (place, (quarter, sets)) in spec.lists.iter().enumerate() {
            work.check()?;
            self.lister.list(self.simd, quarter, sets);
            if let Some(half) = spec.half {
                self.lister.retain(quarter, sets, |set, code| half.has_member(set, code));
            }
            cut.enlist(&mut members, self.lister.last(), place * spec.height);
        }
        let (simd, n) = (self.simd, field.n());
        Ok(match density {
            Density::Dense => Sliced::Dense(cut.tree(simd, members, work, |members| {
                if dense::has_deep_lanes::<S>() && members.len() > cut.block_len {
                    DenseBlock::Deep(Block::new(simd, n, members, dense::DEEP))
                } else {
                    DenseBlock::Usual(Block::new(simd, n, members, together))
                }
            })?),
            Density::Sparse => Sliced::Sparse(
                cut.tree(simd, members, work, |members| Block::new(simd, n, members, together))?,
            ),
        })
    }

    /// Sets `tally` to the number of pairs, of a member and a probe, that share no diagonal. The
    /// probes are some sets of the last [`Lister::list`], which was of `quarter`.
    pub fn join(
        &mut self,
        members: &Sliced<S>,
        quarter: &Quarter,
        probe_sets: Range<usize>,
        mut tally: Tally<S>,
        work: &Work,
    ) -> Result<()> {
        work.check()?;
        let simd = self.simd;
        let width = ByteTally::<S>::WIDTH;
        let starts = &self.lister.last().starts;
        let all_probes = starts[probe_sets.end] - starts[probe_sets.start];
        let passes = all_probes.div_ceil(PROBES_IN_PASS).max(1);
        // Each pass fills whole strips of the tally.
        let step = probe_sets.len().div_ceil(passes).next_multiple_of(width).max(width);
        for first in probe_sets.clone().step_by(step) {
            let sets = first..probe_sets.end.min(first + step);
            let tally = tally.columns(first - probe_sets.start..sets.end - probe_sets.start);
            vectorized!(simd, self.probes.fill(self.lister.last(), sets, quarter.rows.len()));
            self.pass(members, quarter, tally, work)?;
        }
        Ok(())
    }

    /// Takes the probes in hand past every block.
    fn pass(
        &mut self,
        members: &Sliced<S>,
        quarter: &Quarter,
        mut tally: Tally<S>,
        work: &Work,
    ) -> Result<()> {
        let Self { simd, probes, dense, deep, sparse, zeros, survivors, levels, .. } = self;
        let simd = *simd;
        // The number of table look-ups is a constant in each copy of a kernel.
        macro_rules! with_lookup {
            ($tables:ident, |$lookup:ident| $kernel:expr) => {
                with_lookup!($tables, $lookup, $kernel, 1 2 3 4 5 6)
            };
            ($tables:ident, $lookup:ident, $kernel:expr, $($pairs:literal)*) => {
                match quarter.rows.len().div_ceil(2).max(1) {
                    $($pairs => vectorized!(simd, {
                        let $lookup = $tables.lookup::<$pairs>();
                        $kernel
                    }),)*
                    _ => unreachable!("the spread bound rules out quarters of over twelve queens"),
                }
            };
        }
        match members {
            Sliced::Dense(tree) => {
                let mut bytes = ByteTally::new(simd, tally, std::mem::take(zeros));
                let tally = &mut bytes;
                walk(simd, tree, probes, levels, work, &mut |block, probes| match block {
                    DenseBlock::Usual(block) => {
                        vectorized!(simd, dense.fill(block, quarter));
                        with_lookup!(dense, |lookup| dense::join(simd, block, lookup, probes, tally))
                    }
                    DenseBlock::Deep(_) if const { !dense::has_deep_lanes::<S>() } => unreachable!(),
                    DenseBlock::Deep(block) => {
                        vectorized!(simd, deep.fill(block, quarter));
                        with_lookup!(deep, |lookup| dense::join(simd, block, lookup, probes, tally))
                    }
                })?;
                *zeros = vectorized!(simd, bytes.finish());
                Ok(())
            }
            Sliced::Sparse(tree) => {
                tally.clear(simd);
                let tally = &mut tally;
                walk(simd, tree, probes, levels, work, &mut |block, probes| {
                    vectorized!(simd, sparse.fill(block, quarter));
                    with_lookup!(sparse, |lookup| sparse::join(block, lookup, probes, survivors, tally))
                })
            }
        }
    }
}

/// Calls `kernel` with each block below `node` and the probes that avoid its shared diagonals.
fn walk<S: Simd, B>(
    simd: S,
    node: &Node<B>,
    probes: &Probes,
    levels: &mut [Probes],
    work: &Work,
    kernel: &mut dyn FnMut(&B, &Probes),
) -> Result<()> {
    let (kept, deeper) = levels.split_first_mut().expect("a tree has fewer levels than this");
    match &node.content {
        Content::Block(block) => {
            vectorized!(simd, kept.keep_avoiding(simd, probes, node.shared, false));
            if kept.len() > 0 {
                kernel(block, kept);
            }
        }
        Content::Children(children) => {
            work.check()?;
            // The root shares nothing, so it has nothing to filter.
            let mut probes = probes;
            if node.shared != 0 {
                vectorized!(simd, kept.keep_avoiding(simd, probes, node.shared, true));
                probes = kept;
            }
            for child in children.iter().take_while(|_| probes.len() > 0) {
                walk(simd, child, probes, deeper, work, kernel)?;
            }
        }
    }
    Ok(())
}
