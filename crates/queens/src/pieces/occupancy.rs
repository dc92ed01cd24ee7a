//! Which squares can still take which piece, on a board of any size.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::board::Line;
use crate::{Piece, Problem, Square};

pub struct Occupancy<'a> {
    problem: &'a Problem,
    /// For each family, the lines with any piece on them, and those that a piece slides along.
    held: [FixedBitSet; 4],
    swept: [FixedBitSet; 4],
    /// The kinds in the problem that leap.
    leapers: Vec<Piece>,
    pub pieces: HashMap<Square, Piece>,
}

impl<'a> Occupancy<'a> {
    /// With the given pieces on it.
    pub fn new(problem: &'a Problem) -> Self {
        let no_lines =
            || Line::ALL.map(|family| FixedBitSet::with_capacity(problem.geometry.lines(family)));
        let kinds = problem.pieces.kinds().map(|(piece, _)| piece);
        let leapers = kinds.filter(|piece| !piece.leaps().is_empty()).collect();
        let mut occupancy =
            Self { problem, held: no_lines(), swept: no_lines(), leapers, pieces: HashMap::new() };
        for (square, piece) in problem.board.pieces() {
            occupancy.put(square, piece);
        }
        occupancy
    }

    pub fn allows(&self, square: Square, piece: Piece) -> bool {
        self.is_peaceful(square, piece) && !self.problem.board.is_blocked(square)
    }

    /// Whether the square is empty, and the piece on it would neither attack nor be attacked.
    pub fn is_peaceful(&self, square: Square, piece: Piece) -> bool {
        let geometry = self.problem.geometry;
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

    pub fn put(&mut self, square: Square, piece: Piece) {
        for family in Line::ALL {
            let line = self.problem.geometry.line(family, square);
            self.held[family as usize].insert(line);
            if piece.slides_along(family) {
                self.swept[family as usize].insert(line);
            }
        }
        self.pieces.insert(square, piece);
    }
}
