//! Finds the pieces that attack each other.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::report::Report;
use crate::board::{Geometry, Line};
use crate::{Board, Piece, Size, Square};

type Placed = (Square, Piece);

struct Attack {
    attacker: Placed,
    target: Placed,
    is_mutual: bool,
    /// None for a leap.
    along: Option<Line>,
}

pub fn find(board: &Board, geometry: Geometry, report: &mut Report) {
    let mut pairs = 0;
    let most_lines = Line::ALL.map(|family| geometry.lines(family)).into_iter().max();
    let mut is_taken = FixedBitSet::with_capacity(most_lines.unwrap_or(0));
    let faults_before = report.fault_count();
    for family in Line::ALL {
        pairs += find_slides(board, geometry, family, &mut is_taken, report);
        is_taken.clear();
    }
    pairs += find_leaps(board, geometry, report);
    if report.fault_count() > faults_before {
        let counts_each_once = !geometry.is_torus() && board.tally().only_kind().is_some();
        report.attacking_pairs = counts_each_once.then_some(pairs);
    }
}

/// Reports each piece with the next on its line, but returns the number of all the pairs.
fn find_slides(
    board: &Board,
    geometry: Geometry,
    family: Line,
    is_taken: &mut FixedBitSet,
    report: &mut Report,
) -> u64 {
    // A bit for each line finds the shared ones, so that only those cost an entry in a table.
    let mut shared_lines = HashMap::<usize, SharedLine>::new();
    for square in board.occupied() {
        let line = geometry.line(family, square);
        if is_taken.put(line) {
            shared_lines.entry(line).or_default();
        }
    }
    if shared_lines.is_empty() {
        return 0;
    }
    let mut pairs = 0;
    for next in board.pieces() {
        let Some(line) = shared_lines.get_mut(&geometry.line(family, next.0)) else { continue };
        let earlier = line.pieces;
        line.pieces += 1;
        let Some(last) = line.last.replace(next) else { continue };
        let [last_slides, next_slides] = [last, next].map(|(_, piece)| piece.slides_along(family));
        let (attacker, target) = if last_slides { (last, next) } else { (next, last) };
        if last_slides || next_slides {
            let is_mutual = last_slides && next_slides;
            Attack { attacker, target, is_mutual, along: Some(family) }.add(board.size(), report);
            pairs += earlier;
        }
    }
    pairs
}

/// What has been passed so far on a line with several pieces.
#[derive(Default)]
struct SharedLine {
    last: Option<Placed>,
    pieces: u64,
}

/// Returns the number of pairs.
fn find_leaps(board: &Board, geometry: Geometry, report: &mut Report) -> u64 {
    let mut pairs = 0;
    for (from, piece) in board.pieces().filter(|(_, piece)| !piece.leaps().is_empty()) {
        let occupant = |to| Some((to, board.piece_at(to)?));
        let mut targets: Vec<_> = geometry.leaps(piece, from).filter_map(occupant).collect();
        // On a narrow torus, two leaps can land on one square.
        targets.sort_unstable();
        targets.dedup();
        for target @ (to, other) in targets {
            let is_mutual = geometry.leaps(other, to).any(|back| back == from);
            // A mutual attack is met from both ends, and reported from the first.
            if !is_mutual || from < to {
                let attacker = (from, piece);
                Attack { attacker, target, is_mutual, along: None }.add(board.size(), report);
                pairs += 1;
            }
        }
    }
    pairs
}

impl Attack {
    fn add(&self, size: Size, report: &mut Report) {
        let kind = self.along.map_or("leap", Line::name);
        let squares = [self.attacker.0, self.target.0];
        if let Some(fault) = report.add(kind, &squares, || self.sentence(size)) {
            fault.slant = self.along.and_then(Line::slant);
        }
    }

    fn sentence(&self, size: Size) -> String {
        let both = [self.attacker, self.target];
        let [here, there] = both.map(|(at, _)| format!("{} (row {})", at.name(size), at.row));
        let [one, other] = both.map(|(_, piece)| piece.name());
        let how = match self.along {
            Some(family) => match family.slant() {
                Some(slant) => format!("along a diagonal ({slant})"),
                None => format!("along a {}", family.name()),
            },
            None => "in one move".to_owned(),
        };
        if !self.is_mutual {
            format!("the {one} on {here} attacks the {other} on {there} {how}")
        } else if one == other {
            format!("the {one}s on {here} and {there} attack each other {how}")
        } else {
            format!("the {one} on {here} and the {other} on {there} attack each other {how}")
        }
    }
}
