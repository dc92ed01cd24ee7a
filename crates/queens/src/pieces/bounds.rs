//! Proofs by counting that so many pieces cannot fit.

use crate::board::Line;
use crate::{Piece, Problem};

/// Why the pieces cannot fit, whatever is given. A torus only adds attacks, so a plain board's bounds hold there too.
pub fn too_many(problem: &Problem) -> Option<String> {
    let (size, geometry, pieces) = (problem.size(), problem.geometry, problem.pieces);
    let (short, long) = (u64::from(size.rows.min(size.cols)), u64::from(size.rows.max(size.cols)));
    let exceeds = |is_limited: &dyn Fn(Piece) -> bool, most: u64, why: &str| {
        let kinds = pieces.kinds().filter(|&(piece, _)| is_limited(piece));
        let names: Vec<_> = kinds.clone().map(|(piece, _)| format!("{}s", piece.name())).collect();
        let count: u64 = kinds.map(|(_, count)| count as u64).fold(0, u64::saturating_add);
        (count > most).then(|| format!("at most {most} {} fit, not {count}: {why}", names.join(" and ")))
    };
    let slides = |family| move |piece: Piece| piece.lines().contains(&family);
    let diagonals = geometry.lines(Line::Rising) as u64;
    // The two one-square diagonals of a square board lie on one diagonal of the other family.
    let corners = u64::from(size.is_square() && short > 1 && !geometry.is_torus());
    let knights = match short {
        1 => long,
        2 => long / 4 * 4 + 2 * (long % 4).min(2),
        _ => size.area().div_ceil(2),
    };
    let rules_block = |piece: Piece| piece == Piece::King || piece.lines().len() == 4;
    let blocks = match geometry.is_torus() && short > 1 {
        // Each piece lies in two of the bands of two rows, and a band holds half its length.
        true => (short * (long / 2) / 2).min(long * (short / 2) / 2),
        false => short.div_ceil(2) * long.div_ceil(2),
    };
    let is_toroidal_queens = geometry.is_torus() && short == long && (short % 2 == 0 || short % 3 == 0);
    let sweeping = pieces.kinds().filter(|&(piece, _)| slides(Line::Row)(piece)).map(|(_, count)| count as u64).sum();
    let unswept = short.saturating_sub(sweeping) * long.saturating_sub(sweeping);
    let why_unswept = "the other pieces leave only so many squares off their rows and columns";
    exceeds(&slides(Line::Row), short, "each needs a row and a column of its own")
        .or_else(|| exceeds(&slides(Line::Rising), diagonals - corners, "each needs diagonals of its own"))
        .or_else(|| exceeds(&rules_block, blocks, "no 2x2 block holds two"))
        .or_else(|| {
            exceeds(&|piece| piece.leaps().contains(&(1, 2)), knights, "squares pair off a knight's move apart")
        })
        .or_else(|| {
            let why = "by Pólya's theorem, n queens fit an n × n torus only if n is coprime to 6";
            exceeds(&|piece| piece.lines().len() == 4, short.saturating_sub(1), why).filter(|_| is_toroidal_queens)
        })
        .or_else(|| exceeds(&|piece| !slides(Line::Row)(piece), unswept, why_unswept))
        .or_else(|| exceeds(&|_| true, size.area() - problem.board.blocked().len() as u64, "each needs a free square"))
}
