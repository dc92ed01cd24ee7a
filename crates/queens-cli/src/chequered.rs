//! Boards for people to look at in a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;
use queens::{Board, Result, Square};

const BLACK: Ansi256Color = Ansi256Color(16);
const CREAM: Ansi256Color = Ansi256Color(230);
const TAN: Ansi256Color = Ansi256Color(180);

pub fn print(boards: impl Iterator<Item = Result<Option<Board>>>) -> Result<()> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut out = anstream::stdout();
    for (index, board) in boards.enumerate() {
        let rows = match board? {
            Some(board) => board.draw(|square, mark| cell(square, mark, is_coloured))?,
            None => vec!["no solution".to_owned()],
        };
        let gap = if index > 0 { "\n" } else { "" };
        writeln!(out, "{gap}{}", rows.join("\n"))?;
    }
    Ok(())
}

/// Without colour, empty squares show the chequer by their marks.
fn cell(square: Square, mark: char, is_coloured: bool) -> String {
    let is_dark = (square.row + square.col) % 2 == 1;
    let mark = match mark {
        '.' if is_coloured => ' ',
        '.' if is_dark => '·',
        '.' => '□',
        _ => "QRBKN".chars().zip("♛♜♝♚♞".chars()).find(|it| it.0 == mark).map_or(mark, |it| it.1),
    };
    let style = BLACK.on(if is_dark { TAN } else { CREAM });
    format!("{style}{mark} {style:#}")
}
