//! Sorts a pool into blocks whose members share diagonals.
//!
//! A probe that uses a diagonal shared by a whole block clashes with every member, so it skips the
//! block. Blocks are chosen greedily: add the most telling diagonal to a rule while enough members
//! still obey it, take those out, and start again on the rest. Any blocks give the same count;
//! better ones only skip more.

use fearless_simd::prelude::*;

use super::crowd::{Crowd, FILLER, Member, Selection, shared_diagonals};
use super::dense::has_deep_lanes;
use super::lists::Placements;
use super::tree::{Content, Node};
use super::tuning::{FAN_OUT, TRIES};
use crate::bits::{ones, vectorized};
use crate::{Result, Work};

/// How blocks are cut.
pub struct Cut {
    pub block_len: usize,
    /// How many members of one group must stay together, as a lane.
    pub together: usize,
    /// A block has twice as many in each lane, if its rule is then still worth this much.
    pub worth_of_deep: Option<f32>,
    /// For each central diagonal, −ln of the share of probes that avoid it.
    pub worth: [f32; 32],
}

impl Cut {
    /// Adds a list's placements to a pool, each column set as a group of whole lanes, numbered from
    /// `first_group`.
    pub fn enlist(&self, pool: &mut Vec<Member>, list: &Placements, first_group: usize) {
        for set in 0..list.starts.len() - 1 {
            let member = |diagonals| Member { diagonals, group: (first_group + set) as u16 };
            pool.extend(list.group(set).iter().copied().map(member));
            pool.resize(pool.len().next_multiple_of(self.together), member(FILLER));
        }
    }

    /// Cuts a pool into blocks, which `pack` makes from their members, lane after lane.
    pub fn tree<S: Simd, Block>(
        &self,
        simd: S,
        members: Vec<Member>,
        work: &Work,
        pack: impl Fn(&[Member]) -> Block,
    ) -> Result<Node<Block>> {
        let mut leaves = Vec::new();
        let mut add_leaf = |members: &[Member]| {
            let content = Content::Block(pack(members));
            leaves.push(Node { shared: shared_diagonals(members), content });
        };
        self.blocks(simd, members, &mut add_leaf, work)?;
        Ok(Node::over(leaves, &self.worth))
    }

    fn blocks<S: Simd>(
        &self,
        simd: S,
        members: Vec<Member>,
        pack: &mut dyn FnMut(&[Member]),
        work: &Work,
    ) -> Result<()> {
        let blocks = members.len().div_ceil(self.block_len);
        if blocks <= 1 {
            pack(&members);
            return Ok(());
        }
        // Each choice looks through the whole pool, so a large one is first cut into parts.
        let parts = if blocks <= FAN_OUT { blocks } else { blocks.div_ceil(FAN_OUT).min(FAN_OUT) };
        let part_len = self.block_len * blocks.div_ceil(parts);
        let shared = shared_diagonals(&members);
        let mut crowd = Crowd::new(members, self.together);
        if let Some(least_worth) =
            self.worth_of_deep.filter(|_| has_deep_lanes::<S>() && parts == blocks)
        {
            vectorized!(simd, self.deep_blocks(&mut crowd, shared, least_worth, pack));
        }
        while crowd.waiting() > 0 {
            work.check()?;
            let part = vectorized!(simd, {
                let wanted = part_len.min(crowd.waiting());
                let (_, chosen) = self.alike(&crowd, shared, wanted);
                crowd.take(&chosen, wanted)
            });
            self.blocks(simd, part, pack, work)?;
        }
        Ok(())
    }

    /// The first rules are the longest. Few probes get past them, so most of such a block's time
    /// would go on its tally. Half as many lanes for the same members halve that.
    #[inline(always)]
    fn deep_blocks(
        &self,
        crowd: &mut Crowd,
        shared: u32,
        least_worth: f32,
        pack: &mut dyn FnMut(&[Member]),
    ) {
        let wanted = 2 * self.block_len;
        crowd.depth = 2 * self.together;
        while crowd.fills_lanes(&crowd.everyone(), wanted) {
            let (rule, chosen) = self.alike(crowd, shared, wanted);
            let worth: f32 = ones(rule.into()).map(|diagonal| self.worth[diagonal]).sum();
            if worth < least_worth {
                break;
            }
            pack(&crowd.take(&chosen, wanted));
        }
        crowd.depth = self.together;
    }

    /// A rule that is as telling as can be found, and at least `wanted` members in whole lanes who
    /// obey it.
    #[inline(always)]
    fn alike(&self, crowd: &Crowd, mut rule: u32, wanted: usize) -> (u32, Selection) {
        let mut obeying = crowd.everyone();
        'longer: loop {
            for diagonal in self.promising(crowd, &obeying, rule, wanted).into_iter().take(TRIES) {
                let fewer = crowd.users_among(&obeying, diagonal);
                if crowd.fills_lanes(&fewer, wanted) {
                    obeying = fewer;
                    rule |= 1 << diagonal;
                    continue 'longer;
                }
            }
            return (rule, obeying);
        }
    }

    /// The diagonals that seem to leave enough members, the one that skips most for the members
    /// lost first.
    #[inline(always)]
    fn promising(
        &self,
        crowd: &Crowd,
        obeying: &Selection,
        rule: u32,
        wanted: usize,
    ) -> Vec<usize> {
        let shares = crowd.shares(obeying);
        let enough =
            |&diagonal: &usize| shares[diagonal] * obeying.len as f32 >= 0.95 * wanted as f32;
        // A diagonal that all of them use loses nobody, and must not divide by zero.
        let loss = |diagonal: usize| 0.01 - shares[diagonal].ln();
        let merit = |diagonal: usize| self.worth[diagonal] / loss(diagonal);
        let mut ranked: Vec<_> =
            ones((!rule).into()).filter(enough).map(|it| (merit(it), it)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, diagonal)| diagonal).collect()
    }
}
