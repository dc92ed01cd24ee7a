//! Completes a position. That is NP-complete (Gent, Jefferson and Nightingale, 2017), and nothing
//! foretells which method will win. So they take turns, in rounds whose budgets double.
//!
//! Budgets count work, not time, so the answer is the same on every run. They also decide which
//! solution a seed gives, so none of the numbers here may change.

use super::fewest_first::{FewestFirst, Stop};
use super::position::{OpenLines, Position};
use super::sat::{self, Clauses};
use super::{construct, repair};
use crate::board::Symmetry;
use crate::random::Random;
use crate::work::StepCounter;
use crate::{Result, Square, Work, too_large};

/// With fewer open rows, exact search is quicker than any attempt at repair.
const FEWEST_ROWS_TO_REPAIR: usize = 24;
/// Plain search is much the faster up to this many open rows, and clause learning past it.
const FEW_ROWS: usize = 26;
/// Their budgets in the first round, on few rows and on many. The likelier winner gets the time.
const FIRST_NODES: [u64; 2] = [8_000_000, 50_000];
const FIRST_CONFLICTS: [u64; 2] = [200, 1000];
/// Encoding for the SAT solver is dear, so the cheap methods have until this round. Repair alone is
/// given longer, since the boards that plain search cannot take are the dearest to encode.
const SAT_ROUND_BESIDE_SEARCH: u32 = 1;
const SAT_ROUND_AFTER_REPAIR: u32 = 3;
/// `construct`'s formula gives the same answer for every seed, so with a seed it waits until this
/// round.
const SEEDED_FORMULA_ROUND: u32 = 1;
/// Repair is given up after this round, if no exact method can take the position.
const LAST_ROUND_OF_REPAIR: u32 = 8;
/// No job lives to use a larger budget, and one would overflow.
const MOST_DOUBLINGS: u32 = 40;

/// Each row's column.
type Columns = Vec<u32>;

/// A completion of a position that has not been looked at yet, or None if there is none.
pub fn complete_unless_dead(position: &Position, work: &Work) -> Result<Option<Columns>> {
    match position.dead_line(&mut StepCounter::new(work))? {
        Some(_) => Ok(None),
        None => complete(position, None, work),
    }
}

/// A completion, or None if it is proven that there is none. A seed makes it a random one.
///
/// Look for a [`Position::dead_line`] first: here, one may be slow to show.
pub fn complete(position: &Position, seed: Option<u64>, work: &Work) -> Result<Option<Columns>> {
    work.check()?;
    if seed.is_none()
        && let Some(solution) = by_formula(position, work)?
    {
        return Ok(Some(solution));
    }
    // The open lines, and repair's own position and columns.
    Position::require_lists(position.size(), 4.2)?;
    let open = position.open_lines();
    work.check()?;
    let mut random = Random::new(seed.unwrap_or(0));
    let mut counter = StepCounter::new(work);
    let mut exact: Option<ExactMethods> = None;
    for round in 0.. {
        if open.rows.len() >= FEWEST_ROWS_TO_REPAIR {
            // Once the SAT solver has joined in, repair gets a dwindling share.
            let has_solver = exact.as_ref().is_some_and(|exact| exact.clauses.is_some());
            let doublings = if has_solver { round / 2 } else { round.min(LAST_ROUND_OF_REPAIR) };
            let repaired = repair::complete(position, &open, doublings, &mut random, &mut counter)?;
            if repaired.is_some() {
                return Ok(repaired);
            }
        }

        let exact = match &mut exact {
            Some(exact) => exact,
            unmade => {
                // Lines of their own, and room for repair's next round.
                Position::require_lists(position.size(), 4.2)?;
                let mut lines = open.clone().centre_first(position.size());
                // These methods try lines in the order given, so this makes their answer random.
                if seed.is_some() {
                    random.shuffle(&mut lines.rows, &mut counter)?;
                    random.shuffle(&mut lines.cols, &mut counter)?;
                }
                unmade.insert(ExactMethods::new(position, lines))
            }
        };
        if let Verdict::Settled(solution) = exact.search(round, work)? {
            return Ok(solution);
        }
        if seed.is_some()
            && round == SEEDED_FORMULA_ROUND
            && let Some(solution) = by_formula(position, work)?
        {
            return Ok(Some(solution));
        }
        if let Verdict::Settled(solution) = exact.learn_clauses(round, work)? {
            return Ok(solution);
        }
        if exact.clauses.is_none() && round >= LAST_ROUND_OF_REPAIR {
            break;
        }
    }
    too_large!(
        "local repair found no completion, and exact search is limited to {} free squares in the \
         open rows; nothing is proven, so try another",
        sat::MAX_SQUARES;
        Seed
    )
}

/// The two methods that can prove a position impossible. Each goes on from where it last stopped.
struct ExactMethods<'a> {
    position: &'a Position,
    lines: OpenLines,
    search: Option<FewestFirst>,
    clauses: Option<Clauses>,
}

enum Verdict {
    /// With a solution, or with None for a proof that there is none.
    Settled(Option<Columns>),
    Open,
}

impl<'a> ExactMethods<'a> {
    fn new(position: &'a Position, lines: OpenLines) -> Self {
        let search = FewestFirst::for_queens(position, &lines);
        Self { position, lines, search, clauses: None }
    }

    fn budget(&self, round: u32, [for_few_rows, for_many_rows]: [u64; 2]) -> u64 {
        let first = if self.lines.rows.len() <= FEW_ROWS { for_few_rows } else { for_many_rows };
        first << round.min(MOST_DOUBLINGS)
    }

    fn search(&mut self, round: u32, work: &Work) -> Result<Verdict> {
        let mut nodes = self.budget(round, FIRST_NODES);
        let Some(search) = &mut self.search else { return Ok(Verdict::Open) };
        Ok(match search.next_within(&mut nodes, work)? {
            Stop::Found => {
                Verdict::Settled(Some(self.position.filled(&self.lines, search.choices())))
            }
            Stop::Exhausted => Verdict::Settled(None),
            Stop::OutOfBudget => Verdict::Open,
        })
    }

    fn learn_clauses(&mut self, round: u32, work: &Work) -> Result<Verdict> {
        let first_round =
            if self.search.is_some() { SAT_ROUND_BESIDE_SEARCH } else { SAT_ROUND_AFTER_REPAIR };
        if round == first_round {
            self.clauses = Clauses::new(self.position, &self.lines, work)?;
        }
        let conflicts = self.budget(round, FIRST_CONFLICTS);
        let Some(clauses) = &mut self.clauses else { return Ok(Verdict::Open) };
        Ok(match clauses.solve(conflicts, work)? {
            Some(true) => {
                Verdict::Settled(Some(self.position.filled(&self.lines, clauses.choices())))
            }
            Some(false) => Verdict::Settled(None),
            None => Verdict::Open,
        })
    }
}

/// The solution by formula, turned or mirrored to fit. Puzzles that are cut from it can be too
/// tight for anything else.
fn by_formula(position: &Position, work: &Work) -> Result<Option<Columns>> {
    let size = position.size();
    Position::require_lists(size, 2.0)?;
    let Some(solution) = construct::columns(position.n()) else { return Ok(None) };
    let mut image = vec![0; solution.len()];
    let mut counter = StepCounter::new(work);
    for symmetry in Symmetry::of_shape(size) {
        for (&col, row) in solution.iter().zip(0..) {
            counter.step()?;
            let queen = symmetry.apply(Square { row, col }, size);
            image[queen.row as usize] = queen.col;
        }
        if position.admits(&image) {
            return Ok(Some(image));
        }
    }
    Ok(None)
}
