//! Joins the two quarters of one colour: walks the tree of blocks, thinning the probes on the way
//! down.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::block::{Block, Tables, lanes};
use super::cluster::Cut;
use super::crowd::Member;
use super::field::{Field, Quarter};
use super::lists::{Lister, Placements};
use super::parity::{Colour, Parity};
use super::probes::Probes;
use super::sets::Set;
use super::tally::Tally;
use super::tree::{Content, MAX_DEPTH, Node};
use super::tuning::PROBES_IN_PASS;
use super::{dense, sparse};
use crate::bits::{ones, vectorized};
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

/// Who is to be in a pool.
pub struct PoolSpec {
    pub colour: Colour,
    /// Each set of even rows, with its column sets.
    pub lists: Vec<(Quarter, Vec<Set>)>,
    /// The rows of the tally that each list takes.
    pub height: usize,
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
    lister: Lister,
    probes: Probes,
    dense: Tables<S, { dense::DEPTH }>,
    sparse: Tables<S, { sparse::DEPTH }>,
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
            dense: Tables::new(),
            sparse: Tables::new(),
            survivors: sparse::Survivors::new(simd),
            levels: (0..MAX_DEPTH).map(|_| Probes::default()).collect(),
        }
    }

    pub fn list(&mut self, quarter: &Quarter, column_sets: &[Set]) -> &Placements {
        self.lister.list(self.simd, quarter, column_sets)
    }

    /// Lists members, and clusters them to skip as many probes of so many queens as it can.
    pub fn pool(
        &mut self,
        field: &Field,
        spec: &PoolSpec,
        density: Density,
        probe_queens: usize,
        work: &Work,
    ) -> Result<Sliced<S>> {
        assert!(spec.lists.len() * spec.height <= 1 << 16, "a group's number has 16 bits");
        // The dense kernel adds a lane's members up, so they must be of one group.
        let (depth, together) = match density {
            Density::Dense => (dense::DEPTH, dense::DEPTH),
            Density::Sparse => (sparse::DEPTH, 1),
        };
        let worth = diagonal_worth(field, spec.colour, probe_queens);
        let cut = Cut { block_len: lanes::<S>() * depth, together, worth };
        let mut members = Vec::new();
        for (place, (quarter, sets)) in spec.lists.iter().enumerate() {
            work.check()?;
            cut.enlist(&mut members, self.list(quarter, sets), place * spec.height);
        }
        match density {
            Density::Dense => tree(self.simd, field.n(), &cut, members, work).map(Sliced::Dense),
            Density::Sparse => tree(self.simd, field.n(), &cut, members, work).map(Sliced::Sparse),
        }
    }

    /// Adds to `tally` every pair, of a member and a probe, that shares no diagonal. The probes are
    /// some sets of the last [`Joiner::list`], which was of `quarter`.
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
        let width = Tally::<S>::WIDTH;
        let starts = &self.lister.last().starts;
        let all_probes = starts[probe_sets.end] - starts[probe_sets.start];
        let passes = all_probes.div_ceil(PROBES_IN_PASS).max(1);
        // Each pass fills whole strips of the tally.
        let step = probe_sets.len().div_ceil(passes).next_multiple_of(width).max(width);
        for first in probe_sets.clone().step_by(step) {
            let sets = first..probe_sets.end.min(first + step);
            vectorized!(simd, self.probes.fill(self.lister.last(), sets, quarter.rows.len()));
            self.pass(members, quarter, &mut tally.starting_at(first - probe_sets.start), work)?;
        }
        Ok(())
    }

    /// Takes the probes in hand past every block.
    fn pass(
        &mut self,
        members: &Sliced<S>,
        quarter: &Quarter,
        tally: &mut Tally<S>,
        work: &Work,
    ) -> Result<()> {
        let Self { simd, probes, dense, sparse, survivors, levels, .. } = self;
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
            Sliced::Dense(root) => walk(simd, root, probes, levels, work, &mut |block, probes| {
                vectorized!(simd, dense.fill(block, quarter));
                with_lookup!(dense, |lookup| dense::join(simd, block, lookup, probes, tally))
            }),
            Sliced::Sparse(root) => walk(simd, root, probes, levels, work, &mut |block, probes| {
                vectorized!(simd, sparse.fill(block, quarter));
                with_lookup!(sparse, |lookup| sparse::join(block, lookup, probes, survivors, tally))
            }),
        }
    }
}

fn tree<S: Simd, const DEPTH: usize>(
    simd: S,
    n: usize,
    cut: &Cut,
    members: Vec<Member>,
    work: &Work,
) -> Result<Node<Block<S, DEPTH>>> {
    let mut leaves = Vec::new();
    let mut pack = |members: &[Member]| {
        let block = Block::new(simd, n, members, cut.together);
        leaves.push(Node { shared: block.shared, content: Content::Block(block) });
    };
    cut.blocks(simd, members, &mut pack, work)?;
    Ok(Node::over(leaves, &cut.worth))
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
