//! One reason why a board is not a solution, and its sentence.

use crate::words::counted;
use crate::{Line, Message, Naming, Piece, Size, Square, Wording, message};

/// One reason why a board is not a solution. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.message(Naming::ChessAndRow))]
pub struct Fault {
    pub(super) kind: Kind,
    pub(super) squares: Vec<Square>,
    /// Of the board that was checked.
    pub(super) size: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    OtherSize { wanted: Size },
    NotSquare,
    Missing { piece: Piece, has: usize, needs: usize },
    Extra { piece: Piece, has: usize, needs: usize },
    GivenIsGone(Piece),
    OnBlocked(Piece),
    Attack(Attack),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub attacker: Piece,
    pub target: Piece,
    pub is_mutual: bool,
    /// None for a leap.
    pub along: Option<Line>,
}

impl Fault {
    /// For two pieces that attack: `row`, `column`, `diagonal` or `leap`. Otherwise `missing`,
    /// `extra`, `blocked`, `given` or `size`.
    pub fn kind(&self) -> &'static str {
        match self.kind {
            Kind::OtherSize { .. } | Kind::NotSquare => "size",
            Kind::Missing { .. } => "missing",
            Kind::Extra { .. } => "extra",
            Kind::GivenIsGone(_) => "given",
            Kind::OnBlocked(_) => "blocked",
            Kind::Attack(attack) => attack.along.map_or("leap", Line::name),
        }
    }

    /// The squares concerned: two for an attack, one for `blocked` and `given`.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// For an attack along a diagonal, which way that runs: `╲` or `╱`.
    pub fn slant(&self) -> Option<char> {
        let Kind::Attack(attack) = self.kind else { return None };
        attack.along?.slant()
    }

    /// The sentence, with any [`Setting`](crate::Setting) that it names in the caller's own words.
    pub fn worded(&self, wording: Wording) -> String {
        self.message(Naming::ChessAndRow).worded(wording)
    }

    /// The sentence, with its squares named in this way.
    pub fn message(&self, naming: Naming) -> Message {
        let size = self.size;
        let on_square = |piece: Piece| {
            // With one square to find, its row is no help.
            let naming = if naming == Naming::Code { naming } else { Naming::Chess };
            format!("{} on {}", piece.name(), naming.square(self.squares[0], size))
        };
        match self.kind {
            Kind::OtherSize { wanted } => {
                message!("the board is {size}, but the problem is {wanted}")
            }
            Kind::NotSquare => {
                message!("the board is {size}, not square; if that is meant, give"; Size = size)
            }
            Kind::Missing { piece, has, needs } => {
                let missing = counted(needs - has, piece.name());
                let verb = if needs - has == 1 { "is" } else { "are" };
                message!("{missing} {verb} missing: it has {has} of {needs}")
            }
            Kind::Extra { piece, has, needs } => {
                let extra = counted(has - needs, piece.name());
                let cause = format!("it has {extra} too many: {has} for {needs}");
                if needs == 0 {
                    message!("{cause}; name the pieces with"; Pieces)
                } else {
                    cause.into()
                }
            }
            Kind::GivenIsGone(piece) => message!("the given {} is not there", on_square(piece)),
            Kind::OnBlocked(piece) => message!("the {} is on a blocked square", on_square(piece)),
            Kind::Attack(attack) => self.attack_in_words(attack, naming).into(),
        }
    }

    fn attack_in_words(&self, attack: Attack, naming: Naming) -> String {
        let here = naming.square(self.squares[0], self.size);
        let there = naming.square(self.squares[1], self.size);
        let one = attack.attacker.name();
        let other = attack.target.name();
        let how = self.way_of(attack.along, naming);
        if !attack.is_mutual {
            format!("the {one} on {here} attacks the {other} on {there} {how}")
        } else if one == other {
            format!("the {one}s on {here} and {there} attack each other {how}")
        } else {
            format!("the {one} on {here} and the {other} on {there} attack each other {how}")
        }
    }

    /// Whoever reads rows and columns is also told the number that the diagonal keeps.
    fn way_of(&self, along: Option<Line>, naming: Naming) -> String {
        let row = i64::from(self.squares[0].row);
        let col = i64::from(self.squares[0].col);
        let (slant, formula, value) = match along {
            None => return "in one move".to_owned(),
            Some(line @ (Line::Row | Line::Column)) => return format!("along a {}", line.name()),
            Some(Line::Falling) => ('╲', "row − col", row - col),
            Some(Line::Rising) => ('╱', "row + col", row + col),
        };
        match naming {
            Naming::Code => format!("along a diagonal ({slant}): {formula} is {value} for both"),
            _ => format!("along a diagonal ({slant})"),
        }
    }
}
