//! The latest part of a search's tree: a node for each queen placed.

use std::collections::VecDeque;

use queens::Square;
use queens::backtrack::Event;
use serde::Serialize;
use ts_rs::TS;

use crate::json::{Pair, pair};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TreeNode {
    /// The step that placed its queen.
    step: u64,
    /// The queens from the root down to her.
    path: Vec<Pair>,
    /// The step that first found a solution at it or under it.
    solved_at: Option<u64>,
}

/// A node's parent is finished after it, so forgetting the first finished never leaves an orphan.
#[derive(Default)]
pub struct RecentTree {
    /// From the root down to the last queen placed.
    branch: Vec<TreeNode>,
    finished: VecDeque<TreeNode>,
}

impl RecentTree {
    pub fn grow(&mut self, step: u64, event: Event<Square>) {
        match event {
            Event::Apply(square) => {
                let above = self.branch.last().map_or(&[][..], |parent| &parent.path);
                let path = [above, &[pair(square)]].concat();
                self.branch.push(TreeNode { step, path, solved_at: None });
            }
            Event::Undo(_) => self.finished.extend(self.branch.pop()),
            Event::Solution => {
                for node in &mut self.branch {
                    node.solved_at.get_or_insert(step);
                }
            }
            Event::Try(_) | Event::Reject(_) => {}
        }
    }

    pub fn forget_all_but(&mut self, finished: usize) {
        while self.finished.len() > finished {
            self.finished.pop_front();
        }
    }

    /// In the order placed.
    pub fn nodes(self) -> Vec<TreeNode> {
        let mut nodes: Vec<_> = self.branch.into_iter().chain(self.finished).collect();
        nodes.sort_by_key(|node| node.step);
        nodes
    }
}
