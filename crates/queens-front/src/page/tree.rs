//! The latest part of a search's tree: a node for each queen placed.

use std::collections::VecDeque;

use queens::Square;
use queens::backtrack::Event;
use serde_json::{Value, json};

use crate::json::pairs;

struct GrownNode {
    /// The step that placed its queen.
    step: u64,
    depth: usize,
    square: Square,
    /// The step that first found a solution at it or under it.
    solved_at: Option<u64>,
}

/// A node's parent is finished after it, so forgetting the first finished never leaves an orphan.
#[derive(Default)]
pub struct RecentTree {
    /// From the root down to the last queen placed.
    branch: Vec<GrownNode>,
    finished: VecDeque<GrownNode>,
}

impl RecentTree {
    pub fn grow(&mut self, step: u64, event: Event<Square>) {
        match event {
            Event::Apply(square) => {
                let depth = self.branch.len();
                self.branch.push(GrownNode { step, depth, square, solved_at: None });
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

    /// The nodes in the order placed, each with its path from the root.
    pub fn json(self, n: usize) -> Value {
        let mut nodes: Vec<_> = self.branch.into_iter().chain(self.finished).collect();
        nodes.sort_by_key(|node| node.step);
        let mut path = Vec::new();
        let with_path = |node: GrownNode| {
            path.truncate(node.depth);
            path.push(node.square);
            json!({
                "step": node.step,
                "path": pairs(path.iter().copied()),
                "solved": path.len() == n && node.solved_at.is_some(),
                "solvedAt": node.solved_at,
            })
        };
        nodes.into_iter().map(with_path).collect()
    }
}
