//! The checker. It knows only how pieces move, and takes time in proportion to their number.

use std::collections::HashMap;
use std::fmt;

use crate::bits::BitSet;
use crate::board::{Geometry, Line};
use crate::error::counted;
use crate::{Board, Piece, Pieces, Problem, Square};

/// One reason why a board is not a solution. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: &'static str,
    squares: Vec<Square>,
    message: String,
}

impl Fault {
    /// For two pieces that attack: `row`, `column`, `diagonal` or `leap`. Otherwise `missing`, `extra`, `blocked`,
    /// `given` or `size`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The squares concerned: two for an attack, one for `blocked` and `given`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The checker's verdict on one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    faults: Vec<Fault>,
    count: usize,
}

impl Report {
    /// The most faults that are described.
    pub const MAX_FAULTS: usize = 100;

    /// Whether nothing is wrong.
    pub fn is_solution(&self) -> bool {
        self.count == 0
    }

    /// What is wrong, up to [`Report::MAX_FAULTS`]. Along a line, each piece is paired with the next.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How many faults there are, described or not.
    pub fn fault_count(&self) -> usize {
        self.count
    }

    fn add(&mut self, kind: &'static str, squares: &[Square], message: impl FnOnce() -> String) {
        self.count += 1;
        if self.faults.len() < Self::MAX_FAULTS {
            self.faults.push(Fault { kind, squares: squares.to_vec(), message: message() });
        }
    }
}

/// `a solution`, or `not a solution` and a line for each fault.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_solution() { "a solution" } else { "not a solution" })?;
        self.faults.iter().try_for_each(|fault| write!(f, "\n  {fault}"))?;
        match self.count - self.faults.len() {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

impl Problem {
    /// Whether a board solves this problem and, if not, why.
    ///
    /// ```
    /// let report = queens::Problem::queens(4)?.check(&"1 3 2 0".parse()?);
    /// assert_eq!(
    ///     report.faults()[0].to_string(),
    ///     "the queens on d3 (row 1) and c2 (row 2) attack each other along a diagonal"
    /// );
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn check(&self, board: &Board) -> Report {
        let (size, mut report) = (board.size(), Report::default());
        if size != self.size() {
            report.add("size", &[], || format!("the board is {size}, but the problem is {}", self.size()));
            return report;
        }
        let present = Pieces::tally(board.pieces().map(|(_, piece)| piece));
        for piece in Piece::ALL {
            let (has, needs, name) = (present.of(piece), self.pieces.of(piece), piece.name());
            if has < needs {
                let verb = if needs - has == 1 { "is" } else { "are" };
                report.add("missing", &[], || {
                    format!("{} {verb} missing: it has {has} of {needs}", counted(needs - has, name))
                });
            } else if has > needs {
                let cure = if needs == 0 { "; name the pieces with --pieces" } else { "" };
                report.add("extra", &[], || {
                    format!("it has {} too many: {has} for {needs}{cure}", counted(has - needs, name))
                });
            }
        }
        for (at, piece) in self.board.pieces().filter(|&(at, piece)| board.piece_at(at) != Some(piece)) {
            report.add("given", &[at], || format!("the given {} on {} is not there", piece.name(), at.name(size)));
        }
        for (at, piece) in board.pieces().filter(|&(at, _)| self.board.is_blocked(at)) {
            report
                .add("blocked", &[at], || format!("the {} on {} is on a blocked square", piece.name(), at.name(size)));
        }
        attacks(board, self.geometry, &mut report);
        report
    }
}

/// The first attack among a board's pieces.
pub(crate) fn first_attack(board: &Board, geometry: Geometry) -> Option<Fault> {
    let mut report = Report::default();
    attacks(board, geometry, &mut report);
    report.faults.into_iter().next()
}

fn attacks(board: &Board, geometry: Geometry, report: &mut Report) {
    let describe = |pair: [(Square, Piece); 2], mutual: bool, how: &str| {
        let [first, second] = pair.map(|(at, _)| format!("{} (row {})", at.name(board.size()), at.row));
        let [one, other] = pair.map(|(_, piece)| piece.name());
        match (mutual, one == other) {
            (true, true) => format!("the {one}s on {first} and {second} attack each other {how}"),
            (true, false) => format!("the {one} on {first} and the {other} on {second} attack each other {how}"),
            (false, _) => format!("the {one} on {first} attacks the {other} on {second} {how}"),
        }
    };
    for family in Line::ALL {
        // Two passes over bits, so that only lines with several pieces cost a table entry.
        let (mut seen, mut last_on) = (BitSet::new(geometry.lines(family)), HashMap::new());
        for line in board.pieces().map(|(at, _)| geometry.line(family, at)).filter(|&line| !seen.insert(line)) {
            last_on.insert(line, None);
        }
        for next in board.pieces().take(if last_on.is_empty() { 0 } else { usize::MAX }) {
            let Some(last) = last_on.get_mut(&geometry.line(family, next.0)).and_then(|it| it.replace(next)) else {
                continue;
            };
            let slides = [last, next].map(|(_, piece)| piece.lines().contains(&family));
            let pair = if slides[0] { [last, next] } else { [next, last] };
            if slides.contains(&true) {
                let how = || format!("along a {}", family.name());
                report.add(family.name(), &pair.map(|it| it.0), || describe(pair, slides == [true; 2], &how()));
            }
        }
    }
    for (from, piece) in board.pieces().filter(|(_, piece)| !piece.leaps().is_empty()) {
        let mut targets: Vec<_> =
            geometry.leaps(piece, from).filter_map(|to| Some((to, board.piece_at(to)?))).collect();
        targets.sort_unstable();
        targets.dedup();
        for (to, other) in targets {
            let mutual = geometry.leaps(other, to).any(|back| back == from);
            if !mutual || from < to {
                report.add("leap", &[from, to], || describe([(from, piece), (to, other)], mutual, "in one move"));
            }
        }
    }
}
