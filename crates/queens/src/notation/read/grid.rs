//! A cell for each square: `.Q..`, `0,1,0,0`, `| |Q| | |`, or a count of attackers.

use super::text::{Place, TextLine, syntax};
use super::{Found, placed, table};
use crate::error::quoted;
use crate::{Board, Piece, Result, Size, Square};

/// Reads the grid, or the grids side by side, in some lines. `whole` says that nothing is missing
/// from them.
pub fn read(lines: &[TextLine], whole: bool, found: &mut Found) -> Result<()> {
    let board = one(lines);
    let size = board.as_ref().ok().map(Board::size);
    if lines.len() > 1
        && !size.is_some_and(|size| size.is_square() || Some(size) == found.told.size)
    {
        let parts: Result<Vec<_>> =
            table::side_by_side(lines).iter().map(|part| one(part)).collect();
        if let Some(parts) =
            parts.ok().filter(|all| all.len() > 1 && all.iter().all(|it| it.size().is_square()))
        {
            parts.into_iter().for_each(|board| found.push(board));
            return Ok(());
        }
    }
    let (board, at) = (board?, lines[0].first_mark());
    let Size { rows, cols } = board.size();
    match found.told.size {
        Some(told) if told.cols == cols && told.rows < rows && rows % told.rows == 0 && !whole => {
            return lines
                .chunks(told.rows())
                .try_for_each(|lines| one(lines).map(|board| found.push(board)));
        }
        Some(told) if told == board.size() => {}
        _ if whole => {}
        _ if rows == 1 && cols > 1 => syntax!(
            at,
            "this row stands alone; remove the blank lines inside the grid, or give \
             ‹size 1x{cols}› if it is a whole board"
        ),
        _ if cols == 1 && lines.iter().any(|line| line.first_mark().column != at.column) => {
            syntax!(at, "spaces cannot be counted as squares; write `.` for an empty square")
        }
        None if rows != cols
            && lines.iter().any(|line| {
                line.text.contains(",,") || line.text.contains(";;") || line.text.contains("\t\t")
            }) =>
        {
            syntax!(
                at,
                "these cells make a {rows}x{cols} board; remove any empty row or column that is \
                 not part of it, \
             or give ‹size {rows}x{cols}›"
            )
        }
        None if rows > cols && cols > 3 && rows % cols == 0 && board.columns().is_some() => {
            syntax!(
                at,
                "this could be {} boards with no blank line between them, or one; give \
                 ‹size {cols}› or ‹size {rows}x{cols}›",
                rows / cols
            )
        }
        _ => {}
    }
    found.push(board);
    Ok(())
}

fn one(lines: &[TextLine]) -> Result<Board> {
    let mut marks = Marks::default();
    let size = each_cell(lines, |line, cell, square| marks.add(line, cell, square))?;
    marks.board(size)
}

/// Visits the cells in reading order, and holds every row to the length of the first.
fn each_cell(
    lines: &[TextLine],
    mut visit: impl FnMut(&TextLine, &str, Square) -> Result<()>,
) -> Result<Size> {
    let mut width = None;
    let mut visit_row = |row: usize, cells: &mut dyn Iterator<Item = &str>| {
        let (line, mut len, mut extra) = (&lines[row], 0, None);
        for cell in cells {
            visit(line, cell, Square::new(row as u32, len as u32))?;
            extra = extra.or_else(|| (Some(len) == width).then(|| line.place_of(cell)));
            len += 1;
        }
        match *width.get_or_insert(len) {
            width if width == len => Ok(()),
            width => syntax!(
                extra.unwrap_or(line.end()),
                "this row has {len} squares, but the first has {width}; make the rows equal, \
                 or put a blank line between boards"
            ),
        }
    };
    if table::is_compact(lines) {
        (0..lines.len())
            .try_for_each(|row| visit_row(row, &mut table::characters(lines[row].text.trim())))?;
    } else {
        table::cells(lines)
            .into_iter()
            .enumerate()
            .try_for_each(|(row, cells)| visit_row(row, &mut cells.into_iter()))?;
    }
    placed(Size::new(lines.len(), width.unwrap_or(0)), lines[0].first_mark())
}

/// The marks of a grid. What `1`, `X` and `O` mean depends on the others.
#[derive(Default)]
struct Marks {
    pieces: Vec<(Square, Piece)>,
    blocked: Vec<Square>,
    has_empty: bool,
    /// The squares of `1`, `X` and `O`, and where each was first seen.
    doubtful: [(Vec<Square>, Option<Place>); 3],
}

impl Marks {
    fn add(&mut self, line: &TextLine, cell: &str, square: Square) -> Result<()> {
        let kind = match cell {
            "." | "" | "_" | "-" | "·" | "□" | "•" | "⬜" | "0" | "0." | "0.0" | "false"
            | "False" | "FALSE" => {
                self.has_empty = true;
                return Ok(());
            }
            "#" | "*" => {
                self.blocked.push(square);
                return Ok(());
            }
            "1" | "1." | "1.0" | "true" | "True" | "TRUE" => 0,
            "x" | "X" => 1,
            "o" | "O" => 2,
            _ => {
                let Some(piece) = cell.parse().ok().and_then(Piece::from_mark) else {
                    syntax!(
                        line.place_of(cell),
                        "{} is an unknown mark; write Q for a queen, `.` for an empty square and \
                         # for a blocked one",
                        quoted(cell)
                    );
                };
                self.pieces.push((square, piece));
                return Ok(());
            }
        };
        self.doubtful[kind].0.push(square);
        self.doubtful[kind].1.get_or_insert_with(|| line.place_of(cell));
        Ok(())
    }

    fn board(self, size: Size) -> Result<Board> {
        let Self {
            mut pieces,
            blocked,
            has_empty,
            doubtful: [(ones, one), (crosses, cross), (noughts, nought)],
        } = self;
        let queens =
            |squares: Vec<Square>| squares.into_iter().map(|square| (square, Piece::Queen));
        if let Some(at) = one.filter(|_| !pieces.is_empty()) {
            syntax!(
                at,
                "this grid marks pieces with letters, so its `1` is unknown; write Q or `.`"
            );
        }
        pieces.extend(queens(ones));
        if let Some(at) = cross.or(nought) {
            if cross.is_some() && nought.is_some() || has_empty && !pieces.is_empty() {
                syntax!(
                    at,
                    "this mark could be a queen, an empty square or a blocked one; write Q, `.` \
                     or #"
                );
            }
            if has_empty {
                pieces.extend(queens(crosses).chain(queens(noughts)));
            }
        }
        Board::new(size, pieces, blocked)
    }
}

/// The queens of a matrix of attack counts, and whether the counts are right for them.
pub fn read_attacks(lines: &[TextLine]) -> Result<(Board, bool)> {
    let (mut queens, mut counts) = (Vec::new(), Vec::new());
    let size = each_cell(lines, |line, cell, square| {
        match cell.parse::<f64>() {
            Ok(-1.0) => queens.push(square),
            Ok(count) if count >= 0.0 => counts.push((square, count as usize)),
            _ => syntax!(
                line.place_of(cell),
                "{} is neither a count of attackers nor -1, a queen",
                quoted(cell)
            ),
        }
        Ok(())
    })?;
    let lines_through = |Square { row, col }: Square| {
        [row, col, row + col, row + size.cols - col].map(|it| it as usize)
    };
    let mut on_line = vec![[0; 4]; size.rows() + size.cols() + 1];
    for &queen in &queens {
        lines_through(queen)
            .into_iter()
            .zip(0..)
            .for_each(|(line, family)| on_line[line][family] += 1);
    }
    let attackers = |square| {
        lines_through(square).into_iter().zip(0..).map(|(line, family)| on_line[line][family]).sum()
    };
    let are_right = counts.into_iter().all(|(square, count)| count == attackers(square));
    Ok((
        Board::from_sorted(size, queens.into_iter().map(|square| (square, Piece::Queen)).collect()),
        are_right,
    ))
}
