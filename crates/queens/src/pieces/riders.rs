//! Counts rooks or bishops without placing them, by rook polynomials.
//!
//! Each takes one line from each of two families and nothing more, so bishops are rooks on a board turned by 45°, one
//! board for each colour. A polynomial's kth coefficient is the number of ways to place k.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::binomial;
use super::packing::Occupancy;
use crate::board::Line;
use crate::error::too_large;
use crate::work::Pulse;
use crate::{Piece, Problem, Result, Square, Work};

const MAX_ROOKS: usize = 100_000;
const MAX_BISHOPS_AREA: u64 = 2000 * 2000;
/// The most sets of columns that the general method may track.
const MAX_SETS_LOG: usize = 22;

type Polynomial = Vec<BigUint>;

/// None if the problem is not rooks or bishops alone, or its blocked squares leave no pattern to use.
pub fn count(problem: &Problem, work: &Work) -> Result<Option<BigUint>> {
    let (size, geometry, k) = (problem.size(), problem.geometry, problem.missing().total());
    let Some(piece @ (Piece::Rook | Piece::Bishop)) = problem.pieces.only_kind() else { return Ok(None) };
    let (occupancy, mut pulse) = (Occupancy::new(problem), Pulse::new(work));
    let polynomial = |squares: &mut dyn Iterator<Item = Square>, pulse: &mut Pulse| {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for square in squares {
            let [row, col] = [0, 1].map(|family| geometry.line(piece.lines()[family], square));
            rows.entry(row).or_default().push(col);
        }
        rook_polynomial(rows.into_values().collect(), k, pulse)
    };
    if piece == Piece::Rook {
        if k > MAX_ROOKS {
            too_large!("counting is limited to {MAX_ROOKS} rooks, and there are {k}");
        }
        let (bare, given) = (Problem::new(size).board, problem.board.pieces().len());
        let mut blocked =
            problem.board.blocked().iter().copied().filter(|&square| occupancy.allows(&bare, square, piece));
        if let Some(on_blocked) = polynomial(&mut blocked, &mut pulse)? {
            return avoiding(&on_blocked, [size.rows() - given, size.cols() - given], k, work).map(Some);
        }
    }
    if size.area() > MAX_BISHOPS_AREA {
        too_large!("this count is limited to {MAX_BISHOPS_AREA} squares, and the board has {}", size.area());
    }
    // Rooks change colour, and so do bishops on a torus with an odd number of diagonals.
    let is_split = piece == Piece::Bishop && (!geometry.is_torus() || geometry.lines(Line::Rising) % 2 == 0);
    let mut colour = |colour: u32| {
        let squares = size.squares().filter(|it| if is_split { (it.row + it.col) % 2 } else { 0 } == colour);
        polynomial(&mut squares.filter(|&square| occupancy.allows(&problem.board, square, piece)), &mut pulse)
    };
    let Some((even, odd)) = colour(0)?.zip(colour(1)?) else { return Ok(None) };
    Ok(Some(even.iter().enumerate().filter_map(|(on_even, ways)| Some(ways * odd.get(k - on_even)?)).sum()))
}

/// By inclusion and exclusion, the ways to put `k` rooks on a full board and none on some squares, given their polynomial.
fn avoiding(on_blocked: &Polynomial, [rows, cols]: [usize; 2], k: usize, work: &Work) -> Result<BigUint> {
    let mut total = BigInt::ZERO;
    for (fixed, ways) in on_blocked.iter().enumerate().filter(|&(_, ways)| *ways != BigUint::ZERO) {
        let mut term = ways * binomial((rows - fixed) as u64, (k - fixed) as u64);
        for choices in cols - k + 1..=cols - fixed {
            work.check()?;
            term *= choices;
        }
        total += if fixed % 2 == 0 { BigInt::from(term) } else { -BigInt::from(term) };
    }
    Ok(total.into_parts().1)
}

/// Up to degree `k`. Each row lists its columns.
fn rook_polynomial(mut rows: Vec<Vec<usize>>, k: usize, pulse: &mut Pulse) -> Result<Option<Polynomial>> {
    rows.iter_mut().for_each(|row| row.sort_unstable());
    let mut by_len: Vec<_> = rows.iter().collect();
    by_len.sort_by_key(|row| row.len());
    let has_twins = rows.iter().any(|row| row.windows(2).any(|pair| pair[0] == pair[1]));
    if has_twins || !by_len.windows(2).all(|pair| pair[0].iter().all(|col| pair[1].binary_search(col).is_ok())) {
        return by_column_sets(&rows, k, pulse);
    }
    // Each row includes the shorter ones, so it loses exactly one square to each rook in those.
    let mut ways = vec![BigUint::from(1u8)];
    for row in by_len {
        ways.resize((ways.len() + 1).min(k + 1), BigUint::ZERO);
        for rooks in (1..ways.len()).rev() {
            pulse.step()?;
            let added = &ways[rooks - 1] * row.len().saturating_sub(rooks - 1);
            ways[rooks] += added;
        }
    }
    Ok(Some(ways))
}

/// Goes row by row, and tracks which of the columns that later rows need are taken.
fn by_column_sets(rows: &[Vec<usize>], k: usize, pulse: &mut Pulse) -> Result<Option<Polynomial>> {
    let last_row: BTreeMap<_, _> =
        rows.iter().enumerate().flat_map(|(at, row)| row.iter().map(move |&col| (col, at))).collect();
    // A column has a bit only from its first row to its last.
    let (mut slots, mut steps) = ([None; MAX_SETS_LOG], Vec::new());
    for (at, row) in rows.iter().enumerate() {
        let mut bits = Vec::new();
        for &col in row {
            let slot = slots.iter().position(|&it| it == Some(col)).or_else(|| slots.iter().position(Option::is_none));
            let Some(slot) = slot else { return Ok(None) };
            slots[slot] = Some(col);
            bits.push(1u32 << slot);
        }
        slots = slots.map(|slot| slot.filter(|col| last_row[col] > at));
        steps.push((bits, slots.iter().zip(0..).map(|(slot, bit)| u32::from(slot.is_some()) << bit).sum::<u32>()));
    }
    let mut table = BTreeMap::from([((0, 0), BigUint::from(1u8))]);
    for (bits, needed) in steps {
        for ((taken, rooks), ways) in std::mem::take(&mut table) {
            pulse.step()?;
            for bit in bits.iter().filter(|&bit| taken & bit == 0 && rooks < k) {
                *table.entry(((taken | bit) & needed, rooks + 1)).or_default() += &ways;
            }
            *table.entry((taken & needed, rooks)).or_default() += ways;
        }
    }
    Ok(Some(table.into_values().collect()))
}
