//! Proofs by counting that so many pieces cannot fit.
//!
//! A torus only adds attacks, so a plain board's bounds hold there too.

use crate::board::Line;
use crate::{Piece, Problem};

/// Of the kinds that it limits, at most so many fit in all.
struct Bound {
    limits: fn(Piece) -> bool,
    most: u64,
    why: &'static str,
}

/// Why the pieces cannot fit, whatever is given.
pub fn too_many(problem: &Problem) -> Option<String> {
    bounds(problem).into_iter().find_map(|Bound { limits, most, why }| {
        let kinds = problem.pieces.kinds().filter(|&(piece, _)| limits(piece));
        let count = kinds.clone().map(|(_, count)| count as u64).fold(0, u64::saturating_add);
        let names: Vec<_> = kinds.map(|(piece, _)| format!("{}s", piece.name())).collect();
        let reason = || format!("at most {most} {} fit, not {count}: {why}", names.join(" and "));
        (count > most).then(reason)
    })
}

fn bounds(problem: &Problem) -> [Bound; 7] {
    let size = problem.size();
    let is_torus = problem.geometry.is_torus();
    let short = u64::from(size.shorter_side());
    let long = u64::from(size.longer_side());

    // The two one-square diagonals of a square board lie on one diagonal of the other family.
    let has_clashing_corners = size.is_square() && short > 1 && !is_torus;
    let diagonals = problem.geometry.lines(Line::Rising) as u64 - u64::from(has_clashing_corners);
    let blocks = if is_torus && short > 1 {
        // Each piece lies in two of the bands of two rows, and a band holds half its length.
        (short * (long / 2) / 2).min(long * (short / 2) / 2)
    } else {
        short.div_ceil(2) * long.div_ceil(2)
    };
    let knights = match short {
        1 => long,
        2 => long / 4 * 4 + 2 * (long % 4).min(2),
        _ => size.area().div_ceil(2),
    };
    let is_coprime_to_6 = !short.is_multiple_of(2) && !short.is_multiple_of(3);
    let polya_applies = is_torus && size.is_square() && !is_coprime_to_6;
    let sweepers = problem.pieces.kinds().filter(|&(piece, _)| piece.slides_along(Line::Row));
    let sweepers: u64 = sweepers.map(|(_, count)| count as u64).sum();

    [
        Bound {
            limits: |piece| piece.slides_along(Line::Row),
            most: short,
            why: "each needs a row and a column of its own",
        },
        Bound {
            limits: |piece| piece.slides_along(Line::Rising),
            most: diagonals,
            why: "each needs diagonals of its own",
        },
        Bound {
            limits: |piece| matches!(piece, Piece::King | Piece::Queen | Piece::Amazon),
            most: blocks,
            why: "no 2x2 block holds two",
        },
        Bound {
            limits: |piece| matches!(piece, Piece::Knight | Piece::Amazon),
            most: knights,
            why: "squares pair off a knight's move apart",
        },
        Bound {
            limits: |piece| matches!(piece, Piece::Queen | Piece::Amazon),
            most: if polya_applies { short.saturating_sub(1) } else { u64::MAX },
            why: "by Pólya's theorem, n queens fit an n × n torus only if n is coprime to 6",
        },
        Bound {
            limits: |piece| !piece.slides_along(Line::Row),
            most: short.saturating_sub(sweepers) * long.saturating_sub(sweepers),
            why: "the other pieces leave only so many squares off their rows and columns",
        },
        Bound {
            limits: |_| true,
            most: size.area() - problem.board.blocked().len() as u64,
            why: "each needs a free square",
        },
    ]
}
