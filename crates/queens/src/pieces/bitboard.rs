//! The general search, for any mix of pieces.
//!
//! Kinds are placed in turn, the one that attacks most first. Each keeps a bitboard of the squares left to it. A square
//! that has been tried is taken off that bitboard, so the pieces of a kind come in one order and no placement is found
//! twice.

use fearless_simd::{Level, Simd, dispatch};

use super::packing::Occupancy;
use super::squares::Squares;
use crate::board::{Line, Symmetry};
use crate::error::too_large;
use crate::random::Random;
use crate::work::Pulse;
use crate::{Piece, Problem, Result, Size, Square, Work};

const MAX_AREA: u64 = 4096;
/// With fewer pieces of a kind to go, proving that they cannot fit costs more than trying.
const WORTH_BOUNDING: usize = 4;

/// The search, whatever the width of its bitboards.
pub trait Bitboards: Send {
    /// About how many placements a count has to visit.
    fn estimate(&self) -> f64;
    /// The number of solutions. The group must map the problem to itself.
    fn count(&self, group: &[Symmetry], work: &Work) -> Result<u128>;
    /// The number of solutions that a symmetry of the problem leaves as they are.
    fn fixed_by(&self, symmetry: Symmetry, work: &Work) -> Result<u128>;
    /// The pieces that the next solution adds to the given ones.
    fn next(&mut self, work: &Work) -> Result<Option<Vec<(Square, Piece)>>>;
}

pub fn new(problem: &Problem) -> Result<Box<dyn Bitboards>> {
    Ok(match problem.size().area() {
        0..=64 => Box::new(Search::<1>::new(problem)),
        65..=128 => Box::new(Search::<2>::new(problem)),
        129..=256 => Box::new(Search::<4>::new(problem)),
        257..=1024 => Box::new(Search::<16>::new(problem)),
        1025..=MAX_AREA => Box::new(Search::<64>::new(problem)),
        area => too_large!(
            "searching for these pieces is limited to {MAX_AREA} squares, and the board has {area}; use a smaller one"
        ),
    })
}

/// Pieces of one kind that are still to be placed.
#[derive(Clone, Copy)]
struct Stage<const W: usize> {
    kind: usize,
    left: usize,
    free: Squares<W>,
}

#[derive(Clone)]
struct Kind<const W: usize> {
    piece: Piece,
    /// For each square, itself and those that the piece attacks from it.
    reach: Vec<Squares<W>>,
    /// The board, cut into parts that each hold at most one such piece.
    parts: Vec<Squares<W>>,
}

struct Search<const W: usize> {
    size: Size,
    kinds: Vec<Kind<W>>,
    start: Vec<Stage<W>>,
    /// While listing: the stages at each depth, and the pieces placed so far.
    stack: Vec<Vec<Stage<W>>>,
    placed: Vec<(Square, Piece)>,
}

impl<const W: usize> Kind<W> {
    fn new(piece: Piece, reach: Vec<Squares<W>>, mut free: Squares<W>) -> Self {
        let mut parts = Vec::new();
        while !free.is_empty() {
            let mut candidates = free;
            let next =
                || candidates.pop_first().inspect(|&square| candidates = candidates.intersection(&reach[square]));
            parts.push(std::iter::from_fn(next).collect());
            free = free.minus(&parts[parts.len() - 1]);
        }
        Self { piece, reach, parts }
    }

    #[inline(always)]
    fn has_room(&self, stage: &Stage<W>) -> bool {
        self.parts.iter().filter(|part| !part.intersection(&stage.free).is_empty()).nth(stage.left - 1).is_some()
    }
}

impl<const W: usize> Search<W> {
    fn new(problem: &Problem) -> Self {
        let (size, geometry, occupancy) = (problem.size(), problem.geometry, Occupancy::new(problem));
        let mut search = Self { size, kinds: Vec::new(), start: Vec::new(), stack: Vec::new(), placed: Vec::new() };
        let lines = Line::ALL.map(|family| {
            let line = |line| search.set(size.squares().filter(|&square| geometry.line(family, square) == line));
            (0..geometry.lines(family)).map(line).collect::<Vec<_>>()
        });
        for (kind, (piece, left)) in problem.missing().kinds().enumerate() {
            let reach = |from| {
                let slides = piece.lines().iter().map(|&family| &lines[family as usize][geometry.line(family, from)]);
                slides.fold(search.set(geometry.leaps(piece, from).chain([from])), |all, line| all.union(line))
            };
            let free = search.set(size.squares().filter(|&square| occupancy.allows(&problem.board, square, piece)));
            search.kinds.push(Kind::new(piece, size.squares().map(reach).collect(), free));
            search.start.push(Stage { kind, left, free });
        }
        search.stack.push(search.start.clone());
        search
    }

    fn set(&self, squares: impl IntoIterator<Item = Square>) -> Squares<W> {
        squares.into_iter().map(|square| self.number(square)).collect()
    }

    fn number(&self, square: Square) -> usize {
        (square.row * self.size.cols + square.col) as usize
    }

    fn square(&self, number: usize) -> Square {
        Square::new(number as u32 / self.size.cols, number as u32 % self.size.cols)
    }

    /// What is left to a stage once a piece of some kind stands on a square: neither may attack the other.
    #[inline(always)]
    fn narrowed(&self, stage: &Stage<W>, kind: usize, square: usize) -> Squares<W> {
        stage.free.minus(&self.kinds[kind].reach[square].union(&self.kinds[stage.kind].reach[square]))
    }

    /// The stages after the first one places a piece.
    #[inline(always)]
    fn after<'a>(&'a self, stages: &'a [Stage<W>], square: usize) -> impl Iterator<Item = Stage<W>> + 'a {
        let Stage { kind, left, .. } = stages[0];
        stages.iter().enumerate().skip(usize::from(left == 1)).map(move |(index, stage)| Stage {
            kind: stage.kind,
            left: stage.left - usize::from(index == 0),
            free: self.narrowed(stage, kind, square),
        })
    }

    /// The stages are the first `len` of `arena`, and deeper levels use the rest of it.
    fn count_below<S: Simd>(&self, simd: S, arena: &mut [Stage<W>], len: usize, pulse: &mut Pulse) -> Result<u128> {
        // Only for the CPU's own instruction to count bits.
        simd.vectorize(
            #[inline(always)]
            || {
                let (stages, deeper) = arena.split_at_mut(len);
                match stages {
                    [] => return Ok(1),
                    [Stage { left: 1, free, .. }] => return Ok(free.len().into()),
                    _ => pulse.step()?,
                }
                let (Stage { kind, left, .. }, mut total) = (stages[0], 0);
                if let Some(pairs) = self.last_two(stages) {
                    return Ok(pairs.into());
                }
                while left < WORTH_BOUNDING || self.kinds[kind].has_room(&stages[0]) {
                    let Some(square) = stages[0].free.pop_first() else { break };
                    let (mut len, mut is_dead) = (0, false);
                    for (stage, slot) in self.after(stages, square).zip(&mut *deeper) {
                        is_dead |= stage.free.is_empty();
                        *slot = stage;
                        len += 1;
                    }
                    if !is_dead {
                        total += match self.last_two(&mut deeper[..len]) {
                            Some(pairs) => pairs.into(),
                            None => self.count_below(simd, deeper, len, pulse)?,
                        };
                    }
                }
                Ok(total)
            },
        )
    }

    /// Most of the tree is its last two levels, so they have a loop of their own.
    #[inline(always)]
    fn last_two(&self, stages: &mut [Stage<W>]) -> Option<u32> {
        let mut pairs = 0;
        match stages {
            [only @ Stage { left: 2, .. }] => {
                let reach = &self.kinds[only.kind].reach;
                while let Some(square) = only.free.pop_first() {
                    pairs += only.free.minus(&reach[square]).len();
                }
            }
            [first @ Stage { left: 1, .. }, last @ Stage { left: 1, .. }] => {
                let (one, other) = (&self.kinds[first.kind].reach, &self.kinds[last.kind].reach);
                while let Some(square) = first.free.pop_first() {
                    pairs += last.free.minus(&one[square].union(&other[square])).len();
                }
            }
            _ => return None,
        }
        Some(pairs)
    }

    /// Splits the solutions by the first orbit of squares that holds a piece of the first kind, and by which squares of
    /// it do. Of those choices that the group maps to each other, one is counted for all.
    fn count_from(&self, start: &[Stage<W>], group: &[Symmetry], work: &Work) -> Result<u128> {
        let Some(first) = start.first() else { return Ok(1) };
        let image = |symmetry: &Symmetry, square| self.number(symmetry.apply(self.square(square), self.size));
        let (mut later, mut tasks) = (first.free, Vec::new());
        while let Some(least) = later.iter().next() {
            let orbit: Squares<W> = group.iter().map(|symmetry| image(symmetry, least)).collect();
            later = later.minus(&orbit);
            for subset in (1..1u32 << orbit.len()).filter(|subset| subset.count_ones() as usize <= first.left) {
                let chosen: Vec<_> =
                    orbit.iter().zip(0..).filter(|(_, bit)| subset >> bit & 1 != 0).map(|it| it.0).collect();
                let sorted_image =
                    |it| chosen.iter().map(|&square| image(it, square)).collect::<Squares<W>>().iter().collect();
                let images: std::collections::BTreeSet<Vec<_>> = group.iter().map(sorted_image).collect();
                if images.first() == Some(&chosen) {
                    tasks.push((chosen, later, images.len() as u128));
                }
            }
        }
        let room = start.len() * (1 + start.iter().map(|stage| stage.left).sum::<usize>());
        work.sum(&tasks, |(chosen, later, weight)| {
            let mut stages = start.to_vec();
            stages[0].free = later.union(&chosen.iter().copied().collect());
            for &square in chosen {
                if !stages[0].free.contains(square) {
                    return Ok(0);
                }
                stages = self.after(&stages, square).collect();
            }
            let len = stages.len();
            stages.resize(room, *first);
            Ok(weight
                * dispatch!(Level::new(), simd => self.count_below(simd, &mut stages, len, &mut Pulse::new(work)))?)
        })
    }
}

impl<const W: usize> Bitboards for Search<W> {
    fn estimate(&self) -> f64 {
        const PROBES: usize = 100;
        let (mut random, mut nodes) = (Random::new(0), 0.0);
        for _ in 0..PROBES {
            let (mut stages, mut width) = (self.start.clone(), 1.0);
            while let Some(stage) =
                stages.first().filter(|stage| !stage.free.is_empty() && self.kinds[stage.kind].has_room(stage))
            {
                nodes += width;
                // The probe places a kind's pieces in any order, and the search in only one.
                width *= f64::from(stage.free.len()) / (self.start[stage.kind].left - stage.left + 1) as f64;
                let square = stage.free.iter().nth(random.below(stage.free.len() as usize)).unwrap_or(0);
                stages = self.after(&stages, square).collect();
            }
        }
        nodes / PROBES as f64
    }

    fn count(&self, group: &[Symmetry], work: &Work) -> Result<u128> {
        self.count_from(&self.start, group, work)
    }

    /// Such a solution is made of whole orbits, so this is the same search with an orbit for a piece.
    fn fixed_by(&self, symmetry: Symmetry, work: &Work) -> Result<u128> {
        let orbits: Vec<_> = self.size.squares().map(|square| self.set(symmetry.orbit(square, self.size))).collect();
        let (mut kinds, mut choices) = (Vec::new(), vec![Vec::new()]);
        for (Stage { kind, left, free }, Kind { piece, reach, .. }) in self.start.iter().copied().zip(&self.kinds) {
            let is_usable = |&square: &usize| {
                orbits[square].iter().next() == Some(square) && orbits[square].intersection(&reach[square]).len() == 1
            };
            let reach_of =
                |orbit: &Squares<W>| orbit.iter().fold(Squares::NONE, |all, square| all.union(&reach[square]));
            kinds.push(Kind::new(
                *piece,
                orbits.iter().map(reach_of).collect(),
                free.iter().filter(is_usable).collect(),
            ));
            let of_len = |len| free.iter().filter(is_usable).filter(|&square| orbits[square].len() == len).collect();
            let free: [Squares<W>; 3] = [1, 2, 4].map(of_len);
            // Every way to make up the kind's number from orbits of one, two and four squares.
            let shares = (0..=left / 4).flat_map(|fours| {
                (0..=left / 2 - 2 * fours).map(move |twos| [left - 2 * twos - 4 * fours, twos, fours])
            });
            let shares: Vec<_> = shares
                .filter(|share| share.iter().zip(&free).all(|(&left, free)| left <= free.len() as usize))
                .collect();
            let extend = |stages: &Vec<Stage<W>>, share: &[usize; 3]| {
                let added =
                    share.iter().zip(free).filter(|it| *it.0 > 0).map(|(&left, free)| Stage { kind, left, free });
                stages.iter().copied().chain(added).collect()
            };
            choices = choices.iter().flat_map(|stages| shares.iter().map(|share| extend(stages, share))).collect();
        }
        let search = Self { size: self.size, kinds, start: Vec::new(), stack: Vec::new(), placed: Vec::new() };
        choices.iter().map(|stages| search.count_from(stages, &[Symmetry::IDENTITY], work)).sum()
    }

    fn next(&mut self, work: &Work) -> Result<Option<Vec<(Square, Piece)>>> {
        let mut pulse = Pulse::new(work);
        work.check()?;
        while let Some(mut stages) = self.stack.pop() {
            pulse.step()?;
            self.placed.truncate(self.stack.len());
            if stages.is_empty() {
                return Ok(Some(self.placed.clone()));
            }
            let has_room = stages.iter().all(|stage| self.kinds[stage.kind].has_room(stage));
            if let Some(square) = stages[0].free.pop_first().filter(|_| has_room) {
                self.placed.push((self.square(square), self.kinds[stages[0].kind].piece));
                let deeper = self.after(&stages, square).collect();
                self.stack.extend([stages, deeper]);
            }
        }
        Ok(None)
    }
}
