//! Draws a board with what is wrong with it.

use std::borrow::Cow;

use super::canvas::RED;
use super::sheet::{LONGEST_SIDE, Panel, draw_panels};
use crate::{Board, Message, Naming, Report, Result, too_large};

impl Report {
    /// The board that this report is about, as SVG, with a line for each attack and the first fault
    /// in words.
    pub fn picture(&self, board: &Board) -> Result<String> {
        if board.size().longer_side() > LONGEST_SIDE {
            too_large!("a picture is limited to {LONGEST_SIDE} squares a side; ask for text");
        }
        let mut panel = Panel::plain(Cow::Borrowed(board));
        panel.attacks.extend(self.attacks());
        for fault in self.faults() {
            panel.rings.extend(fault.squares().iter().map(|&square| (square, RED)));
        }
        let title = if self.is_solution() { "A solution" } else { "Not a solution" };
        let first = self.faults().first().map(|fault| fault.message(Naming::ChessAndRow));
        panel.caption = match first.as_ref().map(Message::cause) {
            None => title.to_owned(),
            Some(fault) if self.fault_count() == 1 => fault.to_owned(),
            Some(fault) => format!("{fault}, and {} more", self.fault_count() - 1),
        };
        let mut svg = Vec::new();
        draw_panels(title, &[panel], 1.0, &mut svg)?;
        Ok(String::from_utf8_lossy(svg.trim_ascii_end()).into_owned())
    }
}
