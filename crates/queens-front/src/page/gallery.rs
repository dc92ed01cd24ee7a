//! Boards for the Check view to draw, in groups, each with what is wrong with it.

use queens::{Board, Fault, Omissions, Piece, Report, Result};
use serde::Serialize;

use super::game::{MAX_PAGE_SIDE, attacks, blocks_of, queens_of};
use super::naming::{Naming, on_the_page};
use super::query::Query;
use crate::json::{Pair, pairs};

/// Of each kind.
pub const MOST_BOARDS_SHOWN: usize = 600;
const MOST_FAULTS_NAMED: usize = 4;

#[derive(Serialize)]
pub struct Gallery {
    title: &'static str,
    /// How many there are, shown or not. None if that is not known.
    total: Option<String>,
    boards: Vec<ShownBoard>,
}

#[derive(Serialize)]
struct ShownBoard {
    caption: String,
    /// None if the board is too large to draw.
    drawing: Option<DrawingJson>,
    faults: Vec<String>,
}

#[derive(Serialize)]
struct DrawingJson {
    rows: usize,
    cols: usize,
    queens: Vec<Pair>,
    blocked: Vec<Pair>,
    attacks: Vec<Vec<Pair>>,
}

/// Sorts a list into groups, as its boards are checked.
pub struct Galleries<'a> {
    query: &'a Query,
    wrong: Vec<ShownBoard>,
    right: Vec<ShownBoard>,
    pub checked: usize,
    pub wrong_count: usize,
}

impl<'a> Galleries<'a> {
    pub fn new(query: &'a Query) -> Self {
        Self { query, wrong: Vec::new(), right: Vec::new(), checked: 0, wrong_count: 0 }
    }

    pub fn add(&mut self, board: &Board, report: &Report) -> Result<()> {
        self.checked += 1;
        self.wrong_count += usize::from(!report.is_solution());
        let group = if report.is_solution() { &mut self.right } else { &mut self.wrong };
        if group.len() < MOST_BOARDS_SHOWN {
            let naming = Naming::new(self.query, board.size())?;
            group.push(ShownBoard::checked(self.checked, board, report, naming));
        }
        Ok(())
    }

    /// `boards` are those that were added. Empty groups are left out.
    pub fn finish(self, boards: &[Board], omissions: Option<&Omissions>) -> Vec<Gallery> {
        let gallery =
            |title, total: usize, boards| Gallery { title, total: Some(total.to_string()), boards };
        let mut galleries = vec![gallery("Wrong", self.wrong_count, self.wrong)];
        if let Some(Omissions { repeated, missing, missing_count, .. }) = omissions {
            let repeat = |&(again, first): &(usize, usize)| {
                let caption = format!("Board {} repeats board {}", again + 1, first + 1);
                ShownBoard::plain(caption, &boards[again])
            };
            let repeats = repeated.iter().take(MOST_BOARDS_SHOWN).map(repeat).collect();
            galleries.push(gallery("Repeated", repeated.len(), repeats));
            let absent = |board| ShownBoard::plain("Not in the list".to_owned(), board);
            galleries.push(Gallery {
                title: "Missing",
                total: missing_count.as_ref().map(ToString::to_string),
                boards: missing.iter().map(absent).collect(),
            });
        }
        galleries.retain(|gallery| !gallery.boards.is_empty());
        // Right boards would only hide the faults.
        if galleries.is_empty() && self.checked > 0 {
            galleries.push(gallery("Right", self.checked, self.right));
        }
        galleries
    }
}

impl ShownBoard {
    fn plain(caption: String, board: &Board) -> Self {
        let rows = board.size().rows();
        let cols = board.size().cols();
        let is_drawn = [rows, cols].iter().all(|side| (1..=MAX_PAGE_SIDE).contains(side));
        let drawing = is_drawn.then(|| DrawingJson {
            rows,
            cols,
            queens: queens_of(board),
            blocked: blocks_of(board),
            attacks: Vec::new(),
        });
        Self { caption, drawing, faults: Vec::new() }
    }

    fn checked(number: usize, board: &Board, report: &Report, naming: Naming) -> Self {
        let size = board.size();
        let mut caption = format!("Board {number}");
        if size.rows() != size.cols() {
            caption += &format!(" ({size}, not square)");
        }
        let mut shown = Self::plain(caption, board);

        let has_only_queens = board.pieces().all(|(_, piece)| piece == Piece::Queen);
        for fault in report.faults().iter().take(MOST_FAULTS_NAMED) {
            let text =
                if has_only_queens { naming.fault(fault) } else { fault.worded(on_the_page) };
            shown.faults.push(text);
        }
        if let more @ 1.. = report.fault_count() - shown.faults.len() {
            shown.faults.push(format!("and {more} more"));
        }
        if let Some(drawing) = &mut shown.drawing {
            let ends = |attack: &Fault| pairs(attack.squares().iter().copied());
            drawing.attacks = attacks(report).map(ends).collect();
        }
        shown
    }
}
