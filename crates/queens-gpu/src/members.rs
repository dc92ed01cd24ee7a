//! Bit-slices members for the card: 32 placements of one column set to a word, and four words to a
//! thread.

use queens::offload::Placements;

/// A workgroup takes up to this many quads, so their number is padded to a multiple of it.
pub const MAX_LANES: usize = 8;

/// Up to 32 placements that add to the same cell.
#[derive(Clone)]
struct MemberWord {
    members: std::ops::Range<usize>,
    cell: u32,
    /// Of the 16 most central diagonals, those that all of them use.
    shared: u16,
}

#[derive(Default)]
pub struct Members {
    diagonals: Vec<u64>,
    words: Vec<MemberWord>,
}

/// Neighbours in this order, a Gray code with the most central diagonal first, tend to use the same
/// diagonals.
fn likeness(diagonals: u16) -> u16 {
    [1, 2, 4, 8].into_iter().fold(diagonals.reverse_bits(), |code, shift| code ^ code >> shift)
}

impl Members {
    pub fn enlist(&mut self, list: &Placements, first: usize, stride: usize) {
        for set in 0..list.starts.len() - 1 {
            let start = self.diagonals.len();
            self.diagonals.extend(list.group(set));
            let group = &mut self.diagonals[start..];
            if group.len() > 32 {
                group.sort_unstable_by_key(|&diagonals| likeness(diagonals as u16));
            }
            let cell = (first + set * stride) as u32;
            for (members, start) in group.chunks(32).zip((start..).step_by(32)) {
                let shared = members.iter().fold(u16::MAX, |shared, &used| shared & used as u16);
                self.words.push(MemberWord { members: start..start + members.len(), cell, shared });
            }
        }
    }

    /// The vectors in a quad: one for each diagonal's users, then the members that exist, their
    /// cells, and `shared`.
    pub fn vectors_per_quad(n: usize) -> usize {
        2 * n + 3
    }

    /// The quads, end to end, as `join.wgsl` reads them.
    pub fn slice(mut self, n: usize) -> Vec<u32> {
        self.words.sort_unstable_by_key(|word| likeness(word.shared));
        let len = Self::vectors_per_quad(n);
        let mut vectors =
            vec![[0; 4]; self.words.len().div_ceil(4).max(1).next_multiple_of(MAX_LANES) * len];
        for (quad, words) in vectors.chunks_mut(len).zip(self.words.chunks(4)) {
            for (index, word) in words.iter().enumerate() {
                let members = &self.diagonals[word.members.clone()];
                for (bit, mut diagonals) in members.iter().copied().enumerate() {
                    while diagonals != 0 {
                        quad[diagonals.trailing_zeros() as usize][index] |= 1 << bit;
                        diagonals &= diagonals - 1;
                    }
                }
                quad[2 * n][index] = u32::MAX >> (32 - word.members.len());
                quad[2 * n + 1][index] = word.cell;
            }
            quad[2 * n + 2][0] =
                words.iter().fold(u16::MAX, |shared, word| shared & word.shared).into();
        }
        vectors.into_flattened()
    }
}
