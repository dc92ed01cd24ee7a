//! Completes a position. That is NP-complete (Gent, Jefferson and Nightingale, 2017) and no one method wins, so three
//! take turns, with budgets that double. Budgets count work, not time, so the answer is the same on every run.

use super::fewest::{Fewest, Step};
use super::position::Position;
use super::sat::{self, Sat};
use super::{construct, repair};
use crate::board::Symmetry;
use crate::error::too_large;
use crate::random::Random;
use crate::work::Pulse;
use crate::{Result, Square, Work};

/// With fewer open rows, exact search is quicker than any attempt at repair.
const FEWEST_TO_REPAIR: usize = 24;
/// Repair is given up after this many rounds, if no exact method can take the position.
const HOPELESS: u32 = 8;

/// Each row's column, or None if it is proven that there is no solution. A seed makes the solution a random one.
pub fn complete(position: &Position, seed: Option<u64>, work: &Work) -> Result<Option<Vec<u32>>> {
    work.check()?;
    if let Some(solution) = seed.is_none().then(|| constructed(position)).flatten() {
        return Ok(Some(solution));
    }
    let (mut random, mut pulse, open) = (Random::new(seed.unwrap_or(0)), Pulse::new(work), position.open());
    let len = open.rows.len();
    let (mut ordered, mut fewest, mut sat) = (None, None, None);
    for round in 0.. {
        let effort = 1u64 << round.min(40);
        if len >= FEWEST_TO_REPAIR {
            // Once there is an exact method, repair gets a dwindling share.
            let exchanges = (30 * len as u64 + 10_000) << if sat.is_some() { round / 2 } else { round.min(HOPELESS) };
            if let Some(solution) = repair::complete(position, &open, exchanges, &mut random, &mut pulse)? {
                return Ok(Some(solution));
            }
        }
        if round == 0 && position.dead_line(&open, &mut pulse)?.is_some() {
            return Ok(None);
        }
        // The exact methods try lines in the order given, so shuffling the lines makes their answer random.
        let lines = ordered.get_or_insert_with(|| {
            let mut lines = open.clone().centre_first(position.n());
            if seed.is_some() {
                random.shuffle(&mut lines.rows);
                random.shuffle(&mut lines.cols);
            }
            fewest = Fewest::for_queens(position, &lines);
            lines
        });
        if let Some(search) = &mut fewest {
            match search.next(&mut nodes(len, effort), work)? {
                Step::Found => return Ok(Some(position.filled(lines, search.choices()))),
                Step::Exhausted => return Ok(None),
                Step::OutOfBudget => {}
            }
        }
        if let Some(solution) = (round == 1 && seed.is_some()).then(|| constructed(position)).flatten() {
            return Ok(Some(solution));
        }
        if round == if fewest.is_some() { 1 } else { 3 } {
            sat = Sat::new(position, lines, work)?;
        }
        if let Some(solver) = &mut sat {
            if let Some(is_solved) = solver.solve(conflicts(len, effort), work)? {
                return Ok(is_solved.then(|| position.filled(lines, solver.choices())));
            }
        } else if round >= HOPELESS {
            break;
        }
    }
    too_large!(
        "local repair found no completion, and exact search is limited to {} free squares in the open rows; \
         nothing is proven, so try another --seed",
        sat::MAX_SQUARES
    )
}

/// Plain search is much the faster on few open rows, and clause learning on many.
const FEW_ROWS: usize = 26;

fn nodes(open_rows: usize, effort: u64) -> u64 {
    effort * if open_rows <= FEW_ROWS { 8_000_000 } else { 50_000 }
}

fn conflicts(open_rows: usize, effort: u64) -> u64 {
    effort * if open_rows <= FEW_ROWS { 200 } else { 1000 }
}

/// The solution by formula, turned or mirrored to fit. Puzzles that are cut from it can be too tight for anything else.
fn constructed(position: &Position) -> Option<Vec<u32>> {
    let (size, solution) = (position.size(), construct::columns(position.n())?);
    let mut image = solution.clone();
    for symmetry in Symmetry::of_shape(size) {
        for queen in solution.iter().zip(0..).map(|(&col, row)| symmetry.apply(Square { row, col }, size)) {
            image[queen.row as usize] = queen.col;
        }
        if position.admits(&image) {
            return Some(image);
        }
    }
    None
}
