//! Draws a traced search.

use std::borrow::Cow;

use super::canvas::{BLUE, GREEN, GREY, RED};
use super::sheet::{Panel, draw_panels};
use super::tree::SearchTree;
use crate::backtrack::Event;
use crate::textbook::Step;
use crate::{Board, Piece, Problem, Result, too_large};

/// Enough to reach the first solution for n = 8.
const MAX_FRAMES: usize = 1000;
/// Enough for the whole tree for n = 8.
const MAX_NODES: u64 = 5000;
/// Frames are higher than wide, so this many across for each one down suits a slide.
const SLIDE_SHAPE: f64 = 2.2;

/// A picture of a search, made from the steps of
/// [`Strategy::trace`](crate::textbook::Strategy::trace).
///
/// ```
/// use queens::{Problem, TracePicture, Work, textbook::Strategy};
///
/// let problem = Problem::queens(4)?;
/// let mut tree = TracePicture::tree(&problem);
/// Strategy::Scan.trace(&problem, &Work::new(), |step| {
///     tree.add(step).expect("this tree is small");
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert!(tree.svg()?.contains("16 queens placed"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(derive_more::Debug)]
#[debug("TracePicture")]
pub struct TracePicture {
    given: Board,
    drawing: Drawing,
}

enum Drawing {
    Frames(Vec<Panel<'static>>),
    Tree(SearchTree),
}

impl TracePicture {
    /// A small board for each step, up to 1,000 of them.
    pub fn frames(problem: &Problem) -> Self {
        Self { given: problem.board().clone(), drawing: Drawing::Frames(Vec::new()) }
    }

    /// The search tree, up to 5,000 queens placed.
    pub fn tree(problem: &Problem) -> Self {
        Self { given: problem.board().clone(), drawing: Drawing::Tree(SearchTree::default()) }
    }

    /// Takes the next step, or refuses one past the limit.
    pub fn add(&mut self, step: &Step) -> Result<()> {
        const CURE: &str = "use a smaller board, or";
        match &mut self.drawing {
            Drawing::Tree(_) if step.stats.applied > MAX_NODES => {
                too_large!("a tree is limited to {MAX_NODES} queens placed; {CURE}"; Limit = 1)
            }
            Drawing::Tree(tree) => tree.add(step),
            // The next frame shows what came of it.
            Drawing::Frames(_) if matches!(step.event, Event::Try(_)) => {}
            Drawing::Frames(frames) if frames.len() == MAX_FRAMES => {
                too_large!("a picture is limited to {MAX_FRAMES} steps; {CURE}"; Limit = 1)
            }
            Drawing::Frames(frames) => frames.push(frame(frames.len() + 1, step, &self.given)?),
        }
        Ok(())
    }

    /// The picture of the steps so far.
    pub fn svg(&self) -> Result<String> {
        let mut svg = Vec::new();
        let size = self.given.size();
        match &self.drawing {
            Drawing::Tree(tree) => tree.draw(size, &mut svg)?,
            Drawing::Frames(frames) => {
                let title = format!("{} steps of a search on {size}", frames.len());
                draw_panels(&title, frames, SLIDE_SHAPE, &mut svg)?;
            }
        }
        Ok(String::from_utf8_lossy(svg.trim_ascii_end()).into_owned())
    }
}

fn frame(number: usize, step: &Step, given: &Board) -> Result<Panel<'static>> {
    let mut queens: Vec<_> = given.occupied().chain(step.queens.iter().copied()).collect();
    queens.sort_unstable();
    queens.dedup();
    let pieces = queens.into_iter().map(|square| (square, Piece::Queen));
    let board = Board::new(given.size(), pieces, given.blocked().iter().copied())?;

    let mut panel = Panel::plain(Cow::Owned(board));
    panel.caption = format!("{number}. {step}");
    panel.attacks.extend(step.objection().and_then(|it| Some([it.queen?, it.square])));
    panel.rings = match step.event {
        Event::Try(square) | Event::Apply(square) => vec![(square, BLUE)],
        Event::Reject(square) => vec![(square, RED)],
        Event::Undo(square) => vec![(square, GREY)],
        Event::Solution => step.queens.iter().map(|&queen| (queen, GREEN)).collect(),
    };
    Ok(panel)
}
