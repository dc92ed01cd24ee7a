use std::time::Duration;

use crate::board::Symmetry;
use crate::count::field::{Field, MAX_N};
use crate::count::plan::Plan;
use crate::count::{self, cost, turns};
use crate::error::{invalid, too_large};
use crate::{Count, Problem, Result, Work};

impl Problem {
    /// The exact number of solutions. An empty board may be up to 32 squares wide.
    pub fn count(&self, work: &Work) -> Result<Count> {
        let n = self.plain_side("counting")?;
        let plan = Plan::whole(Field::empty(n), true);
        let total = count::total(&plan, work)?;
        Ok(classes(total, &plan.field, &self.identified(), work)?.into())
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
        if !self.size().is_square() || !self.board.is_bare() {
            invalid!("{job} serves only n queens on an empty square board");
        }
        if n > MAX_N {
            too_large!("exact counting is limited to n = {MAX_N}, and n is {n}");
        }
        Ok(n)
    }
}

/// Burnside's lemma: the number of classes is the mean number of solutions that each symmetry leaves as they are.
pub(crate) fn classes(total: u128, field: &Field, group: &[Symmetry], work: &Work) -> Result<u128> {
    if field.n() <= 1 {
        return Ok(total);
    }
    let mut fixed = total;
    // A mirror fixes none: a queen off its axis attacks her own image, and only one can stand on the axis.
    for &turn in group[1..].iter().filter(|symmetry| !symmetry.is_mirror()) {
        fixed += turns::fixed_by(field, turn, &work.unwatched())?;
    }
    assert!(fixed.is_multiple_of(group.len() as u128), "Burnside's sum divides by the size of the group");
    Ok(fixed / group.len() as u128)
}
