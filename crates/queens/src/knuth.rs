//! Knuth's estimate of the work in a search tree, from a few random paths down it (1975).
//!
//! Suppose that every node had as many children as the one on our path at its depth. Then a level's
//! width would be the product of the numbers of choices above it. That guess is right on average.

use crate::random::Random;

/// Enough to get the power of ten right, which is all that a choice of method needs.
pub const USUAL_DESCENTS: usize = 200;

/// One random path from the root.
pub struct Descent<'a> {
    random: &'a mut Random,
    /// How many nodes the current one stands for.
    width: f64,
    work: f64,
}

impl Descent<'_> {
    /// Notes work that the search does at this node, and so at all that it stands for.
    pub fn spend(&mut self, steps: usize) {
        self.work += self.width * steps as f64;
    }

    /// Which of so many children to go to. None at a leaf.
    pub fn choose(&mut self, children: usize) -> Option<usize> {
        let index = self.random.below(children);
        self.width *= children as f64;
        (children > 0).then_some(index)
    }

    /// Notes that so many paths lead to this node, though the search takes only one of them.
    pub fn discount(&mut self, paths: usize) {
        self.width /= paths as f64;
    }
}

/// The mean over some descents. The seed is fixed, so that whatever is decided by it is repeatable.
pub fn estimate(descents: usize, mut descend: impl FnMut(&mut Descent)) -> f64 {
    let mut random = Random::new(0);
    let mut total = 0.0;
    for _ in 0..descents {
        let mut descent = Descent { random: &mut random, width: 1.0, work: 0.0 };
        descend(&mut descent);
        total += descent.work;
    }
    total / descents as f64
}

#[test]
fn a_lopsided_tree_is_estimated_without_bias() {
    // A node with label k has children with the labels below k, so the tree has 2ᵏ nodes.
    let nodes = estimate(200_000, |descent| {
        let mut label = Some(6);
        while let Some(children) = label {
            descent.spend(1);
            label = descent.choose(children);
        }
    });
    assert!((nodes - 64.0).abs() < 1.0, "{nodes}");
}
