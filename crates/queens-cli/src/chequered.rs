//! Boards for people to look at in a terminal.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::Ansi256Color;
use queens::{Board, Format, Piece, Result, Square};

const BLACK: Ansi256Color = Ansi256Color(16);
const CREAM: Ansi256Color = Ansi256Color(230);
const TAN: Ansi256Color = Ansi256Color(180);

pub fn print(boards: impl Iterator<Item = Result<Board>>) -> Result<()> {
    let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let mut out = anstream::stdout();
    for (index, board) in boards.enumerate() {
        let board = board?;
        Format::Grid.fits(board.size())?;
        if index > 0 {
            writeln!(out)?;
        }
        for row in 0..board.size().rows() as u32 {
            let squares = (0..board.size().cols() as u32).map(|col| Square::new(row, col));
            let cells: String = squares.map(|square| cell(&board, square, is_coloured)).collect();
            writeln!(out, "{cells}")?;
        }
    }
    Ok(())
}

/// Without colour, empty squares show the chequer by their marks.
fn cell(board: &Board, square: Square, is_coloured: bool) -> String {
    let is_dark = (square.row + square.col) % 2 == 1;
    let mark = match board.piece_at(square) {
        Some(piece) => symbol(piece),
        None if board.is_blocked(square) => '#',
        None if is_coloured => ' ',
        None if is_dark => '·',
        None => '□',
    };
    let style = BLACK.on(if is_dark { TAN } else { CREAM });
    format!("{style}{mark} {style:#}")
}

fn symbol(piece: Piece) -> char {
    let is_its_symbol = |&symbol: &char| Piece::from_mark(symbol) == Some(piece);
    "♛♜♝♚♞".chars().find(is_its_symbol).unwrap_or(piece.letter())
}
