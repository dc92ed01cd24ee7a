//! The kernel for a colour in which many pairs survive. It adds up survivors without looking at
//! any.
//!
//! A lane holds four members of one group. While the probes of one column set go by, four vectors
//! act as a 4-bit counter for every lane, fed by carry-save adders (Harley and Seal's way to count
//! bits).

use fearless_simd::prelude::*;

use super::block::{Bits, Block, Lookup, for_each_lane};
use super::probes::Probes;
use super::tally::{MAX_WIDTH, Tally, transpose};

pub const DEPTH: usize = 4;

#[inline(always)]
pub fn join<S: Simd, const PAIRS: usize>(
    simd: S,
    block: &Block<S, DEPTH>,
    lookup: Lookup<S, DEPTH, PAIRS>,
    probes: &Probes,
    tally: &mut Tally<S>,
) {
    let width = Tally::<S>::WIDTH;
    let zero = Bits::<S>::splat(simd, 0);
    let mut counts = [[S::u16s::splat(simd, 0); MAX_WIDTH]; 4];
    for strip in 0..probes.sets().div_ceil(width) {
        for column in 0..width {
            let set = strip * width + column;
            let group = probes
                .starts
                .get(set..set + 2)
                .map_or(0..0, |ends| ends[0] as usize..ends[1] as usize);
            let (heads, tails) = (&probes.head[group.clone()], &probes.tail[group]);
            let (mut counter, mut wrapped) = ([zero; 4], zero);
            for (&head, &tail) in heads.iter().zip(tails) {
                wrapped |= count::<S>(&mut counter, lookup.survivors(head, tail));
            }
            for (counts, nibbles) in counts.iter_mut().zip(to_nibbles::<S>(counter)) {
                counts[column] = nibbles.bitcast();
            }
            if wrapped.simd_ne(0).any_true() {
                // Rare: go through the group again, and credit each wrap as it happens.
                let mut counter = [zero; 4];
                for (&head, &tail) in heads.iter().zip(tails) {
                    let sixteens = count::<S>(&mut counter, lookup.survivors(head, tail));
                    for_each_lane::<S>(sixteens, |lane| tally.add(block.groups[lane], set, 16));
                }
            }
        }
        deliver::<S>(&counts, &block.groups, tally.strip_adder(strip));
    }
}

/// Adds four bits to each lane's counter, and returns the lanes that passed 15.
#[inline(always)]
fn count<S: Simd>(
    [ones, twos, fours, eights]: &mut [Bits<S>; 4],
    [a, b, c, d]: [Bits<S>; DEPTH],
) -> Bits<S> {
    let carries = (full_add::<S>(ones, a, b), full_add::<S>(ones, c, d));
    let carry = full_add::<S>(twos, carries.0, carries.1);
    half_add::<S>(eights, half_add::<S>(fours, carry))
}

#[inline(always)]
fn full_add<S: Simd>(digit: &mut Bits<S>, a: Bits<S>, b: Bits<S>) -> Bits<S> {
    a & b | half_add::<S>(digit, a ^ b)
}

#[inline(always)]
fn half_add<S: Simd>(digit: &mut Bits<S>, a: Bits<S>) -> Bits<S> {
    let carry = *digit & a;
    *digit ^= a;
    carry
}

/// From a vector per binary digit to a nibble per lane: nibble `i` of vector `j` is the count of
/// lane `4i + j`.
#[inline(always)]
fn to_nibbles<S: Simd>(mut digits: [Bits<S>; 4]) -> [Bits<S>; 4] {
    const ALTERNATE_BITS: u64 = 0x5555_5555_5555_5555;
    const ALTERNATE_PAIRS: u64 = 0x3333_3333_3333_3333;
    for (low, high, mask) in [
        (0, 1, ALTERNATE_BITS),
        (2, 3, ALTERNATE_BITS),
        (0, 2, ALTERNATE_PAIRS),
        (1, 3, ALTERNATE_PAIRS),
    ] {
        let shift = (high - low) as u32;
        let swapped = (digits[low] >> shift ^ digits[high]) & mask;
        digits[low] ^= swapped << shift;
        digits[high] ^= swapped;
    }
    digits
}

/// Turns a vector of lanes per probe set into a vector of probe sets per lane, and adds each to its
/// lane's row.
#[inline(always)]
fn deliver<S: Simd>(
    counts: &[[S::u16s; MAX_WIDTH]; 4],
    groups: &[u16],
    mut add: impl FnMut(u16, S::u16s),
) {
    for (first_lane, &counts) in counts.iter().enumerate() {
        let by_lane = transpose::<S>(counts);
        // A 16-bit element came from 16 lanes, and now holds the counts of every fourth one.
        for (&nibbles, groups) in by_lane[..S::u16s::LEN].iter().zip(groups.as_chunks::<16>().0) {
            for nibble in 0..4 {
                add(groups[4 * nibble + first_lane], nibbles >> (4 * nibble as u32) & 0xf);
            }
        }
    }
}
