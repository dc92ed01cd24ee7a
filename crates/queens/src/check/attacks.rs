//! Finds the pieces that attack each other.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::fault::{Attack, Kind};
use super::report::Report;
use crate::board::{Geometry, Line};
use crate::{Board, Piece, Square};

type Placed = (Square, Piece);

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
        let ((from, attacker), (to, target)) =
            if last_slides { (last, next) } else { (next, last) };
        if last_slides || next_slides {
            let is_mutual = last_slides && next_slides;
            let attack = Attack { attacker, target, is_mutual, along: Some(family) };
            report.add(Kind::Attack(attack), &[from, to]);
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
        for (to, other) in targets {
            let is_mutual = geometry.leaps(other, to).any(|back| back == from);
            // A mutual attack is met from both ends, and reported from the first.
            if !is_mutual || from < to {
                let attack = Attack { attacker: piece, target: other, is_mutual, along: None };
                report.add(Kind::Attack(attack), &[from, to]);
                pairs += 1;
            }
        }
    }
    pairs
}
