//! Which sets of rows and columns are counted, in what units, and with what weight.
//!
//! # The weights
//!
//! Name a solution by the lines of its even colour: the rows Se and So, and the columns Te and To.
//! The board's symmetries shuffle these four. A plan keeps some of each solution's eight images,
//! and weights them so that together they count for all.
//!
//! **On an even board**, the half turn and the two diagonal flips keep the colours:
//!
//! ```text
//! as it is    Se So Te To        half turn     So Se To Te, each reversed
//! flip ╲      Te To Se So        flip ╱        To Te So Se, each reversed
//! ```
//!
//! Each of the four sets comes first once. We keep the images in which no set outranks the first.
//! If t sets tie at the top, t images are kept, so each weighs 4/t.
//!
//! A mirror swaps the colours. So only the splits in which the even colour has more queens are
//! counted, and that doubles the weight. A balanced split is its own image, and is halved in
//! another way. Plan 1 keeps an Se and not its complement. Plan 2 uses the mirror that swaps the
//! classes of Te and To: it keeps Te's above To's at double weight, and equal ones at single.
//!
//! **On an odd board**, every symmetry keeps the colours and the parities. The flip swaps Se with
//! Te, so Te may not outrank Se, and the weight doubles unless they tie. One mirror reverses the
//! rows, and the other the columns. So of a set of rows and its reverse only one is kept, at double
//! weight unless they are the same; and likewise for a set of columns.

mod bracelets;
mod division;
mod masks;

pub use division::{Division, Unit, WEIGHT_OF_ONE};

use super::field::Field;
use super::parity::{Colour, Parity};
use super::sets::{self, LineMask};
use super::split::Split;
use bracelets::ByClass;
use masks::ByMask;

/// How the sets of an empty board are ranked. Ledgers know each by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ranking {
    Masks = 1,
    Bracelets = 2,
}

impl Ranking {
    pub const ALL: [Self; 2] = [Self::Masks, Self::Bracelets];

    pub fn number(self) -> u32 {
        self as u32
    }
}

/// The whole sum, split by split.
pub struct Plan {
    pub field: Field,
    pub divisions: Vec<Box<dyn Division>>,
}

impl Plan {
    /// Every solution on an empty n × n board.
    pub fn of_empty_board(n: usize, ranking: Ranking) -> Self {
        let field = Field::empty(n);
        match ranking {
            _ if n == 0 => Self::plain(field),
            Ranking::Masks => Self::symmetric(field),
            Ranking::Bracelets => Self::new(field, true, |split, _| {
                if has_classes(&split) {
                    Box::new(ByClass::new(split))
                } else {
                    Box::new(ByMask::symmetric(split))
                }
            }),
        }
    }

    /// Every solution on a field that all eight symmetries keep.
    pub fn symmetric(field: Field) -> Self {
        Self::new(field, true, |split, _| Box::new(ByMask::symmetric(split)))
    }

    /// Every solution on any field.
    pub fn plain(field: Field) -> Self {
        Self::new(field, false, |split, field| Box::new(ByMask::plain(split, field)))
    }

    /// The solutions whose queens on even squares stand in exactly these rows.
    pub fn slice(field: Field, rows: LineMask) -> Self {
        let rows = Parity::BOTH.map(|parity| sets::of_parity(rows, parity));
        let [even, odd] = rows.map(|set| set.count_ones() as usize);
        let mut divisions: Vec<Box<dyn Division>> = Vec::new();
        if even == odd + field.n() % 2 {
            let mut split = Split::new(&field, even);
            split.rows = rows.map(|set| vec![set]);
            divisions.push(Box::new(ByMask::plain(split, &field)));
        }
        divisions.retain(|division| !division.split().is_empty());
        Self { field, divisions }
    }

    fn new(
        field: Field,
        is_symmetric: bool,
        divide: impl Fn(Split, &Field) -> Box<dyn Division>,
    ) -> Self {
        let n = field.n();
        let even_rows = field.halves()[Parity::Even];
        let mirror_swaps_colours = is_symmetric && n.is_multiple_of(2);
        let fewest = if mirror_swaps_colours { even_rows.div_ceil(2) } else { n % 2 };
        let mut divisions: Vec<Box<dyn Division>> = Vec::new();
        for queens in fewest..=even_rows {
            divisions.push(divide(Split::new(&field, queens), &field));
        }
        divisions.retain(|division| !division.split().is_empty());
        Self { field, divisions }
    }

    pub fn division_of(&self, unit: Unit) -> &dyn Division {
        let queens = unit.leader.count_ones() as usize;
        let mut divisions = self.divisions.iter().map(Box::as_ref);
        let holds = |it: &&dyn Division| it.split().queens(Colour::Even)[Parity::Even] == queens;
        divisions.find(holds).expect("the unit is in the plan")
    }
}

/// Whether plan 2 ranks a split by class. Where shapes have few copies, it keeps the older units.
/// A colour with over two thirds of the queens fits only where it nearly spans the board. On an odd
/// board, a slide by one line leaves the split, and sharing the others gains little.
fn has_classes(split: &Split) -> bool {
    let even_colour: usize = split.queens(Colour::Even).iter().sum();
    split.n().is_multiple_of(2) && 3 * even_colour <= 2 * split.n()
}
