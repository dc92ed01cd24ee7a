//! The kernel for a colour in which many pairs survive. It adds up survivors without looking at
//! any.
//!
//! A lane holds two, four or eight members of one group. While the probes of one column set go by,
//! four vectors act as a 4-bit counter for every lane, fed by carry-save adders (Harley and Seal's
//! way to count bits).

use fearless_simd::prelude::*;

use super::block::{Bits, Block, Lookup, for_each_lane};
use super::byte_tally::ByteTally;
use super::delivery::{Delivery, Digits};
use super::kernel::BlockKernel;
use super::probes::{Codes, Probes};
use super::tuning::SETS_PER_WRAP;
use crate::bits::vectorized;

pub struct Dense<'a, S: Simd> {
    pub simd: S,
    pub delivery: Delivery<'a, S>,
}

impl<S: Simd> BlockKernel<S> for Dense<'_, S> {
    #[inline(always)]
    fn meet<const DEPTH: usize, const PAIRS: usize>(
        &mut self,
        block: &Block<S, DEPTH>,
        lookup: Lookup<S, DEPTH, PAIRS>,
        probes: &Probes,
    ) {
        let Self { simd, ref mut delivery } = *self;
        let groups = &block.groups;
        let mut wrapped_sets = 0;
        for (set, codes) in probes.by_set().enumerate() {
            let wraps_are_rare = SETS_PER_WRAP * wrapped_sets <= set;
            if wraps_are_rare && let Some(digits) = count_in_haste(simd, lookup, codes.clone()) {
                delivery.take(set, digits, groups);
            } else {
                let tally = &mut delivery.tally;
                let (digits, has_wrapped) =
                    count_with_care(simd, lookup, codes, set, groups, tally);
                wrapped_sets += usize::from(has_wrapped);
                delivery.take(set, digits, groups);
            }
        }
        delivery.end_block(probes.sets(), groups);
    }
}

/// For each lane, how many pairs survive with the probes of one set. None if any count passes 15.
#[inline(always)]
fn count_in_haste<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    lookup: Lookup<S, DEPTH, PAIRS>,
    codes: impl Codes,
) -> Option<Digits<S>> {
    let mut wrapped = Bits::<S>::splat(simd, 0);
    let mut counter = [Bits::<S>::splat(simd, 0); 4];
    for (head, tail) in codes {
        wrapped |= count::<S, DEPTH>(&mut counter, lookup.survivors(head, tail));
    }
    if wrapped.simd_ne(0).any_true() { None } else { Some(counter) }
}

/// The same less any sixteens, which go straight to the tally, and whether there were some.
/// Inlined, it would take registers from the usual path.
#[inline(never)]
fn count_with_care<S: Simd, const DEPTH: usize, const PAIRS: usize>(
    simd: S,
    lookup: Lookup<S, DEPTH, PAIRS>,
    codes: impl Codes,
    set: usize,
    groups: &[u16],
    tally: &mut ByteTally<S>,
) -> (Digits<S>, bool) {
    vectorized!(simd, {
        let mut counter = [Bits::<S>::splat(simd, 0); 4];
        let mut has_wrapped = false;
        for (head, tail) in codes {
            let sixteens = count::<S, DEPTH>(&mut counter, lookup.survivors(head, tail));
            if sixteens.simd_ne(0).any_true() {
                for_each_lane::<S>(sixteens, |lane| tally.add_sixteen(groups[lane], set));
                has_wrapped = true;
            }
        }
        (counter, has_wrapped)
    })
}

/// Adds some bits to each lane's counter, and returns the lanes that passed 15.
#[inline(always)]
fn count<S: Simd, const DEPTH: usize>(
    [ones, twos, fours, eights]: &mut Digits<S>,
    bits: [Bits<S>; DEPTH],
) -> Bits<S> {
    let carry = match *bits.as_slice() {
        [a, b] => half_add::<S>(fours, half_add::<S>(twos, full_add::<S>(ones, a, b))),
        [a, b, c, d] => half_add::<S>(fours, add_four::<S>(ones, twos, [a, b, c, d])),
        [a, b, c, d, e, f, g, h] => {
            let first = add_four::<S>(ones, twos, [a, b, c, d]);
            let second = add_four::<S>(ones, twos, [e, f, g, h]);
            full_add::<S>(fours, first, second)
        }
        _ => unreachable!("a lane is shallow, usual or deep"),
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
