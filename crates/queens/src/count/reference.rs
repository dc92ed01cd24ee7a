//! The colour split in its plainest form: scalar search, a queen at a time. The kernels are held
//! against it.
//!
//! It shares only the plan with them: no lists, no diagonal masks, no bound.

use std::collections::HashMap;

use super::field::{Field, Set};
use super::plan::{Split, Unit};
use super::worker::Counter;
use crate::bits::ones;
use crate::work::Pulse;
use crate::{Result, Work};

pub struct Reference;

impl Counter for Reference {
    fn count(
        &mut self,
        field: &Field,
        split: &Split,
        units: &[Unit],
        work: &Work,
    ) -> Result<Vec<u128>> {
        let unit_total = |&unit: &Unit| {
            let odd_rows = &split.odd_rows[split.odd_rows_of(unit)];
            odd_rows
                .iter()
                .map(|&odd_rows| weighted_slice(field, split, [unit.even_rows, odd_rows], work))
                .sum()
        };
        units.iter().map(unit_total).collect()
    }
}

/// Σ weight × Even(rows, columns) × Odd(other rows, other columns), over the column sets in scope.
fn weighted_slice(field: &Field, split: &Split, rows: [Set; 2], work: &Work) -> Result<u128> {
    let all = crate::bits::low(field.n());
    let even = placements(field, 0, lines(rows), work)?;
    if even.is_empty() {
        return Ok(0);
    }
    let odd = placements(field, 1, all ^ lines(rows), work)?;
    let scope = split.scope(rows[0]);
    let mut total = 0;
    for &even_cols in &split.even_cols[..scope.even_cols] {
        for &odd_cols in &split.odd_cols[..scope.odd_cols] {
            let cols = lines([even_cols, odd_cols]);
            if let Some((&even, &odd)) = even.get(&cols).zip(odd.get(&(all ^ cols))) {
                total += u128::from(split.weight(rows, [even_cols, odd_cols]))
                    * u128::from(even)
                    * u128::from(odd);
            }
        }
    }
    Ok(total)
}

/// The board's lines in a set of even lines and a set of odd ones.
fn lines([even, odd]: [Set; 2]) -> u64 {
    ones(even.into())
        .map(|index| 1 << (2 * index))
        .chain(ones(odd.into()).map(|index| 2 << (2 * index)))
        .sum()
}

/// The ways to put a queen on a square of `colour` in each of `rows`, by the set of columns that
/// they use.
fn placements(field: &Field, colour: usize, rows: u64, work: &Work) -> Result<HashMap<u64, u64>> {
    const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
    let rows: Vec<_> = ones(rows)
        .map(|row| (row, field.free[row] & EVEN_COLUMNS << ((row + colour) % 2)))
        .collect();
    let mut ways = HashMap::new();
    place(&rows, [0; 3], &mut ways, &mut Pulse::new(work))?;
    Ok(ways)
}

fn place(
    rows: &[(usize, u64)],
    [cols, sums, differences]: [u64; 3],
    ways: &mut HashMap<u64, u64>,
    pulse: &mut Pulse,
) -> Result<()> {
    pulse.step()?;
    let Some((&(row, free), rest)) = rows.split_first() else {
        *ways.entry(cols).or_default() += 1;
        return Ok(());
    };
    for col in ones(free & !(cols | sums >> row | differences >> (31 - row))) {
        place(
            rest,
            [cols | 1 << col, sums | 1 << (col + row), differences | 1 << (col + 31 - row)],
            ways,
            pulse,
        )?;
    }
    Ok(())
}
