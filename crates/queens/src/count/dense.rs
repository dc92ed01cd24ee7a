//! The kernel for a colour in which many pairs survive. It adds up survivors without looking at
//! any.
//!
//! A lane holds four members of one group, or eight. While the probes of one column set go by, four
//! vectors act as a 4-bit counter for every lane, fed by carry-save adders (Harley and Seal's way
//! to count bits).

use fearless_simd::prelude::*;

use super::block::{Bits, Block, Lookup, for_each_lane, lanes};
use super::byte_tally::{ByteTally, LANES_AT_ONCE};
use super::probes::Probes;
use crate::bits::vectorized;
use super::squares::{ByteSquare, transpose, transpose_fours};

/// The members in a lane.
pub const USUAL: usize = 4;
pub const DEEP: usize = 2 * USUAL;

/// With narrower vectors their gain is unmeasured, and their code would lengthen the page's load.
pub const fn has_deep_lanes<S: Simd>() -> bool {
    lanes::<S>() >= 256
}

#[inline(always)]
pub fn join<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    block: &Block<S, DEPTH>,
    lookup: Lookup<S, DEPTH, PAIRS>,
    probes: &Probes,
    tally: &mut ByteTally<S>,
) {
    let width = ByteTally::<S>::WIDTH;
    let strips = probes.sets().div_ceil(width);
    let groups = &block.groups.as_chunks().0[..width];
    let mut sets = probes.by_set();
    let mut wrapped_sets = 0;
    // A nibble for each lane and each set of a strip. A row holds one set, until the squares are
    // transposed. Then it holds eight lanes.
    let mut squares: [ByteSquare<S>; 4] = [[S::u8s::splat(simd, 0); _]; 4];
    for strip in 0..strips {
        for (row, groups) in groups.iter().enumerate() {
            let mut nibbles = [Bits::<S>::splat(simd, 0); 4];
            if let Some(codes) = sets.next() {
                let set = strip * width + row;
                let is_promising = WRAPS_ONE_IN * wrapped_sets <= set;
                let hasty = if is_promising { count_in_haste(simd, lookup, codes.clone()) } else { None };
                let digits = match hasty {
                    Some(digits) => digits,
                    None => {
                        let (digits, has_wrapped) = count_with_care(simd, lookup, codes, #[inline(always)] |lane| tally.add_sixteen(block.groups[lane], set));
                        wrapped_sets += usize::from(has_wrapped);
                        digits
                    }
                };
                // Nibble `i` of vector `j` is then the count of lane `4i + j`.
                nibbles = transpose_fours::<S>(digits);
            }
            for (square, nibbles) in squares.iter_mut().zip(nibbles) {
                square[row] = nibbles.bitcast();
            }
        }
        {
            squares.iter_mut().for_each(|square| transpose(simd, square));
 deliver(simd, groups, strip, &squares, tally);
        }
    }
}

#[inline(never)]
fn deliver<S: Simd>(simd: S, groups: &[[u16; 8]], strip: usize, squares: &[ByteSquare<S>; 4], tally: &mut ByteTally<S>) { vectorized!(simd, for (row, groups) in groups[..S::u8s::LEN].iter().enumerate() { tally.add_lanes(groups, strip, counts_of_lanes::<S>(squares, row)) }) }
const WRAPS_ONE_IN: usize = 8;

/// For each lane, how many pairs survive with some probes. None if any passes 15.
#[inline(always)]
fn count_in_haste<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    lookup: Lookup<S, DEPTH, PAIRS>,
    mut codes: impl Iterator<Item = (u32, u32)>,
) -> Option<[Bits<S>; 4]> {
    let zero = Bits::<S>::splat(simd, 0);
    let mut counter = [zero; 4];
    let mut wrapped = zero;
    let Some((head, tail)) = codes.next() else { return Some(counter) };
    // Each probe is loaded a step before it is added, so that the adders do not wait for it.
    let mut survivors = lookup.survivors(head, tail);
    for (head, tail) in codes {
        wrapped |= count::<S, DEPTH>(&mut counter, survivors);
        survivors = lookup.survivors(head, tail);
    }
    wrapped |= count::<S, DEPTH>(&mut counter, survivors);
    (!wrapped.simd_ne(0).any_true()).then_some(counter)
}

/// The same less any sixteens, and whether there were some. It calls `carry` with the lane of each.
#[inline(never)]
fn count_with_care<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    lookup: Lookup<S, DEPTH, PAIRS>,
    codes: impl Iterator<Item = (u32, u32)>,
    mut carry: impl FnMut(usize),
) -> ([Bits<S>; 4], bool) {
    vectorized!(simd, {
    let mut counter = [Bits::<S>::splat(simd, 0); 4];
    let mut has_wrapped = false;
    for (head, tail) in codes {
        let sixteens = count::<S, DEPTH>(&mut counter, lookup.survivors(head, tail));
        if sixteens.simd_ne(0).any_true() {
            for_each_lane::<S>(sixteens, &mut carry);
            has_wrapped = true;
        }
    }
    (counter, has_wrapped)})
}

/// Adds some bits to each lane's counter, and returns the lanes that passed 15.
#[inline(always)]
fn count<S: Simd, const DEPTH: usize>(
    [ones, twos, fours, eights]: &mut [Bits<S>; 4],
    bits: [Bits<S>; DEPTH],
) -> Bits<S> {
    let carry = match *bits.as_chunks::<USUAL>().0 {
        [only] => half_add::<S>(fours, add_four::<S>(ones, twos, only)),
        [first, second] => {
            let carries = (add_four::<S>(ones, twos, first), add_four::<S>(ones, twos, second));
            full_add::<S>(fours, carries.0, carries.1)
        }
        _ => unreachable!("a lane is usual or deep"),
    };
    half_add::<S>(eights, carry)
}

/// Adds four bits to two digits, and returns the carry.
#[inline(always)]
fn add_four<S: Simd>(
    ones: &mut Bits<S>,
    twos: &mut Bits<S>,
    [a, b, c, d]: [Bits<S>; 4],
) -> Bits<S> {
    let carries = (full_add::<S>(ones, a, b), full_add::<S>(ones, c, d));
    full_add::<S>(twos, carries.0, carries.1)
}

/// Adds two bits to a digit, and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(digit: &mut Bits<S>, a: Bits<S>, b: Bits<S>) -> Bits<S> {
    let before = *digit;
    let differ = a ^ b;
    *digit = before ^ differ;
    // The carry is `before` where the two differ, and otherwise `a`. AVX-512 chooses in one step.
    a ^ (differ & (a ^ before))
}

#[inline(always)]
fn half_add<S: Simd>(digit: &mut Bits<S>, a: Bits<S>) -> Bits<S> {
    let carry = *digit & a;
    *digit ^= a;
    carry
}

/// For each of the lanes in a transposed row, its counts with the strip's sets.
#[inline(always)]
fn counts_of_lanes<S: Simd>(squares: &[ByteSquare<S>; 4], row: usize) -> [S::u8s; LANES_AT_ONCE] {
    let [a, b, c, d] = [squares[0][row], squares[1][row], squares[2][row], squares[3][row]];
    [a & 0xf, b & 0xf, c & 0xf, d & 0xf, a >> 4, b >> 4, c >> 4, d >> 4]
}
