//! Joins the two quarters of one colour: walks the tree of blocks, thinning the probes on the way
//! down.

use fearless_simd::prelude::*;

use super::block::{Block, Lookup, Tables, lanes};
use super::cluster::{Content, Cut, Member, Node};
use super::field::{Field, Quarter};
use super::probes::Probes;
use super::tally::Tally;
use super::{dense, sparse};
use crate::bits::ones;
use crate::{Result, Work};

/// Which kernel a colour takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Density {
    Dense,
    Sparse,
}

/// A quarter's placements, clustered and bit-sliced for one of the kernels.
pub enum Sliced<S: Simd> {
    Dense(Node<Block<S, { dense::DEPTH }>>),
    Sparse(Node<Block<S, { sparse::DEPTH }>>),
}

impl<S: Simd> Sliced<S> {
    /// `enlist` fills the pool. `worth` is from [`diagonal_worth`], for the probes that will meet
    /// it.
    pub fn new(
        simd: S,
        n: usize,
        density: Density,
        worth: [f32; 32],
        enlist: impl FnOnce(&Cut) -> Vec<Member>,
    ) -> Self {
        let depth = if density == Density::Dense { dense::DEPTH } else { sparse::DEPTH };
        let cut = Cut { lanes: lanes::<S>(), depth, worth };
        let pool = enlist(&cut);
        match density {
            Density::Dense => {
                Self::Dense(cut.tree(pool, &mut |members| Block::new(simd, n, members)))
            }
            Density::Sparse => {
                Self::Sparse(cut.tree(pool, &mut |members| Block::new(simd, n, members)))
            }
        }
    }
}

/// For each central diagonal, about −ln of the chance that `queens` queens on the odd rows of a
/// quarter all miss it.
pub fn diagonal_worth(field: &Field, col_parity: usize, queens: usize) -> [f32; 32] {
    let quarter = field.quarter(1, col_parity, (1 << field.halves()[1]) - 1);
    let mut squares = [0.0f32; 32];
    for diagonals in quarter.rows.iter().flat_map(|row| row.diagonals) {
        ones(u64::from(diagonals as u32)).for_each(|diagonal| squares[diagonal] += 1.0);
    }
    let per_square = queens as f32 / (quarter.rows.len() * quarter.width).max(1) as f32;
    squares.map(|squares| -(1.0 - (0.85 * squares * per_square).min(0.9)).ln())
}

/// The scratch memory of a join.
pub struct Joiner<S: Simd> {
    simd: S,
    dense: Tables<S, { dense::DEPTH }>,
    sparse: Tables<S, { sparse::DEPTH }>,
    /// The probes still in play at each level of the tree.
    levels: [Probes; 8],
}

impl<S: Simd> Joiner<S> {
    pub fn new(simd: S) -> Self {
        Self { simd, dense: Tables::new(), sparse: Tables::new(), levels: Default::default() }
    }

    /// Adds to `tally` every pair, of a member and a probe, that shares no diagonal.
    /// `quarter` holds the rows of the probes.
    pub fn join(
        &mut self,
        members: &Sliced<S>,
        quarter: &Quarter,
        probes: &Probes,
        tally: &mut Tally<S>,
        work: &Work,
    ) -> Result<()> {
        let Self { simd, dense, sparse, levels } = self;
        let simd = *simd;
        // The number of table look-ups is a constant in each copy of the kernels.
        macro_rules! with_pairs {
            ($($pairs:literal)*) => {
                match (quarter.rows.len().div_ceil(2).max(1), members) {
                    $(($pairs, Sliced::Dense(root)) => {
                        walk(simd, root, probes, levels, work, &mut |block, probes| {
                            simd.vectorize(#[inline(always)] || {
                                let lookup: Lookup<_, _, $pairs> = dense.fill(block, quarter);
                                dense::join(simd, block, lookup, probes, tally)
                            })
                        })
                    }
                    ($pairs, Sliced::Sparse(root)) => {
                        walk(simd, root, probes, levels, work, &mut |block, probes| {
                            simd.vectorize(#[inline(always)] || {
                                let lookup: Lookup<_, _, $pairs> = sparse.fill(block, quarter);
                                sparse::join(block, lookup, probes, tally)
                            })
                        })
                    })*
                    _ => unreachable!("the spread bound rules out quarters of over twelve queens"),
                }
            };
        }
        with_pairs!(1 2 3 4 5 6)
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
            simd.vectorize(
                #[inline(always)]
                || kept.keep_avoiding(simd, probes, node.shared, false),
            );
            if kept.len() > 0 {
                kernel(block, kept);
            }
        }
        Content::Children(children) => {
            work.check()?;
            // The root shares nothing, so it has nothing to filter.
            let mut probes = probes;
            if node.shared != 0 {
                simd.vectorize(
                    #[inline(always)]
                    || kept.keep_avoiding(simd, probes, node.shared, true),
                );
                probes = kept;
            }
            for child in children.iter().take_while(|_| probes.len() > 0) {
                walk(simd, child, probes, deeper, work, kernel)?;
            }
        }
    }
    Ok(())
}
