//! Which sets of rows and columns are counted, in what order, and with what weight.
//!
//! Ledgers store units by their place in this plan. Its order, weights and spans must never change.

use std::ops::Range;

use super::field::{Field, Set};
use crate::bits::{low, ones};

/// Weights are in thirds, because three sets can tie for first place.
pub const WEIGHT_OF_ONE: u32 = 3;

/// How the board's symmetry cuts the sum down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reduction {
    None,
    EvenBoard,
    OddBoard,
}

/// The whole sum, as a list of splits.
pub struct Plan {
    pub field: Field,
    pub splits: Vec<Split>,
}

/// The part of the sum in which the even colour has a given number of queens.
///
/// All four lists describe the even colour; the odd colour takes the complements. The last three
/// are sorted so that whatever goes with one of `even_rows` is a prefix: its [`Scope`].
pub struct Split {
    pub even_rows: Vec<Set>,
    pub odd_rows: Vec<Set>,
    pub even_cols: Vec<Set>,
    pub odd_cols: Vec<Set>,
    pub halves: [usize; 2],
    /// The queens in quarters A and D.
    pub queens: [usize; 2],
    /// How many of `odd_rows` make a unit.
    pub span: usize,
    reduction: Reduction,
}

/// How much of each of a split's lists goes with one set of even rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub odd_rows: usize,
    pub even_cols: usize,
    pub odd_cols: usize,
    /// The column sets before these do not differ in weight.
    pub ordinary_even_cols: usize,
    pub ordinary_odd_cols: usize,
}

/// The unit of work: one set of even rows with a range of sets of odd rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    pub even_rows: Set,
    /// Which range of its split's `odd_rows`.
    pub part: u32,
}

/// As in a ledger.
impl std::fmt::Display for Unit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:x} {}", self.even_rows, self.part)
    }
}

impl Plan {
    pub fn split_of(&self, unit: Unit) -> &Split {
        let queens = unit.even_rows.count_ones() as usize;
        self.splits.iter().find(|split| split.queens[0] == queens).expect("the unit is in the plan")
    }

    /// Every solution on an empty n × n board.
    pub fn of_empty_board(n: usize) -> Self {
        Self::whole(Field::empty(n), true)
    }

    /// Every solution on the field. `symmetric` promises that all eight symmetries keep the field.
    pub fn whole(field: Field, symmetric: bool) -> Self {
        let n = field.n();
        let reduction = match n % 2 {
            _ if !symmetric || n == 0 => Reduction::None,
            0 => Reduction::EvenBoard,
            _ => Reduction::OddBoard,
        };
        let [even, _] = field.halves();
        // A mirror swaps the colours of an even board, so it need only give the even colour the
        // larger share.
        let fewest = if reduction == Reduction::EvenBoard { even.div_ceil(2) } else { n % 2 };
        let splits = (fewest..=even).map(|queens| Split::new(&field, queens, reduction));
        Self { splits: splits.filter(|split| !split.is_empty()).collect(), field }
    }

    /// The solutions whose queens on even squares stand in exactly these rows.
    pub fn slice(field: Field, rows: u64) -> Self {
        let half = |parity| {
            ones(rows).filter(|row| row % 2 == parity).map(|row| 1 << (row / 2)).sum::<Set>()
        };
        let (even_rows, odd_rows) = (half(0), half(1));
        let queens = even_rows.count_ones() as usize;
        let mut splits = Vec::new();
        if queens == odd_rows.count_ones() as usize + field.n() % 2 {
            let split = Split::new(&field, queens, Reduction::None);
            splits.push(Split { even_rows: vec![even_rows], odd_rows: vec![odd_rows], ..split });
        }
        Self { field, splits }
    }
}

impl Split {
    fn new(field: &Field, queens: usize, reduction: Reduction) -> Self {
        let (n, halves) = (field.n(), field.halves());
        let queens = [queens, queens - n % 2];
        let [even, odd] = [0, 1].map(|parity| sets(halves[parity], queens[parity]));
        let mut split = Self {
            even_rows: even.clone(),
            odd_rows: odd.clone(),
            even_cols: even,
            odd_cols: odd,
            halves,
            queens,
            span: span(n),
            reduction,
        };
        if reduction == Reduction::None {
            // A line with free squares of only one colour, such as a given queen's, must go to that
            // colour.
            let lists = [
                &mut split.even_rows,
                &mut split.odd_rows,
                &mut split.even_cols,
                &mut split.odd_cols,
            ];
            for (index, sets) in lists.into_iter().enumerate() {
                let [even, odd] =
                    [0, 1].map(|colour| field.lines_with(colour, index >= 2, index % 2));
                sets.retain(|&set| set & !even == 0 && set | odd == low(halves[index % 2]) as Set);
            }
            return split;
        }
        split.even_rows =
            split.even_cols.iter().copied().filter(|&set| split.rank(0, set) == set).collect();
        split.even_cols = sorted(&split.even_cols, |set| split.rank(0, set));
        if reduction == Reduction::EvenBoard {
            split.odd_rows = sorted(&split.odd_rows, |set| split.rank(1, set));
            split.odd_cols = split.odd_rows.clone();
        } else {
            split.odd_cols.retain(|&set| set <= reversed(set, halves[1]));
            split.odd_cols.sort_by_key(|&set| set == reversed(set, halves[1]));
        }
        split
    }

    /// Units of another length, which no ledger can hold.
    pub fn with_span(self, span: usize) -> Self {
        Self { span, ..self }
    }

    fn is_empty(&self) -> bool {
        [&self.even_rows, &self.odd_rows, &self.even_cols, &self.odd_cols]
            .iter()
            .any(|sets| sets.is_empty())
    }

    /// The rank of a set of even or of odd lines. A set of even rows is counted with the sets that
    /// do not outrank it.
    fn rank(&self, parity: usize, set: Set) -> Set {
        let half = self.halves[parity];
        if self.reduction == Reduction::OddBoard {
            return set.min(reversed(set, half));
        }
        let set = if parity == 1 { reversed(set, half) } else { set };
        if 2 * self.queens[0] == half { set.min(self.complement(parity, set)) } else { set }
    }

    pub fn complement(&self, parity: usize, set: Set) -> Set {
        set ^ low(self.halves[parity]) as Set
    }

    pub fn scope(&self, even_rows: Set) -> Scope {
        let below =
            |sets: &[Set], parity, rank| sets.partition_point(|&set| self.rank(parity, set) < rank);
        let (odd_rows, even_cols, odd_cols) =
            (self.odd_rows.len(), self.even_cols.len(), self.odd_cols.len());
        let mut scope = Scope {
            odd_rows,
            even_cols,
            odd_cols,
            ordinary_even_cols: even_cols,
            ordinary_odd_cols: odd_cols,
        };
        if self.reduction != Reduction::None {
            scope.even_cols = below(&self.even_cols, 0, even_rows + 1);
            scope.ordinary_even_cols = below(&self.even_cols, 0, even_rows);
        }
        if self.reduction == Reduction::EvenBoard {
            scope.odd_rows = below(&self.odd_rows, 1, even_rows + 1);
            scope.odd_cols = scope.odd_rows;
            scope.ordinary_odd_cols = below(&self.odd_cols, 1, even_rows);
        } else if self.reduction == Reduction::OddBoard {
            scope.ordinary_odd_cols =
                self.odd_cols.partition_point(|&set| set != reversed(set, self.halves[1]));
        }
        scope
    }

    /// How many solutions, in thirds, one solution on these lines stands for.
    pub fn weight(&self, [even_rows, odd_rows]: [Set; 2], [even_cols, odd_cols]: [Set; 2]) -> u32 {
        let ties = |parity, set| u32::from(self.rank(parity, set) == even_rows);
        let images = |parity: usize, set| 1 + u32::from(set != reversed(set, self.halves[parity]));
        match self.reduction {
            Reduction::None => WEIGHT_OF_ONE,
            Reduction::EvenBoard => {
                8 * WEIGHT_OF_ONE / (1 + ties(1, odd_rows) + ties(0, even_cols) + ties(1, odd_cols))
            }
            // One factor for each of the two mirrors, and one for swapping rows with columns.
            Reduction::OddBoard => {
                WEIGHT_OF_ONE
                    * images(0, even_rows)
                    * images(1, odd_cols)
                    * (2 - ties(0, even_cols))
            }
        }
    }

    /// How many units a set of even rows has.
    pub fn parts(&self, even_rows: Set) -> u32 {
        self.scope(even_rows).odd_rows.div_ceil(self.span) as u32
    }

    /// The indices into `odd_rows` that a unit covers.
    pub fn odd_rows_of(&self, unit: Unit) -> Range<usize> {
        let start = unit.part as usize * self.span;
        start..self.scope(unit.even_rows).odd_rows.min(start + self.span)
    }
}

/// Short enough that a kill loses little, and long enough that a ledger stays small.
fn span(n: usize) -> usize {
    match n {
        0..=24 => 32,
        25..=26 => 16,
        _ => 8,
    }
}

/// Every set of `size` lines out of `lines`, in numeric order.
fn sets(lines: usize, size: usize) -> Vec<Set> {
    (0..1 << lines).filter(|set: &Set| set.count_ones() as usize == size).collect()
}

fn sorted(sets: &[Set], rank: impl Fn(Set) -> Set) -> Vec<Set> {
    let mut sets = sets.to_vec();
    sets.sort_by_key(|&set| rank(set));
    sets
}

fn reversed(set: Set, lines: usize) -> Set {
    set.reverse_bits().checked_shr(Set::BITS - lines as u32).unwrap_or(0)
}
