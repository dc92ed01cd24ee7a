use std::time::Duration;

use num_bigint::BigUint;

use crate::board::Symmetry;
use crate::count::field::{Field, MAX_N};
use crate::count::plan::Plan;
use crate::count::{self, cost, turns};
use crate::error::{invalid, too_large};
use crate::pieces::by_rows::ByRows;
use crate::pieces::profile::{self, Profile};
use crate::pieces::{bitboard, riders};
use crate::search::fewest::{Fewest, MAX_LINES};
use crate::search::position::{OPEN, Position};
use crate::{Count, Kernel, Problem, Result, Work};

/// A search of more steps than this would take a thread centuries, and is refused.
const MAX_STEPS: f64 = 1e18;
const STEPS_PER_SECOND: f64 = 3e7;
/// With more open rows than any counter takes, this many solutions can still be found one by one.
const MAX_LISTED: usize = 100;

impl Problem {
    /// The exact number of solutions. For n queens on an empty board, n may be up to 32.
    ///
    /// A count that would take centuries, or more memory than `docs/pieces.md` allows, is refused at once.
    pub fn count(&self, work: &Work) -> Result<Count> {
        if self.is_n_queens() && self.board.is_bare() {
            let plan = Plan::whole(Field::empty(self.plain_side("counting")?), true);
            return Ok(classes(count::total(&plan, work)?, &plan.field, &self.identified(), work)?.into());
        }
        if work.kernel == Kernel::Gpu {
            self.plain_side("the gpu kernel (--kernel gpu)")?;
        }
        work.counter()?;
        if self.obstacle(work)?.is_some() {
            Ok(0.into())
        } else if self.is_n_queens() {
            self.count_completions(work).map(Count::from)
        } else {
            self.count_pieces(work).map(Count)
        }
    }

    /// The colour split where much is free, and otherwise a search of the lines that are left.
    fn count_completions(&self, work: &Work) -> Result<u128> {
        let (position, group) = (Position::new(&self.board), self.identified());
        let (n, search) =
            (self.size().rows(), Fewest::for_queens(&position, &position.open().centre_first(position.n())));
        let steps = search.as_ref().map_or(f64::INFINITY, Fewest::estimate);
        if let Some(search) = search.as_ref().filter(|_| n <= MAX_N) {
            let (field, is_chosen) = (field_of(&position), work.kernel != Kernel::Auto);
            let plan = (is_chosen || steps > 1e5)
                .then(|| Plan::whole(field.clone(), Symmetry::keeping(&self.board).len() == 8));
            let total = match plan.filter(|plan| is_chosen || cost::seconds(plan) < steps / STEPS_PER_SECOND) {
                Some(plan) => count::total(&plan, work)?,
                None => search.count(work)?,
            };
            return classes(total, &field, &group, work);
        }
        if steps > 1e8 {
            // A tight board may have a huge tree but few solutions, which the solver finds much sooner.
            let found =
                self.solutions_in_any_order(work)?.take(MAX_LISTED + 1).try_fold(0, |all, it| it.map(|_| all + 1))?;
            if found <= MAX_LISTED {
                return Ok(found as u128);
            }
        }
        let Some(search) = search else {
            too_large!("there are over {MAX_LISTED} solutions, and counting is limited to {MAX_LINES} open rows");
        };
        feasible(steps)?;
        let has_turns = group[1..].iter().any(|symmetry| !symmetry.is_mirror());
        if has_turns { self.solutions(work)?.total() } else { Ok(search.count(work)? / group.len() as u128) }
    }

    fn count_pieces(&self, work: &Work) -> Result<BigUint> {
        let group = self.identified();
        if group.len() == 1 {
            return self.total_of_pieces(work);
        }
        let search = bitboard::new(self)?;
        // A mirror halves the pieces and the board, which leaves about the square root of the work.
        feasible(100.0 * search.estimate().sqrt())?;
        let mut fixed = self.total_of_pieces(work)?;
        for &symmetry in &group[1..] {
            fixed += search.fixed_by(symmetry, work)?;
        }
        assert!(&fixed % group.len() == BigUint::ZERO, "Burnside's sum divides by the size of the group");
        Ok(fixed / group.len())
    }

    fn total_of_pieces(&self, work: &Work) -> Result<BigUint> {
        if let Some(total) = riders::count(self, work)? {
            return Ok(total);
        }
        if let Some(by_rows) = ByRows::new(self).filter(ByRows::suits_counting) {
            let count = |(search, weight): &(Fewest, u128)| {
                feasible(search.estimate()).and_then(|()| Ok(weight * search.count(work)?))
            };
            return by_rows.shares().iter().map(count).sum::<Result<u128>>().map(BigUint::from);
        }
        let search = bitboard::new(self);
        let steps = search.as_ref().map_or(f64::INFINITY, |search| search.estimate());
        match Profile::new(self) {
            Some(table) if table.bytes() <= profile::MAX_BYTES && table.steps() < steps.min(MAX_STEPS) => {
                return table.count(work);
            }
            // The search would take days where a table that fitted would have taken minutes.
            Some(table) if table.bytes() > profile::MAX_BYTES && steps > 1e14 => too_large!(
                "the table for this count would pass the limit of {} GB; use a narrower board or fewer pieces",
                profile::MAX_BYTES / 1e9
            ),
            _ => {}
        }
        let search = search?;
        feasible(steps)?;
        search.count(&Symmetry::keeping(&self.board), work).map(BigUint::from)
    }

    /// One slice of the count: the solutions whose queens on even squares (row + column even) stand in exactly the
    /// rows of `even_rows`, where bit `r` is row `r`. Slices let two programs check each other on boards too large
    /// to count whole.
    ///
    /// ```
    /// assert_eq!(queens::Problem::queens(12)?.count_slice(0xf12, &queens::Work::new())?, 19);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn count_slice(&self, even_rows: u64, work: &Work) -> Result<Count> {
        let n = self.plain_side("a slice (--even-rows)")?;
        if self.up_to_symmetry {
            invalid!("a slice (--even-rows) has no symmetry classes; leave out --up-to-symmetry");
        }
        if even_rows >> n != 0 {
            invalid!("the mask {even_rows:#x} names row {}, but the board has {n} rows, from 0", even_rows.ilog2());
        }
        Ok(count::total(&Plan::slice(Field::empty(n), even_rows), work)?.into())
    }

    /// About how long [`count`](Self::count) would take, on cores like the one in `docs/performance.md`.
    /// There is an estimate only for n queens on an empty board.
    pub fn time_to_count(&self, work: &Work) -> Option<Duration> {
        let seconds = cost::seconds(&Plan::whole(Field::empty(self.plain_side("").ok()?), true));
        Some(Duration::from_secs_f64(seconds / work.thread_count() as f64))
    }

    /// The side of the board, if the problem is n queens on an empty one that the colour split can take.
    pub(crate) fn plain_side(&self, job: &str) -> Result<usize> {
        let n = self.size().rows();
        if !self.is_n_queens() || !self.board.is_bare() {
            invalid!("{job} serves only n queens on an empty square board");
        }
        if n > MAX_N {
            too_large!("exact counting is limited to n = {MAX_N}, and n is {n}");
        }
        Ok(n)
    }
}

fn feasible(steps: f64) -> Result<()> {
    if steps < MAX_STEPS {
        return Ok(());
    }
    let steps = steps.min(f64::MAX);
    too_large!("this count would take some {steps:.0e} steps, past the limit of {MAX_STEPS:.0e}; use a smaller board")
}

/// A given queen's row keeps only her square.
fn field_of(position: &Position) -> Field {
    let open = position.open();
    let free = |(&given, row): (&u32, u32)| match given {
        OPEN => open.cols.iter().filter(|&&col| position.is_free(row, col)).map(|col| 1 << col).sum(),
        col => 1 << col,
    };
    Field { free: position.columns.iter().zip(0..).map(free).collect() }
}

pub(crate) fn classes(total: u128, field: &Field, group: &[Symmetry], work: &Work) -> Result<u128> {
    let Some(classes) = turns::classes(total, field, group, work)? else {
        invalid!("the total {total} does not make a whole number of classes, so it is wrong; do not trust this count");
    };
    Ok(classes)
}
