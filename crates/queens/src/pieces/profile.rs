//! Counts kings or knights without placing them, by dynamic programming.
//!
//! Squares are decided in reading order. A leap is short, so the future depends only on the last
//! row or two: the profile. A table holds, for each profile, the number of ways to reach it with
//! each number of pieces. Bit i of a profile is the square i + 1 places back.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::binomial::{binomial, words_in};
use super::occupancy::Occupancy;
use crate::work::StepCounter;
use crate::{Piece, Problem, Result, Square, Work};

/// Within a profile, squares attack each other in chains. The ways to fill a chain are the
/// Fibonacci numbers, which grow by a little under this.
const GROWTH_PER_SQUARE: f64 = 1.62;
/// What the hash table adds to each profile.
const BYTES_PER_ENTRY: f64 = 40.0;
/// So much of the table is updated in the time of one step of a search.
const BYTES_PER_STEP: f64 = 100.0;

pub struct Profiles {
    problem: Problem,
    piece: Piece,
    pieces: usize,
    /// The board is read along its shorter side.
    width: u32,
    /// How many squares back a leap can reach.
    span: u32,
}

impl Profiles {
    /// None unless only kings, or only knights, are missing from a board that does not wrap.
    pub fn new(problem: &Problem) -> Option<Self> {
        let missing = problem.missing();
        let piece = missing.only_kind()?;
        if !piece.lines().is_empty() || problem.geometry.is_torus() {
            return None;
        }
        let width = problem.size().shorter_side();
        let reach = |&(down, right): &(i32, i32)| down * width as i32 + right;
        let span = piece.leaps().iter().map(reach).max()? as u32;
        Some(Self { problem: problem.clone(), piece, pieces: missing.total(), width, span })
    }

    /// An upper estimate of the number of profiles. The span must fit in a profile.
    fn profiles(&self) -> f64 {
        let mut with_few_pieces = 1.0;
        let mut ways = 1.0;
        for chosen in 0..self.pieces.min(self.span as usize) {
            ways *= f64::from(self.span - chosen as u32) / (chosen + 1) as f64;
            with_few_pieces += ways;
        }
        let without_attacks = 2.0 * GROWTH_PER_SQUARE.powf(self.span.into());
        without_attacks.min(with_few_pieces)
    }

    /// The 64-bit words in a number, by the bound C(a, k) ≤ min(2ᵃ, (e·a/k)ᵏ), which also holds for
    /// fewer pieces.
    fn words(&self) -> f64 {
        let area = self.problem.size().area() as f64;
        let pieces = self.pieces as f64;
        let bits = area.min(pieces * (3.0 * area / pieces).log2());
        (bits / 64.0).floor() + 1.0
    }

    /// About the memory of the two tables.
    pub fn bytes(&self) -> f64 {
        if self.span >= u128::BITS {
            return f64::INFINITY;
        }
        let per_profile = 8.0 * self.words() * (self.pieces + 1) as f64 + BYTES_PER_ENTRY;
        2.0 * self.profiles() * per_profile
    }

    /// About how many steps of a search would take as long.
    pub fn steps(&self) -> f64 {
        self.problem.size().area() as f64 * self.bytes() / BYTES_PER_STEP
    }

    pub fn count(&self, work: &Work) -> Result<BigUint> {
        let size = self.problem.size();
        let occupancy = Occupancy::new(&self.problem);
        let mut counter = StepCounter::new(work);
        let largest =
            binomial(size.area(), (self.pieces as u64).min(size.area() / 2), &mut counter)?;
        let words = words_in(&largest) as usize + 1;
        // Where an entry's number for all the pieces starts.
        let full = words * self.pieces;
        let mut table = WaysTable::new(full + words, self.profiles() as usize);
        let mut next = WaysTable::new(full + words, self.profiles() as usize);
        table.entry(0)[0] = 1;

        let whole_profile = (1 << self.span) - 1;
        for index in 0..size.area() {
            let row = (index / u64::from(self.width)) as u32;
            let col = (index % u64::from(self.width)) as u32;
            let square =
                if size.cols == self.width { Square::new(row, col) } else { Square::new(col, row) };
            let is_free = occupancy.allows(square, self.piece);
            let attackers = self.attackers_of(col);
            for (profile, ways) in table.entries() {
                counter.stride(full as u64)?;
                let left_empty = profile << 1 & whole_profile;
                add(next.entry(left_empty), ways);
                let with_room = &ways[..full];
                if is_free && profile & attackers == 0 && with_room.iter().any(|&word| word != 0) {
                    // One more piece moves every number along by one place.
                    add(&mut next.entry(left_empty | 1)[words..], with_room);
                }
            }
            std::mem::swap(&mut table, &mut next);
            next.clear();
            work.set_progress(index as f64 / size.area() as f64);
        }
        Ok(table.entries().map(|(_, ways)| number(&ways[full..])).sum())
    }

    /// The bits of the profile from which a piece would attack the next square, in this column.
    fn attackers_of(&self, col: u32) -> u128 {
        let mut attackers = 0;
        for &(down, right) in self.piece.leaps() {
            let is_earlier = (down, right) < (0, 0);
            let is_on_board = col.checked_add_signed(right).is_some_and(|col| col < self.width);
            if is_earlier && is_on_board {
                let places_back = -down * self.width as i32 - right;
                attackers |= 1 << (places_back - 1);
            }
        }
        attackers
    }
}

/// Adds numbers that lie end to end. Each is at most a binomial that fits its words, so no carry
/// leaves one.
fn add(sums: &mut [u64], terms: &[u64]) {
    let mut carry = 0;
    for (sum, &term) in sums.iter_mut().zip(terms) {
        let wide = u128::from(*sum) + u128::from(term) + carry;
        *sum = wide as u64;
        carry = wide >> 64;
    }
}

fn number(words: &[u64]) -> BigUint {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    BigUint::from_bytes_le(&bytes)
}

/// For each profile, an entry: the ways with no piece, with one, and so on, end to end.
struct WaysTable {
    starts: FxHashMap<u128, usize>,
    profiles: Vec<u128>,
    ways: Vec<u64>,
    entry_len: usize,
}

impl WaysTable {
    fn new(entry_len: usize, most_entries: usize) -> Self {
        // Growing by doubling could take twice the memory that was foreseen.
        let ways = Vec::with_capacity(entry_len * most_entries);
        Self { starts: FxHashMap::default(), profiles: Vec::new(), ways, entry_len }
    }

    /// A new profile starts with zeros.
    fn entry(&mut self, profile: u128) -> &mut [u64] {
        let start = *self.starts.entry(profile).or_insert_with(|| {
            let start = self.ways.len();
            self.profiles.push(profile);
            self.ways.resize(start + self.entry_len, 0);
            start
        });
        &mut self.ways[start..][..self.entry_len]
    }

    fn entries(&self) -> impl Iterator<Item = (u128, &[u64])> {
        self.profiles.iter().copied().zip(self.ways.chunks(self.entry_len))
    }

    fn clear(&mut self) {
        self.starts.clear();
        self.profiles.clear();
        self.ways.clear();
    }
}
