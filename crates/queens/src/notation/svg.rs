//! Draws boards. The pieces are paths, so a picture looks the same without any chess font.

use std::io::{self, Write};

use crate::board::column_name;
use crate::{Board, Piece, Square};

pub const MAX_SIDE: usize = 1000;
pub const MAX_BOARDS: usize = 3000;
/// Past this side the letters and numbers round the edge would be too small to read.
const MAX_LABELLED: u32 = 40;

/// A square is 100 units wide.
fn outline(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => {
            "M28 70 16 33 34 52 33 24 45 49 50 20 55 49 67 24 66 52 84 33 72 70Z\
             M11 30a5 5 0 1 1 0 .1M28 21a5 5 0 1 1 0 .1M45 17a5 5 0 1 1 0 .1M62 21a5 5 0 1 1 0 .1M79 30a5 5 0 1 1 0 .1"
        }
        Piece::King => {
            "M47 11h6v8h8v6h-8v15C64 26 84 32 82 49 81 57 73 62 71 70H29C27 62 19 57 18 49 16 32 36 26 47 40V25h-8v-6h8Z"
        }
        Piece::Rook => "M31 70 35 40 27 33V17h11v8h7v-8h10v8h7v-8h11v16l-8 7 4 30Z",
        Piece::Bishop => "M35 70C24 52 34 36 50 24L57 30 48 47 52 49 61 34C70 44 73 57 65 70ZM44 17a6 6 0 1 1 0 .1",
        Piece::Knight => "M33 70C34 58 47 54 48 43 42 49 36 47 29 56L19 48 35 24 36 13 46 21C68 22 76 44 73 70Z",
        Piece::Amazon => {
            "M33 70C34 60 47 57 48 48 42 53 36 52 29 59L19 52 35 31H63C72 40 75 54 73 70ZM35 27 30 9 42 18 49 6 56 18 68 9 63 27Z"
        }
    }
}

/// One board, or a contact sheet about as wide as it is high.
pub fn draw(boards: &[Board], out: &mut impl Write) -> io::Result<()> {
    let widest = |side: fn(&Board) -> u32| boards.iter().map(side).max().unwrap_or(0);
    let (rows, cols) = (widest(|board| board.size().rows), widest(|board| board.size().cols));
    let margin = 60.max(2 * rows.max(cols));
    let (cell_width, cell_height) = (100 * cols + 2 * margin, 100 * rows + 2 * margin);
    let across = (boards.len() as f64).sqrt().ceil().max(1.0) as u32;
    let (width, height) = (across * cell_width, (boards.len() as u32).div_ceil(across).max(1) * cell_height);
    let scale = (1200.0 / f64::from(width.max(height))).min(0.5);
    let title =
        if boards.len() == 1 { format!("A {} board", boards[0].size()) } else { format!("{} boards", boards.len()) };
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}" role="img">
<title>{title}</title>
<defs>
<pattern id="chequer" width="200" height="200" patternUnits="userSpaceOnUse"><path d="M0 0h200v200H0Z" fill="#f3e9d2"/><path d="M100 0h100v100H0v100h100Z" fill="#b9a17c"/></pattern>
<g id="blocked"><path d="M0 0h100v100H0Z" fill="#4a4540"/><path d="M32 32 68 68M68 32 32 68" stroke="#a39a8c" stroke-width="7" stroke-linecap="round"/></g>"##,
        f64::from(width) * scale,
        f64::from(height) * scale,
    )?;
    for piece in
        Piece::ALL.into_iter().filter(|&it| boards.iter().flat_map(Board::pieces).any(|(_, piece)| piece == it))
    {
        let (name, outline) = (piece.name(), outline(piece));
        writeln!(
            out,
            r##"<path id="{name}" d="{outline}M27 75h46l4 10H23Z" fill="#23283a" stroke="#23283a" stroke-width="2" stroke-linejoin="round"/>"##
        )?;
    }
    writeln!(out, "</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fffdf8\"/>")?;
    for (board, index) in boards.iter().zip(0..) {
        writeln!(
            out,
            r#"<g transform="translate({} {})">"#,
            index % across * cell_width + margin,
            index / across * cell_height + margin
        )?;
        draw_board(board, boards.len() <= 16, out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn draw_board(board: &Board, labelled: bool, out: &mut impl Write) -> io::Result<()> {
    let (rows, cols) = (board.size().rows, board.size().cols);
    let (width, height) = (100 * cols, 100 * rows);
    writeln!(
        out,
        r##"<rect width="{width}" height="{height}" fill="url(#chequer)" stroke="#4a4540" stroke-width="4"/>"##
    )?;
    let blocked = board.blocked().iter().map(|&square| (square, "blocked"));
    for (Square { row, col }, name) in blocked.chain(board.pieces().map(|(square, piece)| (square, piece.name()))) {
        writeln!(out, r##"<use href="#{name}" x="{}" y="{}"/>"##, 100 * col, 100 * row)?;
    }
    if labelled && rows.max(cols) <= MAX_LABELLED {
        write!(out, r##"<g font-family="sans-serif" font-size="28" fill="#6b6257" text-anchor="middle">"##)?;
        for col in 0..cols {
            write!(out, r#"<text x="{}" y="{}">{}</text>"#, 100 * col + 50, height + 40, column_name(col))?;
        }
        for row in 0..rows {
            write!(out, r#"<text x="-28" y="{}">{}</text>"#, 100 * row + 60, rows - row)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}
