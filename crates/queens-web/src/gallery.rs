//! Boards for the Check view to draw, in groups, each with what is wrong with it.

use queens::{Board, Naming, Report};
use serde::Serialize;
use ts_rs::TS;

use crate::game::{MAX_PAGE_SIDE, blocks_of, queens_of};
use crate::json::{Pair, pairs};
use crate::wording::on_the_page;

/// Of each kind.
pub const MOST_BOARDS_SHOWN: usize = 600;
const MOST_FAULTS_NAMED: usize = 4;

#[derive(Serialize, TS)]
pub struct Gallery {
    title: &'static str,
    /// How many there are, shown or not. None if that is not known.
    total: Option<String>,
    boards: Vec<ShownBoard>,
}

#[derive(Serialize, TS)]
pub struct ShownBoard {
    caption: String,
    /// None if the board is too large to draw.
    drawing: Option<Drawing>,
    faults: Vec<String>,
}

#[derive(Serialize, TS)]
struct Drawing {
    rows: usize,
    cols: usize,
    queens: Vec<Pair>,
    blocked: Vec<Pair>,
    attacks: Vec<Vec<Pair>>,
}

impl Gallery {
    /// None if there are no such boards.
    pub fn of(
        title: &'static str,
        total: Option<impl ToString>,
        boards: impl IntoIterator<Item = ShownBoard>,
    ) -> Option<Self> {
        let boards = Vec::from_iter(boards.into_iter().take(MOST_BOARDS_SHOWN));
        let total = total.map(|total| total.to_string());
        (!boards.is_empty()).then_some(Self { title, total, boards })
    }

    /// The boards that a list has twice, and those that it lacks.
    pub fn of_omissions(boards: &[Board], omissions: &queens::Omissions) -> Vec<Self> {
        let repeat = |&(again, first): &(usize, usize)| {
            ShownBoard::plain(
                format!("Board {} repeats board {}", again + 1, first + 1),
                &boards[again],
            )
        };
        let absent = |board| ShownBoard::plain("Not in the list".to_owned(), board);
        let queens::Omissions { repeated, missing, missing_count, .. } = omissions;
        let repeated = Self::of("Repeated", Some(repeated.len()), repeated.iter().map(repeat));
        let missing = Self::of("Missing", missing_count.as_ref(), missing.iter().map(absent));
        repeated.into_iter().chain(missing).collect()
    }
}

impl ShownBoard {
    pub fn plain(caption: String, board: &Board) -> Self {
        let rows = board.size().rows();
        let cols = board.size().cols();
        let is_drawn = [rows, cols].iter().all(|side| (1..=MAX_PAGE_SIDE).contains(side));
        let drawing = is_drawn.then(|| Drawing {
            rows,
            cols,
            queens: queens_of(board),
            blocked: blocks_of(board),
            attacks: Vec::new(),
        });
        Self { caption, drawing, faults: Vec::new() }
    }

    /// `place` is its place in the list, from 0.
    pub fn checked(place: usize, board: &Board, report: &Report, naming: Naming) -> Self {
        let mut shown = Self::plain(format!("Board {}", place + 1), board);
        let faults = report.faults().iter().take(MOST_FAULTS_NAMED);
        shown.faults.extend(faults.map(|fault| fault.message(naming).worded(on_the_page)));
        if let more @ 1.. = report.fault_count() - shown.faults.len() {
            shown.faults.push(format!("and {more} more"));
        }
        if let Some(drawing) = &mut shown.drawing {
            drawing.attacks = report.attacks().map(pairs).collect();
        }
        shown
    }
}
