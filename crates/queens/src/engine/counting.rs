//! How many solutions.

use std::time::Duration;

use num_bigint::BigUint;

use super::solutions::{Solutions, around_witness, in_order};
use crate::board::Symmetry;
use crate::count::field::Field;
use crate::count::plan::Plan;
use crate::count::{self, turns};
use crate::route::{self, CountMethod, FixedSolutions, MOST_LISTED, WeightedSearch};
use crate::{Count, Problem, Result, Setting, Work, invalid};

/// What the program holds before it counts anything.
const BYTES_TO_START: f64 = 2e7;

/// What a count is expected to take, on cores like those in `docs/performance.md`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// With all the threads that are allowed.
    pub time: Duration,
    /// About the most memory.
    pub bytes: u64,
}

impl Problem {
    /// The exact number of solutions. For n queens on an empty board, n may be up to 32.
    ///
    /// Any other count is refused if it would take one thread about a thousand years, or more
    /// memory than `docs/pieces.md` allows.
    pub fn count(&self, work: &Work) -> Result<Count> {
        let method = route::counting(self, work)?;
        count_by(method, self, work).map(Count)
    }

    /// The same, or None if it would take more than about a second.
    pub fn count_if_quick(&self, work: &Work) -> Result<Option<Count>> {
        let method = route::counting_if_quick(self, work);
        method.map(|method| count_by(method, self, work).map(Count)).transpose()
    }

    /// One slice of the count: the solutions whose queens on even squares (row + column even) stand
    /// in exactly the rows of `even_rows`, where bit `r` is row `r`. Slices let two programs check
    /// each other on boards too large to count whole.
    ///
    /// ```
    /// assert_eq!(queens::Problem::queens(12)?.count_slice(0xf12, &queens::Work::new())?, 19);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn count_slice(&self, even_rows: u64, work: &Work) -> Result<Count> {
        let n = route::classic_side(self, Some(Setting::EvenRows))?;
        if self.up_to_symmetry {
            invalid!("a slice has no symmetry classes; leave out"; UpToSymmetry);
        }
        if even_rows >> n != 0 {
            let row = even_rows.ilog2();
            invalid!("the mask {even_rows:#x} names row {row}, but the board has {n} rows, from 0");
        }
        let plan = Plan::slice(Field::empty(n), even_rows as u32);
        Ok(count::total(&plan, work)?.into())
    }

    /// What [`count`](Self::count) would take, or the error with which it would be refused. For
    /// anything but n queens on an empty board, the time may be several times out.
    pub fn forecast(&self, work: &Work) -> Result<Forecast> {
        let method = route::counting(self, work)?;
        let time = Duration::try_from_secs_f64(method.seconds(work)).unwrap_or(Duration::MAX);
        Ok(Forecast { time, bytes: (BYTES_TO_START + method.bytes(work)?) as u64 })
    }

    /// About how long [`count`](Self::count) would take, on cores like those in
    /// `docs/performance.md`. There is an estimate only for n queens on an empty board.
    pub fn time_to_count(&self, work: &Work) -> Option<Duration> {
        if !self.is_classic() {
            return None;
        }
        let cost = route::counting(self, work).ok()?.cost();
        Some(Duration::from_secs_f64(cost.seconds() / work.thread_count() as f64))
    }
}

pub(super) fn count_by(method: CountMethod, problem: &Problem, work: &Work) -> Result<BigUint> {
    // Whether a few solutions are all cannot be foreseen.
    if !matches!(method, CountMethod::ListFew { .. }) {
        work.foresee(|| method.seconds(work));
    }
    Ok(match method {
        CountMethod::Impossible => BigUint::ZERO,
        CountMethod::ColourSplit(plan) => count::total(&plan, work)?.into(),
        CountMethod::FewestFirst(searches) => {
            let mut total = 0;
            for WeightedSearch { search, nodes, weight } in searches {
                total += weight * search.count(nodes, work)?;
            }
            total.into()
        }
        CountMethod::RookPolynomials(polynomials) => polynomials.count(work)?,
        CountMethod::Profiles(table) => table.count(work)?,
        CountMethod::General { search, .. } => {
            search.count(&Symmetry::keeping(&problem.board), work)?.into()
        }
        CountMethod::ListAll { .. } => {
            Solutions::new(problem, in_order(problem, work)?).try_count()?.into()
        }
        CountMethod::ListFew { otherwise } => match count_if_few(problem, work)? {
            Some(few) => few.into(),
            None => count_by((*otherwise)?, problem, work)?,
        },
        CountMethod::Classes { total, fixed } => {
            let total = count_by(*total, problem, work)?;
            classes(total, fixed, &problem.identified_symmetries(), work)?
        }
    })
}

fn count_if_few(problem: &Problem, work: &Work) -> Result<Option<usize>> {
    let mut found = 0;
    for solution in Solutions::new(problem, around_witness(problem, work)?) {
        solution?;
        found += 1;
        if found > MOST_LISTED {
            return Ok(None);
        }
    }
    Ok(Some(found))
}

/// Burnside's lemma: the number of classes is the mean number of solutions that a symmetry leaves
/// as they are. The identity leaves them all.
fn classes(
    total: BigUint,
    fixed: FixedSolutions,
    group: &[Symmetry],
    work: &Work,
) -> Result<BigUint> {
    let mut sum = total;
    match fixed {
        FixedSolutions::None => {}
        FixedSolutions::OfQueens(field) => {
            let total = u128::try_from(sum).expect("Q(32) fits in 128 bits");
            return Ok(turns::classes(total, &field, group, work)?.into());
        }
        FixedSolutions::OfPieces { search, .. } => {
            for &symmetry in &group[1..] {
                sum += search.fixed_by(symmetry, work)?;
            }
        }
    }
    assert!(&sum % group.len() == BigUint::ZERO, "Burnside's sum divides by the size of the group");
    Ok(sum / group.len())
}
