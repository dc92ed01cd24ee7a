//! Guesses how promising a partial board is, from how much the rows below would have wanted each
//! line that it has used.
//!
//! The demand for a line comes from a mean-field model of the empty board: every line has a price,
//! a square's weight is the product of its four, and the prices settle so that rows and columns
//! hold one queen and diagonals at most one. Using such a model to steer the sampling follows
//! Lindsten, Helske and Vihola (2018).

use std::array;

use crate::bits::ones;

/// Unsettled prices would only widen the error bar, never shift the estimate.
const SWEEPS: usize = 60;
/// Columns, ╱ diagonals, ╲ diagonals and rows. The first three reach the rows below a queen.
const FAMILIES: usize = 4;
pub const DOWNWARD_FAMILIES: usize = 3;
/// For each family, the weight of a line's having no queen. A row or a column hardly may.
const WEIGHT_OF_EMPTY: [f64; FAMILIES] = [1e-9, 1.0, 1.0, 1e-9];

pub struct Guide {
    pub rows: Vec<RowGuide>,
}

/// What the rows below one row lose to the lines through it.
pub struct RowGuide {
    /// For each downward family, and each byte of a mask of this row: the log of what the lines in
    /// that byte leave.
    pub used: [Vec<[f32; 256]>; DOWNWARD_FAMILIES],
    /// For each square of this row, what its own three lines leave.
    pub squares: Vec<f64>,
}

impl Guide {
    pub fn new(n: usize) -> Self {
        let market = Market::settled(n);
        Self { rows: (0..n).map(|row| market.row_guide(row)).collect() }
    }
}

struct Market {
    n: usize,
    /// By family, then by line.
    prices: [Vec<f64>; FAMILIES],
}

impl Market {
    fn settled(n: usize) -> Self {
        let mut market = Self { n, prices: array::from_fn(|_| vec![1.0; 2 * n]) };
        for _ in 0..SWEEPS {
            for family in (0..FAMILIES).rev() {
                let demand = market.demand(family, 0);
                market.prices[family] = demand.iter().map(|demand| 1.0 / demand).collect();
            }
        }
        market
    }

    fn lines_through(&self, row: usize, col: usize) -> [usize; FAMILIES] {
        [col, row + col, row + self.n - 1 - col, row]
    }

    /// What each line of a family is worth to the rows from `first_row` on.
    fn demand(&self, family: usize, first_row: usize) -> Vec<f64> {
        let mut demand = vec![WEIGHT_OF_EMPTY[family]; 2 * self.n];
        for row in first_row..self.n {
            for col in 0..self.n {
                let lines = self.lines_through(row, col);
                let others = (0..FAMILIES).filter(|&other| other != family);
                let weight: f64 = others.map(|other| self.prices[other][lines[other]]).product();
                demand[lines[family]] += weight;
            }
        }
        demand
    }

    fn row_guide(&self, row: usize) -> RowGuide {
        // By family, then by column: the share that is left below, once that line is used.
        let shares_left: [Vec<f64>; DOWNWARD_FAMILIES] = array::from_fn(|family| {
            let demand = self.demand(family, row + 1);
            (0..self.n).map(|col| 1.0 / demand[self.lines_through(row, col)[family]]).collect()
        });
        let left_by_square = |col: usize| shares_left.iter().map(|shares| shares[col]).product();
        RowGuide {
            used: shares_left.each_ref().map(|shares| shares.chunks(8).map(byte_table).collect()),
            squares: (0..self.n).map(left_by_square).collect(),
        }
    }
}

/// For each set of up to eight lines, the log of the product of their shares.
fn byte_table(shares: &[f64]) -> [f32; 256] {
    let logs: [f32; 8] = array::from_fn(|bit| shares.get(bit).map_or(0.0, |it| it.ln() as f32));
    array::from_fn(|set| ones(set as u64).map(|bit| logs[bit]).sum())
}
