//! Counts the solutions that a turn of the board leaves as they are. Burnside's lemma needs these.
//!
//! Such a solution is made of whole orbits of two or four queens, so the search is about the square
//! root of the full one.

use super::field::Field;
use crate::bits::{low, ones};
use crate::board::Symmetry;
use crate::work::StepCounter;
use crate::{Result, Size, Square, Work, invalid};

/// The rows, columns, sums and differences that some queens hold.
type Lines = [u64; 4];

struct OrbitSearch {
    n: usize,
    /// For each square, the lines of its orbit.
    orbits: Vec<Lines>,
    /// For each row, the squares whose orbit is free and does not attack itself.
    usable: Vec<u64>,
}

/// The number of classes, or an error if the total cannot be right.
pub fn classes(total: u128, field: &Field, group: &[Symmetry], work: &Work) -> Result<u128> {
    let Some(classes) = whole_classes(total, field, group, work)? else {
        invalid!(
            "the total {total} does not make a whole number of classes, so it is wrong; \
             do not trust this count"
        );
    };
    Ok(classes)
}

/// Burnside's lemma: the number of classes is the mean number of solutions that each symmetry
/// leaves as they are. None if that is not whole, which proves the total wrong.
pub fn whole_classes(
    total: u128,
    field: &Field,
    group: &[Symmetry],
    work: &Work,
) -> Result<Option<u128>> {
    if field.n() <= 1 {
        return Ok(Some(total));
    }
    let mut fixed = total;
    // A mirror fixes none: a queen off its axis attacks her own image, and only one can stand on
    // the axis.
    for &turn in group[1..].iter().filter(|symmetry| !symmetry.is_mirror()) {
        fixed += fixed_by(field, turn, &work.unwatched())?;
    }
    Ok(fixed.is_multiple_of(group.len() as u128).then_some(fixed / group.len() as u128))
}

/// `turn` must map the field to itself.
fn fixed_by(field: &Field, turn: Symmetry, work: &Work) -> Result<u128> {
    let n = field.n();
    let size = Size::square(n)?;
    let mut search = OrbitSearch { n, orbits: vec![[0; 4]; n * n], usable: vec![0; n] };
    for start in size.squares() {
        let orbit = turn.orbit(start, size);
        let lines = orbit.iter().fold([0; 4], |lines, &Square { row, col }| {
            union(lines, [row, col, row + col, col + n as u32 - 1 - row].map(|line| 1 << line))
        });
        let (row, col) = (start.row as usize, start.col as usize);
        search.orbits[row * n + col] = lines;
        if lines.iter().all(|lines| lines.count_ones() as usize == orbit.len()) {
            search.usable[row] |= field.free[row] & 1 << col;
        }
    }
    let mut tasks = vec![[0; 4]];
    for _ in 0..n / 8 {
        tasks = tasks.into_iter().flat_map(|lines| search.extensions(lines)).collect();
    }
    work.sum(&tasks, |&lines| search.count(lines, &mut StepCounter::new(work)).map(u128::from))
}

impl OrbitSearch {
    /// Each way to add an orbit through the first empty row.
    fn extensions(&self, taken: Lines) -> impl Iterator<Item = Lines> {
        let [rows, cols, sums, differences] = taken;
        let row = rows.trailing_ones() as usize;
        let free = self.usable[row] & !(cols | sums >> row | differences >> (self.n - 1 - row));
        ones(free).map(move |col| union(taken, self.orbits[row * self.n + col]))
    }

    fn count(&self, taken: Lines, counter: &mut StepCounter) -> Result<u64> {
        if taken[0] == low(self.n) {
            return Ok(1);
        }
        counter.step()?;
        let mut total = 0;
        for next in self.extensions(taken) {
            total += self.count(next, counter)?;
        }
        Ok(total)
    }
}

fn union(a: Lines, b: Lines) -> Lines {
    std::array::from_fn(|family| a[family] | b[family])
}

/// OEIS A032522 and A033148, from n = 12.
#[test]
fn half_and_quarter_turns_match_published_counts() {
    let halves = [80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620, 375664];
    for ((n, half), quarter) in (12..).zip(halves).zip([8, 8, 0, 0, 64, 128, 0, 0, 480, 704]) {
        let turns =
            Symmetry::of_shape(Size::square(n).unwrap()).skip(1).filter(|it| !it.is_mirror());
        let fixed: Vec<_> =
            turns.map(|turn| fixed_by(&Field::empty(n), turn, &Work::new()).unwrap()).collect();
        assert_eq!(fixed, [half, quarter, quarter]);
    }
}
