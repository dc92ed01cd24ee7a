//! Draws a search tree: a node for each queen placed, and a cross for each square rejected.

use std::io::{self, Write};

use super::canvas::{GREEN, GREY, INK, PAPER, RED, fill_background, open_picture};
use crate::backtrack::{Event, Stats};
use crate::textbook::Step;
use crate::words::counted;
use crate::{Size, Square};

/// With more tests than this, the crosses would crowd out the queens.
const MOST_TESTS_SHOWN: u64 = 120;
/// In the picture's own units: the room for a leaf and for a cross, and a node's radius.
const LEAF_WIDTH: u32 = 44;
const CROSS_WIDTH: u32 = 20;
const RADIUS: u32 = 18;
const LEAST_ROW_HEIGHT: u32 = 80;
const LEAST_WIDTH: u32 = 800;
/// A wide tree is stretched to this ratio of width to height.
const WIDEST_SHAPE: u32 = 3;

struct TreeNode {
    /// None at the root.
    square: Option<Square>,
    children: Vec<usize>,
    is_rejected: bool,
    leads_to_solution: bool,
}

pub struct SearchTree {
    /// Each comes after its parent.
    nodes: Vec<TreeNode>,
    /// From the root to the node that the search is at.
    path: Vec<usize>,
    stats: Stats,
}

impl Default for SearchTree {
    fn default() -> Self {
        Self { nodes: vec![TreeNode::new(None, false)], path: vec![0], stats: Stats::default() }
    }
}

impl TreeNode {
    fn new(square: Option<Square>, is_rejected: bool) -> Self {
        Self { square, children: Vec::new(), is_rejected, leads_to_solution: false }
    }

    fn colour(&self) -> &'static str {
        match self {
            Self { leads_to_solution: true, .. } => GREEN,
            Self { is_rejected: true, .. } => RED,
            _ => GREY,
        }
    }
}

/// Where a node is drawn.
#[derive(Clone, Copy, Default)]
struct Spot {
    x: u32,
    depth: u32,
}

impl SearchTree {
    pub fn add(&mut self, step: &Step) {
        self.stats = step.stats;
        match step.event {
            Event::Apply(square) => {
                self.add_child(square, false);
                self.path.push(self.nodes.len() - 1);
            }
            Event::Reject(square) if self.shows_crosses() => self.add_child(square, true),
            Event::Undo(_) => self.path.truncate(step.queens.len() + 1),
            Event::Solution => {
                for &node in &self.path {
                    self.nodes[node].leads_to_solution = true;
                }
            }
            Event::Reject(_) | Event::Try(_) => {}
        }
    }

    fn add_child(&mut self, square: Square, is_rejected: bool) {
        let child = self.nodes.len();
        self.nodes.push(TreeNode::new(Some(square), is_rejected));
        self.nodes[self.path[self.path.len() - 1]].children.push(child);
    }

    fn shows_crosses(&self) -> bool {
        self.stats.tested <= MOST_TESTS_SHOWN
    }

    fn shown_children(&self, node: usize) -> Vec<usize> {
        let is_shown = |&child: &usize| self.shows_crosses() || !self.nodes[child].is_rejected;
        self.nodes[node].children.iter().copied().filter(is_shown).collect()
    }

    /// Leaves stand side by side from `left`, and a parent midway over its children. Returns where
    /// the next subtree starts.
    fn lay_out(&self, node: usize, depth: u32, left: u32, spots: &mut [Spot]) -> u32 {
        let children = self.shown_children(node);
        let mut right = left;
        for &child in &children {
            right = self.lay_out(child, depth + 1, right, spots);
        }
        right =
            right.max(left + if self.nodes[node].is_rejected { CROSS_WIDTH } else { LEAF_WIDTH });
        spots[node] = Spot { x: left.midpoint(right), depth };
        right
    }

    pub fn draw(&self, size: Size, out: &mut impl Write) -> io::Result<()> {
        let mut spots = vec![Spot::default(); self.nodes.len()];
        let tree_width = self.lay_out(0, 0, 0, &mut spots);
        let width = LEAST_WIDTH.max(tree_width + 2 * LEAF_WIDTH);
        let levels = spots.iter().map(|spot| spot.depth).max().unwrap_or(0) + 2;
        let row_height = LEAST_ROW_HEIGHT.max(width / WIDEST_SHAPE / levels);
        let point =
            |Spot { x, depth }| (x + (width - tree_width) / 2, depth * row_height + row_height / 2);

        open_picture(&format!("The search tree on {size}"), width, levels * row_height, 1.0, out)?;
        fill_background(width, levels * row_height, out)?;
        writeln!(out, r#"<g font-family="sans-serif" font-size="15" text-anchor="middle">"#)?;
        let mut shown = vec![0];
        let pen = 2.max(width / 1500);
        while let Some(node) = shown.pop() {
            let (x, y) = point(spots[node]);
            for child in self.shown_children(node) {
                let (child_x, child_y) = point(spots[child]);
                let colour = self.nodes[child].colour();
                let pen = if self.nodes[child].leads_to_solution { 2 * pen } else { pen };
                write!(out, r#"<path d="M{x} {y}L{child_x} {child_y}" "#)?;
                writeln!(out, r#"stroke="{colour}" stroke-width="{pen}" opacity="0.6"/>"#)?;
                shown.push(child);
            }
            draw_node(&self.nodes[node], x, y, size, out)?;
        }
        let baseline = levels * row_height - row_height / 3;
        write!(out, r#"<text x="{}" y="{baseline}" font-size="{}" "#, width / 2, width / 60)?;
        writeln!(out, r#"fill="{INK}">{}</text></g></svg>"#, self.legend())
    }

    fn legend(&self) -> String {
        let crosses = if self.shows_crosses() { " A cross is a rejected square." } else { "" };
        format!(
            "{} placed, {} tested, {}. Green leads to a solution.{crosses}",
            counted(self.stats.applied, "queen"),
            counted(self.stats.tested, "square"),
            counted(self.stats.solutions, "solution")
        )
    }
}

fn draw_node(node: &TreeNode, x: u32, y: u32, size: Size, out: &mut impl Write) -> io::Result<()> {
    let colour = node.colour();
    if node.is_rejected {
        let cross = format!("M{x} {y}m-6 0l12 12m0-12l-12 12");
        return writeln!(out, r#"<path d="{cross}" stroke="{colour}" stroke-width="3"/>"#);
    }
    let (fill, text) = if node.leads_to_solution { (GREEN, PAPER) } else { (PAPER, INK) };
    let name = node.square.map_or(String::new(), |square| square.name(size));
    write!(out, r#"<circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{fill}" stroke="{colour}" "#)?;
    writeln!(out, r#"stroke-width="2"/><text x="{x}" y="{}" fill="{text}">{name}</text>"#, y + 5)
}
