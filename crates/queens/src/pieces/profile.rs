//! Counts kings or knights without placing them, by dynamic programming.
//!
//! Squares are decided in reading order. A leap is short, so the future depends only on the last row or two: the
//! profile. A table holds, for each profile, the number of ways to reach it with each number of pieces.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::binomial;
use super::packing::Occupancy;
use crate::work::Pulse;
use crate::{Piece, Problem, Result, Square, Work};

/// The most memory that the two tables may take.
pub const MAX_BYTES: f64 = 4e9;

pub struct Profile<'a> {
    problem: &'a Problem,
    piece: Piece,
    pieces: usize,
    /// The board is read along its shorter side.
    width: u32,
    /// How many squares back a leap can reach.
    span: u32,
}

impl<'a> Profile<'a> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (size, missing) = (problem.size(), problem.missing());
        let piece = missing.only_kind().filter(|piece| piece.lines().is_empty() && !problem.geometry.is_torus())?;
        let width = size.rows.min(size.cols);
        let span =
            piece.leaps().iter().map(|&(down, right)| i64::from(down) * i64::from(width) + i64::from(right)).max()?;
        Some(Self { problem, piece, pieces: missing.total(), width, span: span as u32 })
    }

    /// An upper estimate of the profiles. Within one, squares attack each other in chains, hence the golden ratio.
    fn profiles(&self) -> f64 {
        let mut ways = 1.0;
        let with_few = (0..self.pieces.min(self.span as usize).min(128)).map(|chosen| {
            ways *= f64::from(self.span - chosen as u32) / (chosen + 1) as f64;
            ways
        });
        (1.0 + with_few.sum::<f64>()).min(2.0 * 1.62f64.powf(self.span.into()))
    }

    /// The 64-bit words in a number, by the bound C(a, k) ≤ min(2ᵃ, (e·a/k)ᵏ), which also holds for fewer pieces.
    fn words(&self) -> f64 {
        let (area, pieces) = (self.problem.size().area() as f64, self.pieces as f64);
        (area.min(pieces * (3.0 * area / pieces).log2()) / 64.0).floor() + 1.0
    }

    pub fn bytes(&self) -> f64 {
        let each = 8.0 * self.words() * (self.pieces + 1) as f64 + 40.0;
        if self.span >= u128::BITS { f64::INFINITY } else { 2.0 * self.profiles() * each }
    }

    /// About how many steps of a search would take as long.
    pub fn steps(&self) -> f64 {
        self.problem.size().area() as f64 * self.bytes() / 100.0
    }

    pub fn count(&self, work: &Work) -> Result<BigUint> {
        let Self { problem, piece, pieces, width, span } = *self;
        let (size, occupancy, mut pulse) = (problem.size(), Occupancy::new(problem), Pulse::new(work));
        let words = binomial(size.area(), (pieces as u64).min(size.area() / 2)).bits() as usize / 64 + 1;
        let (mut table, mut next) = (Table::new(words * (pieces + 1)), Table::new(words * (pieces + 1)));
        table.entry(0)[0] = 1;
        for index in 0..size.area() {
            let (row, col) = ((index / u64::from(width)) as u32, (index % u64::from(width)) as u32);
            let square = if size.cols == width { Square::new(row, col) } else { Square::new(col, row) };
            let is_free = occupancy.allows(&problem.board, square, piece);
            // Bit i of a profile is the square i + 1 places back.
            let behind = piece.leaps().iter().filter(|&&(down, right)| {
                (down, right) < (0, 0) && col.checked_add_signed(right).is_some_and(|col| col < width)
            });
            let attackers = behind.fold(0u128, |all, (down, right)| all | 1 << (-down * width as i32 - right - 1));
            for (&profile, ways) in table.profiles.iter().zip(table.ways.chunks(table.stride)) {
                pulse.step()?;
                let shifted = profile << 1 & ((1 << span) - 1);
                add(next.entry(shifted), ways);
                let with_room = &ways[..words * pieces];
                if is_free && profile & attackers == 0 && with_room.iter().any(|&word| word != 0) {
                    add(&mut next.entry(shifted | 1)[words..], with_room);
                }
            }
            std::mem::swap(&mut table, &mut next);
            next.clear();
            work.set_progress(index as f64 / size.area() as f64);
        }
        let number =
            |words: &[u64]| BigUint::from_bytes_le(&words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
        Ok(table.ways.chunks(table.stride).map(|ways| number(&ways[words * pieces..])).sum())
    }
}

/// Adds numbers that lie end to end. Each is at most a binomial that fits its words, so no carry leaves one.
fn add(sums: &mut [u64], terms: &[u64]) {
    let mut carry = 0;
    for (sum, &term) in sums.iter_mut().zip(terms) {
        let wide = u128::from(*sum) + u128::from(term) + carry;
        (*sum, carry) = (wide as u64, wide >> 64);
    }
}

struct Table {
    places: FxHashMap<u128, usize>,
    profiles: Vec<u128>,
    ways: Vec<u64>,
    stride: usize,
}

impl Table {
    fn new(stride: usize) -> Self {
        Self { places: FxHashMap::default(), profiles: Vec::new(), ways: Vec::new(), stride }
    }

    fn entry(&mut self, profile: u128) -> &mut [u64] {
        let place = *self.places.entry(profile).or_insert_with(|| {
            self.profiles.push(profile);
            self.ways.resize(self.ways.len() + self.stride, 0);
            self.ways.len() - self.stride
        });
        &mut self.ways[place..][..self.stride]
    }

    fn clear(&mut self) {
        self.places.clear();
        self.profiles.clear();
        self.ways.clear();
    }
}
