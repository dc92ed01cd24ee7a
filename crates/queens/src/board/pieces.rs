//! How many pieces of each kind.

use std::fmt;
use std::str::FromStr;

use super::{Piece, Size};
use crate::words::quoted;
use crate::{Error, Result, invalid, too_large};

/// How many pieces of each kind a finished board has. It reads as `KKQQBBN`, `8N` or `2K,3Q`.
///
/// ```
/// let pieces: queens::Pieces = "KKQQBBN".parse()?;
/// assert_eq!(pieces.of(queens::Piece::Bishop), 2);
/// assert_eq!(pieces.to_string(), "2Q,2B,2K,1N");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces([usize; Piece::ALL.len()]);

impl Pieces {
    /// So many of one kind, and no others.
    pub fn new(count: usize, piece: Piece) -> Self {
        Self::default().with(count, piece)
    }

    /// The same, but with so many of this kind.
    #[must_use]
    pub fn with(mut self, count: usize, piece: Piece) -> Self {
        self.0[piece as usize] = count;
        self
    }

    /// How many there are of a kind.
    pub fn of(self, piece: Piece) -> usize {
        self.0[piece as usize]
    }

    /// The kinds that are present, the one that attacks most first, and how many there are of each.
    pub(crate) fn kinds(self) -> impl Iterator<Item = (Piece, usize)> + Clone {
        Piece::ALL.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn total(self) -> usize {
        self.0.into_iter().fold(0, usize::saturating_add)
    }

    /// The kind, if there is exactly one.
    pub(crate) fn only_kind(self) -> Option<Piece> {
        let (piece, count) = self.kinds().next()?;
        (count == self.total()).then_some(piece)
    }

    pub(crate) fn tally(pieces: impl Iterator<Item = Piece>) -> Self {
        let mut counts = Self::default();
        for piece in pieces {
            counts.0[piece as usize] += 1;
        }
        counts
    }
}

impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |(piece, count): (Piece, usize)| format!("{count}{}", piece.letter());
        let groups: Vec<_> = self.kinds().map(group).collect();
        if groups.is_empty() { f.pad("0Q") } else { f.pad(&groups.join(",")) }
    }
}

impl FromStr for Pieces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_letter = |mark: char| !mark.is_ascii_digit();
        let groups = text.split([',', ' ']).flat_map(|part| part.split_inclusive(is_letter));
        let groups: Option<Vec<_>> = groups.map(parse_group).collect();
        let Some(groups) = groups.filter(|groups| !groups.is_empty()) else {
            invalid!(
                "{} does not name pieces; use the letters K Q R B N A, each after its number, \
                 as in 2K,3Q",
                quoted(text)
            );
        };
        let mut pieces = Self::default();
        for (count, piece) in groups {
            pieces = pieces.with(count.saturating_add(pieces.of(piece)), piece);
        }
        if pieces.total() > Size::MAX_SIDE {
            too_large!("{} is past the limit of {} pieces", quoted(text), Size::MAX_SIDE);
        }
        Ok(pieces)
    }
}

/// `2K` or `K`. A number too long to hold is kept as the largest, which is past the limit.
fn parse_group(group: &str) -> Option<(usize, Piece)> {
    let piece = Piece::from_mark(group.chars().last()?)?;
    let digits = group.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    Some((count, piece))
}
