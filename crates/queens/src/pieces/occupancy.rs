//! Which squares can still take which piece, on a board of any size.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::board::{Geometry, Line};
use crate::machine::memory;
use crate::{Piece, Problem, Result, Square};

#[derive(Clone)]
pub struct Occupancy {
    geometry: Geometry,
    /// Sorted.
    blocked: Arc<[Square]>,
    /// For each family, the lines with any piece on them, and those that a piece slides along.
    held: [FixedBitSet; 4],
    swept: [FixedBitSet; 4],
    /// The kinds in the problem that leap.
    leapers: Vec<Piece>,
    pub pieces: FxHashMap<Square, Piece>,
}

/// What it takes to lift a piece again.
pub struct UndoRecord {
    pub square: Square,
    pub piece: Piece,
    /// For each family, whether its line had a piece before this one.
    was_held: [bool; 4],
}

impl Occupancy {
    /// With the given pieces on it.
    pub fn new(problem: &Problem) -> Self {
        let mut occupancy = Self::without_pieces(problem);
        for (square, piece) in problem.board.pieces() {
            occupancy.put(square, piece);
        }
        occupancy
    }

    pub fn without_pieces(problem: &Problem) -> Self {
        let geometry = problem.geometry;
        let no_lines =
            || Line::ALL.map(|family| FixedBitSet::with_capacity(geometry.lines(family)));
        let kinds = problem.pieces.kinds().map(|(piece, _)| piece);
        Self {
            geometry,
            blocked: problem.board.blocked().into(),
            held: no_lines(),
            swept: no_lines(),
            leapers: kinds.filter(|piece| !piece.leaps().is_empty()).collect(),
            pieces: FxHashMap::default(),
        }
    }

    /// Refuses a board whose lines are too many for so many copies.
    pub fn require_memory(problem: &Problem, copies: usize) -> Result<()> {
        let lines: usize = Line::ALL.into_iter().map(|it| problem.geometry.lines(it)).sum();
        let bytes = (2 * lines / 8) as f64;
        memory::require(bytes * copies as f64, "searching this board")
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub fn allows(&self, square: Square, piece: Piece) -> bool {
        self.is_peaceful(square, piece) && self.blocked.binary_search(&square).is_err()
    }

    /// Whether the square is empty, and the piece on it would neither attack nor be attacked.
    pub fn is_peaceful(&self, square: Square, piece: Piece) -> bool {
        let geometry = self.geometry;
        let is_clear = |family: Line| {
            let forbidden = if piece.slides_along(family) { &self.held } else { &self.swept };
            !forbidden[family as usize].contains(geometry.line(family, square))
        };
        // Leaps can be reversed, so one look serves for attacking and for being attacked.
        let meets = |&leaper: &Piece| {
            let mut met = geometry.leaps(leaper, square).filter_map(|to| self.pieces.get(&to));
            met.any(|&other| piece == leaper || other == leaper)
        };
        Line::ALL.into_iter().all(is_clear)
            && !self.pieces.contains_key(&square)
            && !self.leapers.iter().any(meets)
    }

    /// The square must be [peaceful](Self::is_peaceful).
    pub fn put(&mut self, square: Square, piece: Piece) -> UndoRecord {
        let mut was_held = [false; 4];
        for family in Line::ALL {
            let line = self.geometry.line(family, square);
            was_held[family as usize] = self.held[family as usize].put(line);
            if piece.slides_along(family) {
                self.swept[family as usize].insert(line);
            }
        }
        self.pieces.insert(square, piece);
        UndoRecord { square, piece, was_held }
    }

    /// Lifts the piece that was put down last.
    pub fn take_back(&mut self, UndoRecord { square, was_held, .. }: UndoRecord) {
        for family in Line::ALL {
            let line = self.geometry.line(family, square);
            self.held[family as usize].set(line, was_held[family as usize]);
            // No other piece slides along this line, or the square would not have been peaceful.
            self.swept[family as usize].remove(line);
        }
        self.pieces.remove(&square);
    }
}
