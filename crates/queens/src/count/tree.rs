//! Arranges blocks in a tree, so that the probes are filtered once for all the blocks that share a
//! diagonal.

use super::tuning::SMALLEST_BRANCH;
use crate::bits::ones;

pub struct Node<Block> {
    /// The central diagonals that every member below uses.
    pub shared: u32,
    pub content: Content<Block>,
}

pub enum Content<Block> {
    Block(Block),
    Children(Vec<Node<Block>>),
}

/// A node is at least one diagonal more particular than its parent.
pub const MAX_DEPTH: usize = 34;

impl<Block> Node<Block> {
    /// `worth` is how much each diagonal filters out.
    pub fn over(mut leaves: Vec<Self>, worth: &[f32; 32]) -> Self {
        let shared = leaves.iter().fold(u32::MAX, |shared, leaf| shared & leaf.shared);
        let mut children = Vec::new();
        loop {
            let users = |diagonal: usize| leaves.iter().filter(|leaf| leaf.has(diagonal)).count();
            let choices = ones((!shared).into()).map(|diagonal| (diagonal, users(diagonal)));
            let saving = |&(diagonal, users): &(usize, usize)| worth[diagonal] * users as f32;
            let useful = choices.filter(|&(_, users)| users >= SMALLEST_BRANCH);
            let Some((best, _)) = useful.max_by(|a, b| saving(a).total_cmp(&saving(b))) else {
                break;
            };
            children
                .push(Self::over(leaves.extract_if(.., |leaf| leaf.has(best)).collect(), worth));
        }
        children.extend(leaves);
        Self { shared, content: Content::Children(children) }
    }

    fn has(&self, diagonal: usize) -> bool {
        self.shared >> diagonal & 1 != 0
    }
}
