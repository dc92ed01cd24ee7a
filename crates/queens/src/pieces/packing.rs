//! Solutions without search: walk some squares, and put down each piece wherever it fits.
//!
//! The walks follow the known densest patterns. Every step is tested, so a pattern that does not suit only fails.

use std::collections::HashMap;

use crate::bits::BitSet;
use crate::board::{Geometry, Line, Symmetry};
use crate::random::Random;
use crate::search::construct;
use crate::work::Pulse;
use crate::{Board, Piece, Problem, Result, Size, Square, Work};

/// Which squares can still take which piece.
#[derive(Clone)]
pub struct Occupancy {
    geometry: Geometry,
    /// For each family, the lines with any piece on them, and those that a piece slides along.
    held: [BitSet; 4],
    swept: [BitSet; 4],
    leapers: Vec<Piece>,
    pieces: HashMap<Square, Piece>,
}

impl Occupancy {
    pub fn new(problem: &Problem) -> Self {
        let geometry = problem.geometry;
        let held = Line::ALL.map(|family| BitSet::new(geometry.lines(family)));
        let leapers = problem.pieces.kinds().map(|(piece, _)| piece).filter(|it| !it.leaps().is_empty()).collect();
        let mut occupancy = Self { geometry, swept: held.clone(), held, leapers, pieces: HashMap::new() };
        problem.board.pieces().for_each(|(square, piece)| occupancy.put(square, piece));
        occupancy
    }

    pub fn allows(&self, board: &Board, square: Square, piece: Piece) -> bool {
        let is_open = |family: Line| {
            let lines = if piece.lines().contains(&family) { &self.held } else { &self.swept };
            !lines[family as usize].contains(self.geometry.line(family, square))
        };
        let meets = |&leaper: &Piece| {
            let mut met = self.geometry.leaps(leaper, square).filter_map(|to| self.pieces.get(&to));
            met.any(|&other| piece == leaper || other == leaper)
        };
        Line::ALL.into_iter().all(is_open)
            && !board.is_blocked(square)
            && !self.pieces.contains_key(&square)
            && !self.leapers.iter().any(meets)
    }

    fn put(&mut self, square: Square, piece: Piece) {
        for family in Line::ALL {
            let line = self.geometry.line(family, square);
            self.held[family as usize].insert(line);
            if piece.lines().contains(&family) {
                self.swept[family as usize].insert(line);
            }
        }
        self.pieces.insert(square, piece);
    }
}

type Walk<'a> = Box<dyn Iterator<Item = Square> + 'a>;

/// Each kind takes the same walk from its start, and gives up after a number of steps in proportion to the pieces.
fn first_fit<'a>(problem: &Problem, mut walk: impl FnMut() -> Walk<'a>, pulse: &mut Pulse) -> Result<Option<Board>> {
    let (mut occupancy, size) = (Occupancy::new(problem), problem.size());
    let patience =
        (8 * problem.pieces.total() + 2 * problem.board.blocked().len() + 100_000).min(8 * size.area() as usize);
    for (piece, mut left) in problem.missing().kinds() {
        for square in walk().take(patience).filter(|&square| size.contains(square)) {
            pulse.step()?;
            if occupancy.allows(&problem.board, square, piece) {
                occupancy.put(square, piece);
                left -= 1;
                if left == 0 {
                    break;
                }
            }
        }
        if left > 0 {
            return Ok(None);
        }
    }
    Board::new(size, occupancy.pieces, []).map(Some)
}

/// A solution on squares drawn at random, which is found where the board stays sparse.
pub fn scattered(problem: &Problem, random: &mut Random, work: &Work) -> Result<Option<Board>> {
    let (size, mut pulse) = (problem.size(), Pulse::new(work));
    while pulse.steps < 100_000 {
        let walk = || -> Walk {
            let mut random = Random::new(random.word());
            let mut below = move |side: usize| random.below(side) as u32;
            Box::new(std::iter::repeat_with(move || Square::new(below(size.rows()), below(size.cols()))))
        };
        if let Some(board) = first_fit(problem, walk, &mut pulse)? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

/// A solution in a regular pattern, turned or mirrored any way.
pub fn regular(problem: &Problem, work: &Work) -> Result<Option<Board>> {
    let (size, mut pulse) = (problem.size(), Pulse::new(work));
    let is_lopsided = !problem.board.is_bare();
    for symmetry in Symmetry::of_shape(size).take(if is_lopsided { 8 } else { 1 }) {
        for pattern in patterns(problem) {
            let walk = || -> Walk {
                Box::new(pattern(size).filter(move |&it| size.contains(it)).map(move |it| symmetry.apply(it, size)))
            };
            if let Some(board) = first_fit(problem, walk, &mut pulse)? {
                return Ok(Some(board));
            }
        }
    }
    Ok(None)
}

type Pattern = Box<dyn Fn(Size) -> Walk<'static>>;

fn patterns(problem: &Problem) -> Vec<Pattern> {
    let mut patterns: Vec<Pattern> = vec![Box::new(|size| Box::new(size.squares()))];
    let has = |family| problem.pieces.kinds().any(|(piece, _)| piece.lines().contains(&family));
    // Knights fill a colour, or on a narrow board every other pair of columns.
    for colour in 0..2 {
        patterns.push(Box::new(move |size| Box::new(size.squares().filter(move |it| (it.row + it.col) % 2 == colour))));
    }
    patterns.push(Box::new(|size| Box::new(size.squares().filter(|it| it.row.max(it.col) % 4 < 2))));
    if has(Line::Rising) {
        // Bishops line two opposite edges.
        patterns.push(Box::new(|Size { rows, cols }| {
            Box::new([0, rows - 1].into_iter().flat_map(move |row| (0..cols).map(move |col| Square { row, col })))
        }));
    }
    if has(Line::Row) {
        // Queens follow the formula for a square that is the shorter side, or one more, or the longer side.
        for side in [
            |size: Size| size.rows.min(size.cols),
            |size: Size| size.rows.min(size.cols) + 1,
            |it: Size| it.rows.max(it.cols).min(1000),
        ] {
            patterns.push(Box::new(move |size| {
                Box::new(
                    construct::columns(side(size)).into_iter().flatten().zip(0..).map(|(col, row)| Square { row, col }),
                )
            }));
        }
        // A constant step suits the torus and amazons. Its first piece, in the corner, can go with its row and column.
        for (step, cut) in (2..8u64).flat_map(|step| [(step, 0), (step, 1)]) {
            patterns.push(Box::new(move |size| {
                let n = u64::from(size.rows.min(size.cols)) + cut;
                Box::new(
                    (cut..n).map(move |row| Square::new((row - cut) as u32, (row * step % n).wrapping_sub(cut) as u32)),
                )
            }));
        }
    }
    patterns
}
