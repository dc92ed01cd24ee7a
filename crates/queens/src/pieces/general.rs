//! The general search, for any mix of pieces. It has two forms: bitboards where their tables fit,
//! and square by square on any larger board. Both list solutions in the same order.

use super::bitboard::MoveTables;
pub use super::general_search::GeneralSearch;
use super::square_by_square::SquareBySquare;
use crate::{Problem, Result, too_large};

/// Each square has a bitboard for each kind, so the tables grow with the square of this.
const MOST_SQUARES_IN_TABLES: u64 = 4096;
/// Without tables nothing cuts a dead end short, so a longer search for one solution is hopeless.
const MOST_NODES_TO_SOLVE: f64 = 1e10;
/// About a day without tables.
const MOST_NODES_TO_COUNT: f64 = 1e12;

pub fn new(problem: &Problem) -> Result<Box<dyn GeneralSearch>> {
    Ok(match problem.size().area() {
        0..=64 => Box::new(MoveTables::<1>::new(problem)),
        65..=128 => Box::new(MoveTables::<2>::new(problem)),
        129..=256 => Box::new(MoveTables::<4>::new(problem)),
        257..=1024 => Box::new(MoveTables::<16>::new(problem)),
        1025..=MOST_SQUARES_IN_TABLES => Box::new(MoveTables::<64>::new(problem)),
        // The page has no use for the other form, and every visitor would download it.
        _ if cfg!(target_arch = "wasm32") => {
            too_large!("in a browser this search is limited to {MOST_SQUARES_IN_TABLES} squares")
        }
        _ => Box::new(SquareBySquare::new(problem)?),
    })
}

pub fn for_counting(problem: &Problem) -> Result<Box<dyn GeneralSearch>> {
    if_feasible(problem, MOST_NODES_TO_COUNT)
}

/// For one solution, where the quicker ways have failed.
pub fn for_solving(problem: &Problem) -> Result<Box<dyn GeneralSearch>> {
    if_feasible(problem, MOST_NODES_TO_SOLVE)
}

fn if_feasible(problem: &Problem, most_without_tables: f64) -> Result<Box<dyn GeneralSearch>> {
    let search = new(problem)?;
    let area = problem.size().area();
    if area > MOST_SQUARES_IN_TABLES && search.estimate_nodes() > most_without_tables {
        too_large!(
            "past {MOST_SQUARES_IN_TABLES} squares this search is limited to \
             {most_without_tables:e} steps; use a smaller board, or fewer pieces"
        );
    }
    Ok(search)
}

#[test]
fn the_two_forms_agree_on_random_problems() {
    use crate::board::Symmetry;
    use crate::random::Random;
    use crate::{Piece, Pieces, Size, Square, Work};

    let work = Work::new().threads(1);
    let mut random = Random::new(17);
    for round in 0..600 {
        let rows = 1 + random.below(6);
        let cols = if round % 2 == 0 { rows } else { 1 + random.below(6) };
        let mut pieces = Pieces::default();
        for _ in 0..random.below(5) {
            let piece = Piece::ALL[random.below(Piece::ALL.len())];
            pieces = pieces.with(pieces.of(piece) + 1, piece);
        }
        let bare = Problem::new(Size::new(rows, cols).unwrap()).pieces(pieces);
        let mut problem = bare.torus(random.below(3) == 0);
        let [given, blocked] =
            [(); 2].map(|()| Square::new(random.below(rows) as u32, random.below(cols) as u32));
        if let Some((piece, _)) = pieces.kinds().last().filter(|_| round % 3 == 0) {
            problem = problem.place_pieces([(given, piece)]).unwrap();
        }
        if round % 5 == 0 && blocked != given {
            problem = problem.block_squares([blocked]).unwrap();
        }

        let group = Symmetry::keeping(&problem.board);
        let answers = |search: Box<dyn GeneralSearch>| {
            let count = search.count(&group, &work).unwrap();
            let fixed = group[1..].iter().map(|&symmetry| search.fixed_by(symmetry, &work));
            let fixed = fixed.collect::<Result<Vec<_>>>().unwrap();
            (count, fixed, search.list(&work).collect::<Result<Vec<_>>>().unwrap())
        };
        let without_tables = Box::new(SquareBySquare::new(&problem).unwrap());
        assert!(answers(new(&problem).unwrap()) == answers(without_tables), "{problem:?}");
    }
}
