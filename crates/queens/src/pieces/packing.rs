//! Solutions without search: tour some squares, and put down each piece wherever it fits.
//!
//! Every step is tested, so a tour that does not suit only fails. The numbers here decide which
//! solution a seed gives, so they may not change.

use super::occupancy::Occupancy;
use crate::board::{Line, Symmetry};
use crate::random::Random;
use crate::search::construct;
use crate::work::StepCounter;
use crate::{Board, Problem, Result, Size, Square, Work};

/// A tour that suits places a piece every few steps, so it is given up after this many for each.
const STEPS_PER_PIECE: usize = 8;
/// So many steps take only a moment, and every board gets them.
const STEPS_ON_ANY_BOARD: usize = 100_000;
/// The formula's columns are held in memory, so it is not stretched over a longer side than this.
const LONGEST_STRETCH: u32 = 1000;

type SquareOrder<'a> = Box<dyn Iterator<Item = Square> + 'a>;

/// A solution on squares drawn at random, which is found where the board stays sparse.
pub fn scattered(problem: &Problem, random: &mut Random, work: &Work) -> Result<Option<Board>> {
    let size = problem.size();
    let mut random_tour = || -> SquareOrder {
        let mut random = Random::new(random.word());
        Box::new(std::iter::repeat_with(move || {
            let row = random.below(size.rows()) as u32;
            let col = random.below(size.cols()) as u32;
            Square { row, col }
        }))
    };
    let mut counter = StepCounter::new(work);
    while counter.steps < STEPS_ON_ANY_BOARD as u64 {
        if let Some(board) = first_fit(problem, &mut random_tour, &mut counter)? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

/// A solution in one of the known dense patterns, turned or mirrored any way.
pub fn regular(problem: &Problem, work: &Work) -> Result<Option<Board>> {
    let size = problem.size();
    let mut counter = StepCounter::new(work);
    // On a bare board, a pattern that fails one way round fails every way.
    let ways_round = if problem.board.is_bare() { 1 } else { Symmetry::OF_A_SQUARE };
    for symmetry in Symmetry::of_shape(size).take(ways_round) {
        for pattern in Pattern::all_for(problem) {
            let tour = || -> SquareOrder {
                let on_board = pattern.tour(size).filter(move |&square| size.contains(square));
                Box::new(on_board.map(move |square| symmetry.apply(square, size)))
            };
            if let Some(board) = first_fit(problem, tour, &mut counter)? {
                return Ok(Some(board));
            }
        }
    }
    Ok(None)
}

/// Each kind of piece takes a tour of its own, from the start.
fn first_fit<'a>(
    problem: &Problem,
    mut tour: impl FnMut() -> SquareOrder<'a>,
    counter: &mut StepCounter,
) -> Result<Option<Board>> {
    let size = problem.size();
    let for_pieces = STEPS_PER_PIECE * problem.pieces.total();
    let for_blocks = 2 * problem.board.blocked().len();
    let for_whole_board = STEPS_PER_PIECE * size.area() as usize;
    let patience = (for_pieces + for_blocks + STEPS_ON_ANY_BOARD).min(for_whole_board);

    let mut occupancy = Occupancy::new(problem);
    for (piece, mut left) in problem.missing().kinds() {
        for square in tour().take(patience) {
            counter.step()?;
            if occupancy.allows(square, piece) {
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

#[derive(Clone, Copy)]
enum Pattern {
    /// Packs kings and rooks.
    ReadingOrder,
    /// A knight's move changes colour, so knights fill one.
    Colour(u32),
    /// On a narrow board, knights fill every other pair of lines.
    PairsOfLines,
    /// Bishops line two opposite edges.
    Edges,
    /// Queens follow the formula for a square with this side.
    Formula(u32),
    /// A constant step suits the torus and amazons.
    Step(u64),
    /// The same on a board one larger, less the corner piece with its row and column.
    StepWithoutCorner(u64),
}

impl Pattern {
    fn all_for(problem: &Problem) -> Vec<Self> {
        let slides = |family| problem.pieces.kinds().any(|(piece, _)| piece.slides_along(family));
        let mut all =
            vec![Self::ReadingOrder, Self::Colour(0), Self::Colour(1), Self::PairsOfLines];
        if slides(Line::Rising) {
            all.push(Self::Edges);
        }
        if slides(Line::Row) {
            let shorter = problem.size().shorter_side();
            let longer = problem.size().longer_side().min(LONGEST_STRETCH);
            all.extend([shorter, shorter + 1, longer].map(Self::Formula));
            all.extend((2..8).flat_map(|step| [Self::Step(step), Self::StepWithoutCorner(step)]));
        }
        all
    }

    /// Some of the squares may be off the board.
    fn tour(self, size: Size) -> SquareOrder<'static> {
        let squares = size.squares();
        match self {
            Self::ReadingOrder => Box::new(squares),
            Self::Colour(colour) => {
                Box::new(squares.filter(move |at| (at.row + at.col) % 2 == colour))
            }
            Self::PairsOfLines => Box::new(squares.filter(|at| at.row.max(at.col) % 4 < 2)),
            Self::Edges => {
                let whole_row = move |row| (0..size.cols).map(move |col| Square { row, col });
                Box::new(whole_row(0).chain(whole_row(size.rows - 1)))
            }
            Self::Formula(side) => {
                let columns = construct::columns(side).unwrap_or_default();
                Box::new(columns.into_iter().zip(0..).map(|(col, row)| Square { row, col }))
            }
            Self::Step(step) => stepping(size, step, 0),
            Self::StepWithoutCorner(step) => stepping(size, step, 1),
        }
    }
}

/// Row r takes column r × step, modulo the side. The first `cut` rows and columns are then cut off.
fn stepping(size: Size, step: u64, cut: u64) -> SquareOrder<'static> {
    let side = u64::from(size.shorter_side()) + cut;
    Box::new((cut..side).map(move |row| {
        let col = row * step % side;
        Square::new((row - cut) as u32, col.wrapping_sub(cut) as u32)
    }))
}
