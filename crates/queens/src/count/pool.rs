//! Makes a pool: lists its members, clusters them into blocks, and bit-slices those.

use fearless_simd::prelude::*;

use super::block::{Block, DEEP, SHALLOW, USUAL, has_depth, lanes};
use super::cluster::{BlockKind, Cut};
use super::cost::{Density, Sizes};
use super::crowd::Member;
use super::field::{Field, Quarter};
use super::halves::Half;
use super::lists::Lister;
use super::parity::{Colour, Parity};
use super::sets::Set;
use super::tree::Node;
use super::tuning::{PROBES_FOR_DEEP, PROBES_FOR_SPARSE, PROBES_FOR_USUAL};
use crate::bits::ones;
use crate::{Result, Work};

pub struct Pool<S: Simd> {
    /// Which kernel its blocks are for.
    pub density: Density,
    pub tree: Node<AnyBlock<S>>,
}

pub enum AnyBlock<S: Simd> {
    Shallow(Block<S, SHALLOW>),
    Usual(Block<S, USUAL>),
    Deep(Block<S, DEEP>),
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
    pub sizes: Sizes,
    /// How many column sets the probes have.
    pub probe_sets: usize,
}

impl<S: Simd> Pool<S> {
    pub fn new(
        simd: S,
        lister: &mut Lister,
        field: &Field,
        spec: &PoolSpec,
        work: &Work,
    ) -> Result<Self> {
        let groups = spec.lists.len() * spec.height;
        assert!(groups <= 1 << 16, "a group's number has 16 bits");
        let density = spec.sizes.density(groups, spec.probe_sets);
        let cut = spec.cut::<S>(field, density);
        let mut members = Vec::new();
        for (place, (quarter, sets)) in spec.lists.iter().enumerate() {
            work.check()?;
            lister.list(simd, quarter, sets);
            if let Some(half) = spec.half {
                lister.retain(quarter, sets, |set, code| half.has_member(set, code));
            }
            cut.enlist(&mut members, lister.last(), place * spec.height);
        }
        let n = field.n();
        let pack = |members: &[Member], kind: BlockKind| match kind.depth {
            SHALLOW => AnyBlock::Shallow(Block::new(simd, n, members, kind.together)),
            DEEP => AnyBlock::Deep(Block::new(simd, n, members, kind.together)),
            _ => AnyBlock::Usual(Block::new(simd, n, members, kind.together)),
        };
        Ok(Self { density, tree: cut.tree(simd, members, pack, work)? })
    }
}

impl PoolSpec {
    fn cut<S: Simd>(&self, field: &Field, density: Density) -> Cut {
        let kind = |depth| self.kind(density, depth, depth * lanes::<S>());
        // Deeper blocks are fewer, but their members have less in common. So they suit the first
        // rules, which few probes get past. Shallow ones suit the members who are left over.
        let depths = [DEEP, USUAL, SHALLOW].into_iter().filter(|&depth| has_depth::<S>(depth));
        let worth = diagonal_worth(field, self.colour, self.sizes.probe_queens);
        Cut { kinds: depths.map(kind).collect(), usual: kind(USUAL), worth }
    }

    fn kind(&self, density: Density, depth: usize, len: usize) -> BlockKind {
        let most_per_set = match density {
            Density::Dense if depth == DEEP => PROBES_FOR_DEEP,
            Density::Dense => PROBES_FOR_USUAL,
            Density::Sparse => {
                PROBES_FOR_SPARSE * (1024.0 / len as f64).powi(2) / self.probe_sets as f64
            }
        };
        // The dense kernel adds a lane's members up, so they must be of one group.
        let together = if density == Density::Dense { depth } else { 1 };
        let least_worth = (self.sizes.probes / most_per_set).ln() as f32;
        BlockKind { depth, len, together, least_worth }
    }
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
