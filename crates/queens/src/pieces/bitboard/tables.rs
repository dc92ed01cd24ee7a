//! What each kind of piece attacks, and what placing one leaves to the others. `W` is the number of
//! words in a bitboard.

use super::square_set::SquareSet;
use crate::board::Line;
use crate::pieces::occupancy::Occupancy;
use crate::{Piece, Problem, Size, Square};

/// Pieces of one kind that are still to be placed. A node of the search is a list of these.
#[derive(Clone, Copy)]
pub struct Stage<const W: usize> {
    /// An index into [`MoveTables::kinds`].
    pub kind: usize,
    pub left: usize,
    pub free: SquareSet<W>,
}

pub struct Kind<const W: usize> {
    pub piece: Piece,
    /// For each square, itself and those that the piece attacks from it.
    pub reach: Vec<SquareSet<W>>,
    /// The board, cut into parts that each hold at most one such piece.
    parts: Vec<SquareSet<W>>,
}

impl<const W: usize> Kind<W> {
    pub fn new(piece: Piece, reach: Vec<SquareSet<W>>, mut free: SquareSet<W>) -> Self {
        let mut parts = Vec::new();
        while !free.is_empty() {
            // Greedily gather squares that all attack each other.
            let mut squares = Vec::new();
            let mut candidates = free;
            while let Some(square) = candidates.pop_first() {
                squares.push(square);
                candidates = candidates.intersection(&reach[square]);
            }
            let part = squares.into_iter().collect();
            free = free.minus(&part);
            parts.push(part);
        }
        Self { piece, reach, parts }
    }
}

pub struct MoveTables<const W: usize> {
    pub size: Size,
    pub kinds: Vec<Kind<W>>,
    /// The root of the search.
    pub start: Vec<Stage<W>>,
}

impl<const W: usize> MoveTables<W> {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let geometry = problem.geometry;
        let mut tables = Self { size, kinds: Vec::new(), start: Vec::new() };
        let lines = Line::ALL.map(|family| {
            let on_line =
                |line| size.squares().filter(move |&at| geometry.line(family, at) == line);
            (0..geometry.lines(family)).map(|line| tables.set(on_line(line))).collect::<Vec<_>>()
        });
        let occupancy = Occupancy::new(problem);
        for (kind, (piece, left)) in problem.missing().kinds().enumerate() {
            let reach_from = |from| {
                let mut reach = tables.set(geometry.leaps(piece, from).chain([from]));
                for &family in piece.lines() {
                    reach = reach.union(&lines[family as usize][geometry.line(family, from)]);
                }
                reach
            };
            let reach = size.squares().map(reach_from).collect();
            let free = tables.set(size.squares().filter(|&at| occupancy.allows(at, piece)));
            tables.kinds.push(Kind::new(piece, reach, free));
            tables.start.push(Stage { kind, left, free });
        }
        tables
    }

    pub fn set(&self, squares: impl IntoIterator<Item = Square>) -> SquareSet<W> {
        squares.into_iter().map(|square| self.number(square)).collect()
    }

    pub fn number(&self, square: Square) -> usize {
        (square.row * self.size.cols + square.col) as usize
    }

    pub fn square(&self, number: usize) -> Square {
        Square::new(number as u32 / self.size.cols, number as u32 % self.size.cols)
    }

    /// False if fewer parts have a free square than there are pieces to place.
    #[inline(always)]
    pub fn has_room(&self, stage: &Stage<W>) -> bool {
        if stage.left == 1 {
            return !stage.free.is_empty();
        }
        let parts = self.kinds[stage.kind].parts.iter();
        parts
            .filter(|part| !part.intersection(&stage.free).is_empty())
            .nth(stage.left - 1)
            .is_some()
    }

    /// The stages after the first one places a piece.
    #[inline(always)]
    pub fn after<'a>(
        &'a self,
        stages: &'a [Stage<W>],
        square: usize,
    ) -> impl Iterator<Item = Stage<W>> + 'a {
        let Stage { kind: placed, left, .. } = stages[0];
        let finished = usize::from(left == 1);
        stages.iter().enumerate().skip(finished).map(move |(index, stage)| {
            // Neither piece may attack the other.
            let attacked = &self.kinds[placed].reach[square];
            let attacking = &self.kinds[stage.kind].reach[square];
            Stage {
                kind: stage.kind,
                left: stage.left - usize::from(index == 0),
                free: stage.free.minus(&attacked.union(attacking)),
            }
        })
    }
}
