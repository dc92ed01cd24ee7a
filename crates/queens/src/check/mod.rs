//! The checker. It knows only how pieces move, and takes time in proportion to their number.

mod attacks;
mod fault;
mod report;

pub use fault::Fault;
pub use report::Report;

use crate::board::Geometry;
use crate::{Board, Piece, Problem, Square};
use fault::Kind;

impl Problem {
    /// Whether a board solves this problem and, if not, why.
    ///
    /// ```
    /// let report = queens::Problem::queens(4)?.check(&"1 3 2 0".parse()?);
    /// assert_eq!(
    ///     report.faults()[0].to_string(),
    ///     "the queens on d3 (row 1) and c2 (row 2) attack each other along a diagonal (╱)"
    /// );
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn check(&self, board: &Board) -> Report {
        let mut report = Report::new(board.size());
        if board.size() != self.size() {
            report.add(Kind::OtherSize { wanted: self.size() }, &[]);
            report.attacking_pairs = None;
            return report;
        }
        self.check_numbers(board, &mut report);
        self.check_squares(board, &mut report);
        attacks::find(board, self.geometry, &mut report);
        report
    }

    /// Whether a given piece on some other square attacks this one.
    ///
    /// ```
    /// use queens::{Problem, Square};
    ///
    /// let problem = Problem::queens(4)?.place("0:1")?;
    /// assert!(problem.is_attacked(Square::new(2, 3)));
    /// assert!(!problem.is_attacked(Square::new(1, 3)));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn is_attacked(&self, square: Square) -> bool {
        let reaches = |(from, piece)| self.geometry.attacks(piece, from, square);
        let mut others = self.board.pieces().filter(|&(from, _)| from != square);
        self.size().contains(square) && others.any(reaches)
    }

    /// The board must have just so many pieces of each kind.
    fn check_numbers(&self, board: &Board, report: &mut Report) {
        let present = board.tally();
        for piece in Piece::ALL {
            let has = present.of(piece);
            let needs = self.pieces.of(piece);
            if has < needs {
                report.add(Kind::Missing { piece, has, needs }, &[]);
            } else if has > needs {
                report.add(Kind::Extra { piece, has, needs }, &[]);
            }
        }
    }

    /// Given pieces must stay, and blocked squares stay empty.
    fn check_squares(&self, board: &Board, report: &mut Report) {
        for (square, piece) in self.board.pieces() {
            if board.piece_at(square) != Some(piece) {
                report.add(Kind::GivenIsGone(piece), &[square]);
            }
        }
        for (square, piece) in board.pieces() {
            if self.board.is_blocked(square) {
                report.add(Kind::OnBlocked(piece), &[square]);
            }
        }
    }
}

/// The first attack among a board's pieces.
pub(crate) fn first_attack(board: &Board, geometry: Geometry) -> Option<Fault> {
    // On a huge board even an empty search for attacks has large tables.
    if board.pieces().len() < 2 {
        return None;
    }
    let mut report = Report::new(board.size());
    attacks::find(board, geometry, &mut report);
    report.faults().first().cloned()
}
