//! Counts rooks or bishops without placing them, by rook polynomials.
//!
//! Each takes one line from each of two families and nothing more, so bishops are rooks on a board
//! turned by 45°, one board for each colour. A polynomial's kth coefficient is the number of ways
//! to place k.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::binomial::{binomial, words_in};
use super::occupancy::Occupancy;
use crate::board::Line;
use crate::machine::memory::MemoryGauge;
use crate::work::StepCounter;
use crate::{Piece, Problem, Result, Square, Work, too_large};

/// With this many, the answer has half a million digits.
const MAX_ROOKS: usize = 100_000;
/// The most squares that are looked at one by one.
const MAX_AREA: u64 = 2000 * 2000;
/// The most columns that are tracked at once. The table has an entry for every set of them.
const MAX_TRACKED: usize = 22;
/// A table's entry, beside the digits of its number.
const BYTES_PER_ENTRY: usize = 100;
/// So many words of a large number are multiplied in the time of one step of a search.
const WORDS_PER_STEP: f64 = 20.0;

type Polynomial = Vec<BigUint>;

pub struct RookPolynomials {
    to_place: usize,
    /// At most how many 64-bit words the answer has.
    words: f64,
    boards: RookBoards,
}

enum RookBoards {
    /// The open rows and columns of a whole board, less the squares of this one.
    AllBut { rows: usize, cols: usize, blocked: RookBoard },
    /// Two boards that share no line.
    Colours([RookBoard; 2]),
}

impl RookPolynomials {
    /// None if the problem is not rooks or bishops alone, or if its squares are too many or leave
    /// no pattern to use.
    pub fn new(problem: &Problem) -> Result<Option<Self>> {
        let Some(piece @ (Piece::Rook | Piece::Bishop)) = problem.pieces.only_kind() else {
            return Ok(None);
        };
        let size = problem.size();
        let to_place = problem.missing().total();
        let words = to_place as f64 * (size.area() as f64).log2().max(0.0) / 64.0;
        Occupancy::require_memory(problem, 1)?;
        let occupancy = Occupancy::new(problem);
        if piece == Piece::Rook {
            if to_place > MAX_ROOKS {
                too_large!("counting is limited to {MAX_ROOKS} rooks, and there are {to_place}");
            }
            let blocked = problem.board.blocked().iter().copied();
            let in_open_lines = blocked.filter(|&square| occupancy.is_peaceful(square, piece));
            if let Some(blocked) = RookBoard::new(problem, piece, in_open_lines) {
                let given = problem.board.pieces().len();
                let boards = RookBoards::AllBut {
                    rows: size.rows() - given,
                    cols: size.cols() - given,
                    blocked,
                };
                return Ok(Some(Self { to_place, words, boards }));
            }
        }
        if size.area() > MAX_AREA {
            return Ok(None);
        }
        // Rooks change colour, and so do bishops on a torus with an odd number of diagonals.
        let geometry = problem.geometry;
        let wraps_oddly = geometry.is_torus() && geometry.lines(Line::Rising) % 2 == 1;
        let keeps_colour = piece == Piece::Bishop && !wraps_oddly;
        let colour_of = |at: &Square| if keeps_colour { (at.row + at.col) % 2 } else { 0 };
        let board_of = |colour| {
            let squares = size.squares().filter(|square| colour_of(square) == colour);
            RookBoard::new(problem, piece, squares.filter(|&at| occupancy.allows(at, piece)))
        };
        let Some((even, odd)) = board_of(0).zip(board_of(1)) else { return Ok(None) };
        Ok(Some(Self { to_place, words, boards: RookBoards::Colours([even, odd]) }))
    }

    /// At most about how many steps of a search would take as long.
    pub fn steps(&self) -> f64 {
        let entries = match &self.boards {
            RookBoards::AllBut { blocked, .. } => blocked.entries() + 1.0,
            RookBoards::Colours(boards) => boards.iter().map(RookBoard::entries).sum(),
        };
        entries * self.to_place as f64 * (1.0 + self.words / WORDS_PER_STEP)
    }

    pub fn count(&self, work: &Work) -> Result<BigUint> {
        let k = self.to_place;
        let mut counter = StepCounter::new(work);
        match &self.boards {
            RookBoards::AllBut { rows, cols, blocked } => {
                avoiding(&blocked.polynomial(k, &mut counter)?, *rows, *cols, k, &mut counter)
            }
            RookBoards::Colours([even, odd]) => {
                let even = even.polynomial(k, &mut counter)?;
                let odd = odd.polynomial(k, &mut counter)?;
                let product =
                    |(on_even, ways): (usize, &BigUint)| Some(ways * odd.get(k - on_even)?);
                Ok(even.iter().enumerate().filter_map(product).sum())
            }
        }
    }
}

/// By inclusion and exclusion, the ways to put `k` rooks on a whole board and none on some squares,
/// given their polynomial.
fn avoiding(
    on_blocked: &Polynomial,
    rows: usize,
    cols: usize,
    k: usize,
    counter: &mut StepCounter,
) -> Result<BigUint> {
    let mut total = BigInt::ZERO;
    for (fixed, ways) in on_blocked.iter().enumerate().filter(|&(_, ways)| *ways != BigUint::ZERO) {
        // The other rooks choose their rows, and then each a column in turn.
        let mut term = ways * binomial((rows - fixed) as u64, (k - fixed) as u64, counter)?;
        for choices in cols - k + 1..=cols - fixed {
            counter.stride(words_in(&term))?;
            term *= choices;
        }
        total += if fixed % 2 == 0 { BigInt::from(term) } else { -BigInt::from(term) };
    }
    Ok(total.magnitude().clone())
}

/// Some squares, in a form from which their polynomial follows.
enum RookBoard {
    /// Each row includes all the shorter ones, so only their lengths matter. The shortest is first.
    Staircase(Vec<usize>),
    Irregular(Vec<TrackedRow>),
}

/// A column has a bit only from its first row to its last, so few bits may serve many columns.
struct TrackedRow {
    /// The bit of each square's column.
    squares: Vec<u32>,
    /// The columns that later rows also have.
    still_needed: u32,
}

impl RookBoard {
    /// None if too many columns would have to be tracked.
    fn new(problem: &Problem, piece: Piece, squares: impl Iterator<Item = Square>) -> Option<Self> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for square in squares {
            let [row, col] =
                [0, 1].map(|family| problem.geometry.line(piece.lines()[family], square));
            rows.entry(row).or_default().push(col);
        }
        let mut rows: Vec<_> = rows.into_values().collect();
        for row in &mut rows {
            row.sort_unstable();
        }
        Self::staircase(&rows).or_else(|| Self::irregular(&rows))
    }

    fn staircase(rows: &[Vec<usize>]) -> Option<Self> {
        let mut by_len: Vec<_> = rows.iter().collect();
        by_len.sort_by_key(|row| row.len());
        // On a torus two diagonals may cross twice.
        let crosses_once = |row: &Vec<usize>| row.is_sorted_by(|a, b| a < b);
        let nests =
            |pair: &[&Vec<usize>]| pair[0].iter().all(|col| pair[1].binary_search(col).is_ok());
        let is_staircase = rows.iter().all(crosses_once) && by_len.windows(2).all(nests);
        is_staircase.then(|| Self::Staircase(by_len.iter().map(|row| row.len()).collect()))
    }

    fn irregular(rows: &[Vec<usize>]) -> Option<Self> {
        let mut last_row_of = BTreeMap::new();
        for (index, row) in rows.iter().enumerate() {
            last_row_of.extend(row.iter().map(|&col| (col, index)));
        }
        let mut column_of_bit = [None; MAX_TRACKED];
        let mut tracked = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let mut squares = Vec::new();
            for &col in row {
                let bit_with = |wanted| column_of_bit.iter().position(|&held| held == wanted);
                let bit = bit_with(Some(col)).or_else(|| bit_with(None))?;
                column_of_bit[bit] = Some(col);
                squares.push(1 << bit);
            }
            column_of_bit = column_of_bit.map(|held| held.filter(|col| last_row_of[col] > index));
            let in_use = (0..MAX_TRACKED).filter(|&bit| column_of_bit[bit].is_some());
            tracked.push(TrackedRow { squares, still_needed: in_use.map(|bit| 1 << bit).sum() });
        }
        Some(Self::Irregular(tracked))
    }

    /// At most how many table entries it goes through, for each number of rooks.
    fn entries(&self) -> f64 {
        match self {
            Self::Staircase(lengths) => lengths.len() as f64,
            Self::Irregular(rows) => {
                rows.iter().map(|row| f64::from(1 << row.still_needed.count_ones())).sum()
            }
        }
    }

    /// Up to degree `k`.
    fn polynomial(&self, k: usize, counter: &mut StepCounter) -> Result<Polynomial> {
        match self {
            Self::Staircase(lengths) => of_staircase(lengths, k, counter),
            Self::Irregular(rows) => by_column_sets(rows, k, counter),
        }
    }
}

/// Each row loses exactly one square to each rook in the shorter ones.
fn of_staircase(lengths: &[usize], k: usize, counter: &mut StepCounter) -> Result<Polynomial> {
    let mut ways = vec![BigUint::from(1u8)];
    for len in lengths {
        if ways.len() <= k {
            ways.push(BigUint::ZERO);
        }
        for earlier in (0..ways.len() - 1).rev() {
            counter.stride(words_in(&ways[earlier]))?;
            let with_one_here = &ways[earlier] * len.saturating_sub(earlier);
            ways[earlier + 1] += with_one_here;
        }
    }
    Ok(ways)
}

/// Goes row by row, with the ways for each set of taken columns and each number of rooks.
fn by_column_sets(rows: &[TrackedRow], k: usize, counter: &mut StepCounter) -> Result<Polynomial> {
    let mut table = BTreeMap::from([((0, 0), BigUint::from(1u8))]);
    let mut gauge = MemoryGauge::for_trees("the table for this count");
    for TrackedRow { squares, still_needed } in rows {
        for ((taken, rooks), ways) in std::mem::take(&mut table) {
            counter.stride(squares.len() as u64 * (1 + words_in(&ways)))?;
            gauge.add(BYTES_PER_ENTRY + 8 * words_in(&ways) as usize)?;
            for square in squares.iter().filter(|&square| taken & square == 0 && rooks < k) {
                *table.entry(((taken | square) & still_needed, rooks + 1)).or_default() += &ways;
            }
            *table.entry((taken & still_needed, rooks)).or_default() += ways;
        }
    }
    // After the last row no column is needed, so the entries differ only in their rooks.
    Ok(table.into_values().collect())
}
