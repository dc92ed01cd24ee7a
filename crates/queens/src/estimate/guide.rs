//! Guesses how promising a partial board is, from how much the rows below would have wanted each line that it has used.
//!
//! The demand for a line comes from a mean-field model of the empty board: every line has a price, a square's weight is
//! the product of its four, and the prices settle so that rows and columns hold one queen and diagonals at most one.
//! Using such a model to steer the sampling follows Lindsten, Helske and Vihola (2018).

const SWEEPS: usize = 60;

pub struct Guide {
    pub rows: Vec<RowGuide>,
}

/// What the rows below one row lose to the lines through it.
pub struct RowGuide {
    /// For columns, ╱ and ╲ diagonals in turn, and each byte of a mask of this row: the log of what its lines leave.
    pub used: [Vec<[f32; 256]>; 3],
    /// For each square of this row, what its own three lines leave.
    pub squares: Vec<f64>,
}

impl Guide {
    pub fn new(n: usize) -> Self {
        let lines = |row: usize, col: usize| [col, row + col, row + n - 1 - col, row];
        let may_stay_empty = [1e-9, 1.0, 1.0, 1e-9];
        let mut prices = [(); 4].map(|()| vec![1.0; 2 * n]);
        // What each line of a family is worth to the rows from `first` on.
        let demand = |prices: &[Vec<f64>; 4], family: usize, first: usize| {
            let mut demand = vec![may_stay_empty[family]; 2 * n];
            for lines in (first..n).flat_map(|row| (0..n).map(move |col| lines(row, col))) {
                demand[lines[family]] +=
                    (0..4).filter(|&it| it != family).map(|it| prices[it][lines[it]]).product::<f64>();
            }
            demand
        };
        for family in (0..4).rev().cycle().take(4 * SWEEPS) {
            prices[family] = demand(&prices, family, 0).iter().map(|demand| 1.0 / demand).collect();
        }
        let row_guide = |row| {
            let below = [0, 1, 2].map(|family| demand(&prices, family, row + 1));
            let left = |family: usize, col| if col < n { 1.0 / below[family][lines(row, col)[family]] } else { 1.0 };
            let bytes = |family| {
                let logs = |byte: usize| {
                    let logs: [f32; 8] = std::array::from_fn(|bit| left(family, 8 * byte + bit).ln() as f32);
                    std::array::from_fn(|mask| crate::bits::ones(mask as u64).map(|bit| logs[bit]).sum())
                };
                (0..n.div_ceil(8)).map(logs).collect()
            };
            let squares = (0..n).map(|col| (0..3).map(|family| left(family, col)).product()).collect();
            RowGuide { used: [0, 1, 2].map(bytes), squares }
        };
        Self { rows: (0..n).map(row_guide).collect() }
    }
}
