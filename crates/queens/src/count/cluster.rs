//! Sorts a pool into blocks whose members share diagonals.
//!
//! A probe that uses a diagonal shared by a whole block clashes with every member, so it skips the
//! block. Blocks are chosen greedily: add the most telling diagonal to a rule while enough members
//! still obey it, take those out, and start again on the rest. Any blocks give the same count;
//! better ones only skip more.

use fearless_simd::prelude::*;

use super::crowd::{Crowd, FILLER, Member, Selection, shared_diagonals};
use super::lists::Placements;
use super::tree::{Content, Node};
use super::tuning::{FAN_OUT, TRIES};
use crate::bits::{ones, vectorized};
use crate::{Result, Work};

#[derive(Clone, Copy)]
pub struct BlockKind {
    /// The members in a lane, and in the whole block.
    pub depth: usize,
    pub len: usize,
    /// How many members of one group must stay together, as a lane.
    pub together: usize,
    /// Such blocks are made while their rules are worth this much.
    pub least_worth: f32,
}

/// How blocks are cut.
pub struct Cut {
    /// In the order in which they are made. The last takes whoever is left.
    pub kinds: Vec<BlockKind>,
    /// Groups and parts are of whole lanes of this kind.
    pub usual: BlockKind,
    /// For each central diagonal, −ln of the share of probes that avoid it.
    pub worth: [f32; 32],
}

/// Takes the members of a block, lane after lane.
type Packer<'a> = dyn FnMut(&[Member], BlockKind) + 'a;

/// Some diagonals, and those of a crowd who use them all.
struct Rule {
    diagonals: u32,
    obeying: Selection,
}

impl Cut {
    /// Adds a list's placements to a pool, each column set as a group of whole lanes, numbered from
    /// `first_group`.
    pub fn enlist(&self, pool: &mut Vec<Member>, list: &Placements, first_group: usize) {
        for set in 0..list.starts.len() - 1 {
            let member = |diagonals| Member { diagonals, group: (first_group + set) as u16 };
            pool.extend(list.group(set).iter().copied().map(member));
            pool.resize(pool.len().next_multiple_of(self.usual.together), member(FILLER));
        }
    }

    /// Cuts a pool into blocks, which `pack` makes as a [`Packer`] would.
    pub fn tree<S: Simd, Block>(
        &self,
        simd: S,
        members: Vec<Member>,
        pack: impl Fn(&[Member], BlockKind) -> Block,
        work: &Work,
    ) -> Result<Node<Block>> {
        let mut leaves = Vec::new();
        let mut add_leaf = |members: &[Member], kind| {
            let content = Content::Block(pack(members, kind));
            leaves.push(Node { shared: shared_diagonals(members), content });
        };
        self.parts(simd, members, &mut add_leaf, work)?;
        Ok(Node::over(leaves, &self.worth))
    }

    /// Each choice looks through the whole crowd, so a large one is first cut into parts.
    fn parts<S: Simd>(
        &self,
        simd: S,
        members: Vec<Member>,
        pack: &mut Packer,
        work: &Work,
    ) -> Result<()> {
        let blocks = members.len().div_ceil(self.usual.len);
        let mut crowd = Crowd::new(members, self.usual.together);
        if blocks <= FAN_OUT {
            return vectorized!(simd, self.blocks(&mut crowd, pack, work));
        }
        let parts = blocks.div_ceil(FAN_OUT).min(FAN_OUT);
        let part_len = self.usual.len * blocks.div_ceil(parts);
        while crowd.waiting() > 0 {
            let wanted = part_len.min(crowd.waiting());
            let part = vectorized!(simd, crowd.take(&self.alike(&crowd, wanted).obeying, wanted));
            self.parts(simd, part, pack, work)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn blocks(&self, crowd: &mut Crowd, pack: &mut Packer, work: &Work) -> Result<()> {
        for (index, kind) in self.kinds.iter().enumerate() {
            let is_last = index + 1 == self.kinds.len();
            crowd.depth = kind.together;
            while crowd.waiting() > 0 {
                work.check()?;
                let wanted = kind.len.min(crowd.waiting());
                let suits_next = self.kinds.get(index + 1).is_some_and(|next| wanted <= next.len);
                if suits_next || !crowd.fills_lanes(crowd.everyone(), wanted) {
                    break;
                }
                let rule = self.alike(crowd, wanted);
                let worth: f32 = ones(rule.diagonals.into()).map(|it| self.worth[it]).sum();
                if worth < kind.least_worth && !is_last {
                    break;
                }
                pack(&crowd.take(&rule.obeying, wanted), *kind);
            }
        }
        Ok(())
    }

    /// A rule that is as telling as can be found, which at least `wanted` members in whole lanes
    /// obey.
    #[inline(always)]
    fn alike(&self, crowd: &Crowd, wanted: usize) -> Rule {
        let mut rule = Rule { diagonals: crowd.shared, obeying: crowd.everyone().clone() };
        let mut last_step = None;
        loop {
            let choices = self.promising(crowd, &rule, wanted);
            let Some(longer) = rule.with_first_of(&choices, crowd, wanted) else { break };
            last_step = Some((std::mem::replace(&mut rule, longer), choices));
        }
        // The last diagonal was chosen to leave members for a next one, which never came. So it
        // may as well be the one that skips most.
        let Some((shorter, mut choices)) = last_step else { return rule };
        let last = (rule.diagonals ^ shorter.diagonals).trailing_zeros() as usize;
        choices.retain(|&diagonal| self.worth[diagonal] > self.worth[last]);
        choices.sort_unstable_by(|&a, &b| self.worth[b].total_cmp(&self.worth[a]));
        shorter.with_first_of(&choices, crowd, wanted).unwrap_or(rule)
    }

    /// The diagonals that seem to leave enough members, the one that skips most for the members
    /// lost first.
    #[inline(always)]
    fn promising(&self, crowd: &Crowd, rule: &Rule, wanted: usize) -> Vec<usize> {
        let shares = crowd.shares(&rule.obeying);
        let enough =
            |&diagonal: &usize| shares[diagonal] * rule.obeying.len as f32 >= 0.95 * wanted as f32;
        // A diagonal that all of them use loses nobody, and must not divide by zero.
        let loss = |diagonal: usize| 0.01 - shares[diagonal].ln();
        let merit = |diagonal: usize| self.worth[diagonal] / loss(diagonal);
        let mut ranked: Vec<_> =
            ones((!rule.diagonals).into()).filter(enough).map(|it| (merit(it), it)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, diagonal)| diagonal).collect()
    }
}

impl Rule {
    /// This rule and the first of some diagonals that leaves enough members.
    #[inline(always)]
    fn with_first_of(&self, diagonals: &[usize], crowd: &Crowd, wanted: usize) -> Option<Self> {
        for &diagonal in diagonals.iter().take(TRIES) {
            let obeying = crowd.users_among(&self.obeying, diagonal);
            if crowd.fills_lanes(&obeying, wanted) {
                return Some(Self { diagonals: self.diagonals | 1 << diagonal, obeying });
            }
        }
        None
    }
}
