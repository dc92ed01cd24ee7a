//! Sorts a list into a tree of blocks whose members share diagonals.
//!
//! A probe that uses a diagonal shared by a whole block clashes with every member, so it skips the
//! block. The tree is built greedily: add the most telling diagonal to a rule while enough
//! placements still obey it, take those out, and start again on the rest. Any tree gives the same
//! count; a better one only skips more.

use super::lists::Placements;
use crate::bits::ones;

/// The most children of a node. More give longer rules, but each costs a pass over the parent's
/// probes.
const FAN_OUT: usize = 32;
/// How many placements vote on the next diagonal of a rule.
const SAMPLE: usize = 192;

/// A placement. Its group stands for its rows and columns, and is its row in the tally.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub diagonals: u64,
    pub group: u16,
}

/// The diagonals of a member that only fills up a lane. It obeys every rule, and is never counted.
pub const FILLER: u64 = u64::MAX;

pub struct Node<Block> {
    /// The central diagonals that every member below uses.
    pub shared: u32,
    pub content: Content<Block>,
}

pub enum Content<Block> {
    Block(Block),
    Children(Vec<Node<Block>>),
}

/// How blocks are cut.
pub struct Cut {
    pub lanes: usize,
    /// How many members, all of one group, make a lane.
    pub depth: usize,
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
            pool.resize(pool.len().next_multiple_of(self.depth), member(FILLER));
        }
    }

    /// The tree for a pool. `pack` gets the members of each block, lane after lane.
    pub fn tree<Block>(
        &self,
        mut members: Vec<Member>,
        pack: &mut impl FnMut(&[Member]) -> Block,
    ) -> Node<Block> {
        let shared =
            members.iter().fold(u32::MAX, |shared, member| shared & member.diagonals as u32);
        let block_len = self.lanes * self.depth;
        let blocks = members.len().div_ceil(block_len);
        if blocks <= 1 {
            return Node { shared, content: Content::Block(pack(&members)) };
        }
        let levels = f64::from((blocks - 1).ilog(FAN_OUT) + 1);
        let child_len = block_len * (blocks as f64).powf(1.0 - 1.0 / levels).ceil() as usize;
        let mut children = Vec::new();
        while members.len() > child_len {
            let rule = self.find_rule(&members, shared, child_len);
            children.push(self.tree(self.take(&mut members, rule, child_len), pack));
        }
        children.push(self.tree(members, pack));
        Node { shared, content: Content::Children(children) }
    }

    /// A set of diagonals, as telling as can be found, that `wanted` members in whole lanes all
    /// use.
    fn find_rule(&self, members: &[Member], mut rule: u32, wanted: usize) -> u32 {
        let mut obeying: Vec<Member> = Vec::new();
        'longer: loop {
            let pool = if obeying.is_empty() { members } else { &obeying };
            for diagonal in self.promising(pool, rule, wanted).into_iter().take(3) {
                let fewer = using(pool, 1 << diagonal);
                if self.in_whole_lanes(&fewer) >= wanted {
                    (obeying, rule) = (fewer, rule | 1 << diagonal);
                    continue 'longer;
                }
            }
            return rule;
        }
    }

    /// The diagonals that seem to leave enough members, the one that skips most for the members
    /// lost first.
    fn promising(&self, pool: &[Member], rule: u32, wanted: usize) -> Vec<usize> {
        let mut users = [0u16; 32];
        let sample = pool.iter().step_by(pool.len().div_ceil(SAMPLE));
        let voters = sample.len() as f32;
        for member in sample {
            for (diagonal, users) in users.iter_mut().enumerate() {
                *users += u16::from(member.diagonals as u32 & 1 << diagonal != 0);
            }
        }
        let share = |diagonal: usize| f32::from(users[diagonal]) / voters;
        let enough =
            |&diagonal: &usize| share(diagonal) * pool.len() as f32 >= 0.95 * wanted as f32;
        let merit = |diagonal: usize| self.worth[diagonal] / (0.01 - share(diagonal).ln());
        let mut ranked: Vec<_> =
            ones((!rule).into()).filter(enough).map(|it| (merit(it), it)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, diagonal)| diagonal).collect()
    }

    fn in_whole_lanes(&self, members: &[Member]) -> usize {
        members
            .chunk_by(|a, b| a.group == b.group)
            .map(|group| group.len() / self.depth * self.depth)
            .sum()
    }

    /// Removes `wanted` members that obey `rule`, in whole lanes.
    fn take(&self, members: &mut Vec<Member>, rule: u32, wanted: usize) -> Vec<Member> {
        let obeys = |member: &Member| member.diagonals as u32 & rule == rule;
        let mut taken = Vec::with_capacity(wanted);
        let mut rest = Vec::with_capacity(members.len() - wanted);
        for group in members.chunk_by(|a, b| a.group == b.group) {
            let whole =
                group.iter().filter(|member| obeys(member)).count() / self.depth * self.depth;
            let full = wanted.min(taken.len() + whole);
            for member in group {
                if taken.len() < full && obeys(member) {
                    taken.push(*member)
                } else {
                    rest.push(*member)
                }
            }
        }
        *members = rest;
        taken
    }
}

fn using(members: &[Member], diagonal: u64) -> Vec<Member> {
    let mut kept = vec![Member::default(); members.len()];
    let mut len = 0;
    // Writing first and counting after avoids a branch that would be guessed wrong half the time.
    for member in members {
        kept[len] = *member;
        len += usize::from(member.diagonals & diagonal != 0);
    }
    kept.truncate(len);
    kept
}
