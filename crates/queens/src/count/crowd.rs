//! Members that are waiting to be put into blocks. They are bit-sliced too, so that asking who uses
//! some diagonals costs one AND for 64 of them.

use super::tuning::VOTERS;
use crate::bits::{low, ones};

/// A placement. Its group stands for its rows and columns, and is its row in the tally.
#[derive(Clone, Copy)]
// Padding would take six bytes more, and a pool has millions.
#[repr(C, packed(2))]
pub struct Member {
    pub diagonals: u64,
    pub group: u16,
}

/// The diagonals of a member that only fills up a lane. It obeys every rule, and is never counted.
pub const FILLER: u64 = u64::MAX;

/// The central diagonals that all these members use.
pub fn shared_diagonals(members: &[Member]) -> u32 {
    members.iter().fold(u32::MAX, |shared, member| shared & member.diagonals as u32)
}

/// Some of a crowd, as a bit for each member.
#[derive(Clone)]
pub struct Selection {
    words: Vec<u64>,
    pub len: usize,
}

pub struct Crowd {
    /// Group after group, each in whole lanes.
    members: Vec<Member>,
    group_ends: Vec<usize>,
    /// How many members make a lane. It is a power of two.
    pub depth: usize,
    /// The central diagonals that they all use.
    pub shared: u32,
    /// For each central diagonal, a bit for each member.
    users: [Vec<u64>; 32],
    waiting: Selection,
}

impl Crowd {
    pub fn new(members: Vec<Member>, depth: usize) -> Self {
        let mut group_ends = Vec::new();
        for group in members.chunk_by(|one, other| one.group == other.group) {
            group_ends.push(group_ends.last().unwrap_or(&0) + group.len());
        }
        let slices: Vec<_> = members.chunks(64).map(slice).collect();
        let users = std::array::from_fn(|diagonal| slices.iter().map(|it| it[diagonal]).collect());
        let mut words: Vec<_> = members.chunks(64).map(|some| low(some.len())).collect();
        // The last group may end on the edge of a word, and is then looked up in the next.
        words.push(0);
        let waiting = Selection { words, len: members.len() };
        let shared = shared_diagonals(&members);
        Self { members, group_ends, depth, shared, users, waiting }
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len
    }

    pub fn everyone(&self) -> &Selection {
        &self.waiting
    }

    #[inline(always)]
    pub fn users_among(&self, some: &Selection, diagonal: usize) -> Selection {
        let mut fewer = Selection { words: vec![0; some.words.len()], len: 0 };
        let both = some.words.iter().zip(&self.users[diagonal]);
        for (word, (some, users)) in fewer.words.iter_mut().zip(both) {
            *word = some & users;
            fewer.len += word.count_ones() as usize;
        }
        fewer
    }

    /// For each central diagonal, about the share of some members that use it.
    #[inline(always)]
    pub fn shares(&self, some: &Selection) -> [f32; 32] {
        let mut voters = Vec::with_capacity(2 * VOTERS);
        for (at, &word) in some.words.iter().enumerate().step_by(some.len.div_ceil(VOTERS)) {
            voters.extend(ones(word).map(|bit| 64 * at + bit));
        }
        let mut votes = [0u32; 32];
        for member in self.members_at(&voters) {
            for (diagonal, votes) in votes.iter_mut().enumerate() {
                *votes += u32::from(member.diagonals as u32 & 1 << diagonal != 0);
            }
        }
        votes.map(|votes| votes as f32 / voters.len().max(1) as f32)
    }

    /// The members are not in the near caches. In so short a loop, many misses overlap.
    fn members_at(&self, places: &[usize]) -> Vec<Member> {
        places.iter().map(|&place| self.members[place]).collect()
    }

    /// Whether `wanted` of some members can be had in whole lanes.
    #[inline(always)]
    pub fn fills_lanes(&self, some: &Selection, wanted: usize) -> bool {
        let most_left_over = self.group_ends.len() * (self.depth - 1);
        some.len >= wanted + most_left_over
            || some.len >= wanted && self.in_whole_lanes(some).iter().sum::<usize>() >= wanted
    }

    /// For each group, how many of some members make whole lanes.
    #[inline(always)]
    fn in_whole_lanes(&self, some: &Selection) -> Vec<usize> {
        let mut before_word = vec![0; some.words.len()];
        let mut so_far = 0;
        for (before, word) in before_word.iter_mut().zip(&some.words) {
            *before = so_far;
            so_far += word.count_ones();
        }
        let mut before_group = 0;
        let mut counts = vec![0; self.group_ends.len()];
        for (count, &end) in counts.iter_mut().zip(&self.group_ends) {
            let before_end =
                before_word[end / 64] + (some.words[end / 64] & low(end % 64)).count_ones();
            *count = (before_end - before_group) as usize & !(self.depth - 1);
            before_group = before_end;
        }
        counts
    }

    /// Removes `wanted` of some members, in whole lanes.
    #[inline(always)]
    pub fn take(&mut self, some: &Selection, wanted: usize) -> Vec<Member> {
        let mut taken = Vec::with_capacity(wanted);
        let in_whole_lanes = self.in_whole_lanes(some);
        for group in nonzero_places(&in_whole_lanes) {
            let start = group.checked_sub(1).map_or(0, |before| self.group_ends[before]);
            let full = wanted.min(taken.len() + in_whole_lanes[group]);
            let mut at = start / 64;
            let mut word = some.words[at] & !low(start % 64);
            while taken.len() < full {
                for bit in ones(word).take(full - taken.len()) {
                    taken.push(64 * at + bit);
                    self.waiting.words[at] ^= 1 << bit;
                }
                at += 1;
                word = some.words[at];
            }
        }
        self.waiting.len -= wanted;
        let taken = self.members_at(&taken);
        if 3 * self.waiting.len < 2 * self.members.len() {
            self.close_ranks();
        }
        taken
    }

    /// Forgets those who were taken, since every question costs a bit for each member.
    fn close_ranks(&mut self) {
        let mut members = std::mem::take(&mut self.members);
        let mut len = 0;
        for (at, &word) in self.waiting.words.iter().enumerate() {
            for bit in ones(word) {
                members[len] = members[64 * at + bit];
                len += 1;
            }
        }
        members.truncate(len);
        *self = Self::new(members, self.depth);
    }
}

/// Most are zero, and nobody can foresee which, so this takes no branch on it.
#[inline(always)]
fn nonzero_places(counts: &[usize]) -> Vec<usize> {
    let mut places = vec![0; counts.len()];
    let mut len = 0;
    for (place, &count) in counts.iter().enumerate() {
        places[len] = place;
        len += usize::from(count > 0);
    }
    places.truncate(len);
    places
}

/// Transposes the central diagonals of up to 64 members, as two squares of 32 × 32 bits side by
/// side: swap two quarters of each, then two quarters of each quarter, and so on.
fn slice(members: &[Member]) -> [u64; 32] {
    let mut words = [0; 32];
    for (at, member) in members.iter().enumerate() {
        words[at % 32] |= u64::from(member.diagonals as u32) << (at / 32 * 32);
    }
    for side in [16, 8, 4, 2, 1] {
        // Runs of so many ones and so many zeros.
        let mask = u64::MAX / ((1 << side) + 1);
        for pair in words.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> side ^ *lower) & mask;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
    }
    words
}
