//! Holds each vector routine against plain loops, at every width that this CPU has, and on sizes
//! that only a large board would reach.

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, Level};

use super::block::{Block, DEEP, SHALLOW, USUAL, has_depth, lanes};
use super::cost::Density;
use super::crowd::Member;
use super::field::Field;
use super::join::Joiner;
use super::parity::Colour;
use super::parity::Parity::{Even, Odd};
use super::pool::{AnyBlock, Pool};
use super::products::ProductSum;
use super::sets::Set;
use super::squares::{ByteSquare, CellSquare, transpose};
use super::tally::{SATURATED, Tally};
use super::tree::{Content, Node};
use crate::Work;

macro_rules! at_every_width {
    ($test:ident) => {
        $test(Fallback::new());
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map($test);
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx512().map($test);
        #[cfg(target_arch = "aarch64")]
        Level::new().as_neon().map($test);
    };
}

#[test]
fn a_transposed_square_has_its_rows_as_columns() {
    fn test<S: Simd>(simd: S) {
        let entry = |row: usize, column: usize| 67 * row + 3 * column + row * column;
        let mut bytes: ByteSquare<S> =
            std::array::from_fn(|row| S::u8s::from_fn(simd, |column| entry(row, column) as u8));
        let mut cells: CellSquare<S> =
            std::array::from_fn(|row| S::u16s::from_fn(simd, |column| entry(row, column) as u16));
        transpose(simd, &mut bytes);
        transpose(simd, &mut cells);
        for (row, bytes) in bytes[..S::u8s::LEN].iter().enumerate() {
            assert!((0..S::u8s::LEN).all(|column| bytes[column] == entry(column, row) as u8));
        }
        for (row, cells) in cells[..S::u16s::LEN].iter().enumerate() {
            assert!((0..S::u16s::LEN).all(|column| cells[column] == entry(column, row) as u16));
        }
    }
    at_every_width!(test);
}

#[test]
fn the_most_products_of_the_largest_cells_do_not_wrap() {
    fn test<S: Simd>(simd: S) {
        for largest in [1, 0x7fff, 0x8000, 0xffff] {
            let one = S::u16s::splat(simd, largest);
            let other = S::u16s::from_fn(simd, |lane| largest - lane as u16 % 2);
            let mut sum = ProductSum::new(simd, largest);
            (0..1 << 15).for_each(|_| sum.add(one, other));
            let others: u128 = other.as_slice().iter().copied().map(u128::from).sum();
            assert_eq!(sum.total(), (u128::from(largest) * others) << 15, "{largest}");
        }
    }
    at_every_width!(test);
}

/// With one queen among the members, nearly every pair survives, and the dense kernel's counters
/// wrap. With five, few do.
#[test]
fn both_kernels_count_the_pairs_of_a_block_of_any_depth() {
    fn test<S: Simd>(simd: S) {
        for depth in [SHALLOW, USUAL, DEEP].into_iter().filter(|&it| has_depth::<S>(it)) {
            for density in [Density::Dense, Density::Sparse] {
                for member_rows in [0b100, 0b1_0101_0101, 0b1_1111_1000] {
                    join_one_block(simd, depth, density, member_rows);
                }
            }
        }
    }
    at_every_width!(test);
}

fn join_one_block<S: Simd>(simd: S, depth: usize, density: Density, member_rows: Set) {
    const N: usize = 18;
    const GROUPS: usize = 77;
    let field = Field::empty(N);
    let sets_of = |rows: Set| {
        Vec::from_iter((0..1 << (N / 2)).filter(|set: &Set| set.count_ones() == rows.count_ones()))
    };
    let mut joiner = Joiner::new(simd);
    let quarter = field.quarter(Colour::Even, Even, member_rows);
    let list = joiner.lister.list(simd, &quarter, &sets_of(member_rows));
    let placements = &list.diagonals[..list.starts[list.starts.len() - 1]];
    // The block is not quite full.
    let members = Vec::from_iter((0..depth * (lanes::<S>() - 11)).map(|index| Member {
        diagonals: placements[7 * index % placements.len()],
        group: (index / depth % GROUPS) as u16,
    }));
    let together = if density == Density::Dense { depth } else { 1 };
    let block = match depth {
        SHALLOW => AnyBlock::Shallow(Block::new(simd, N, &members, together)),
        DEEP => AnyBlock::Deep(Block::new(simd, N, &members, together)),
        _ => AnyBlock::Usual(Block::new(simd, N, &members, together)),
    };
    let pool = Pool { density, tree: Node { shared: 0, content: Content::Block(block) } };

    let probe_rows = 0b1_1010_0101;
    let probe_sets = sets_of(probe_rows);
    let quarter = field.quarter(Colour::Even, Odd, probe_rows);
    joiner.lister.list(simd, &quarter, &probe_sets);
    let width = S::u16s::LEN;
    // What a tally held before must not matter.
    let mut vectors = vec![S::u16s::splat(simd, 3); GROUPS * probe_sets.len().div_ceil(width)];
    let tally = Tally::new(&mut vectors, GROUPS);
    joiner.join(&pool, &quarter, 0..probe_sets.len(), tally, &Work::new()).unwrap();

    for set in 0..probe_sets.len() {
        let probes = joiner.lister.last().group(set);
        let mut expected = [0; GROUPS];
        for &Member { diagonals, group } in &members {
            expected[usize::from(group)] += probes.iter().filter(|&it| it & diagonals == 0).count();
        }
        for (group, pairs) in expected.into_iter().enumerate() {
            let cell = usize::from(vectors[set / width * GROUPS + group][set % width]);
            assert_eq!(cell, pairs.min(SATURATED.into()), "{depth} {density:?} {member_rows:b}");
        }
    }
}
