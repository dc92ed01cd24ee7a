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
    for family in Line::ALL {
        find_slides(board, geometry, family, report);
    }
    find_leaps(board, geometry, report);
}

/// On a line, each piece can reach only the next.
fn find_slides(board: &Board, geometry: Geometry, family: Line, report: &mut Report) {
    // A bit for each line finds the shared ones, so that only those cost an entry in a table.
    let mut is_taken = FixedBitSet::with_capacity(geometry.lines(family));
    let mut last_on_shared_line = HashMap::<usize, Option<Placed>>::new();
    for square in board.occupied() {
        let line = geometry.line(family, square);
        if is_taken.put(line) {
            last_on_shared_line.insert(line, None);
        }
    }
    if last_on_shared_line.is_empty() {
        return;
    }
    for next in board.pieces() {
        let line = geometry.line(family, next.0);
        let Some(last) = last_on_shared_line.get_mut(&line).and_then(|it| it.replace(next)) else {
            continue;
        };
        let [last_slides, next_slides] = [last, next].map(|(_, piece)| piece.slides_along(family));
        let (attacker, target) = if last_slides { (last, next) } else { (next, last) };
        if last_slides || next_slides {
            let is_mutual = last_slides && next_slides;
            Attack { attacker, target, is_mutual, along: Some(family) }.add(board.size(), report);
        }
    }
}

fn find_leaps(board: &Board, geometry: Geometry, report: &mut Report) {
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
            }
        }
    }
}

impl Attack {
    fn add(&self, size: Size, report: &mut Report) {
        let kind = self.along.map_or("leap", Line::name);
        report.add(kind, &[self.attacker.0, self.target.0], || self.sentence(size));
    }

    fn sentence(&self, size: Size) -> String {
        let both = [self.attacker, self.target];
        let [here, there] = both.map(|(at, _)| format!("{} (row {})", at.name(size), at.row));
        let [one, other] = both.map(|(_, piece)| piece.name());
        let how = match self.along {
            Some(family) => format!("along a {}", family.name()),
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
