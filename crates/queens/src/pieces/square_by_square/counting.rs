//! Counts a few pieces on a large board. The last piece is never placed: the search keeps count of
//! the squares that are left to it.

use std::ops::Range;

use crate::board::Line;
use crate::pieces::occupancy::{Occupancy, UndoRecord};
use crate::work::StepCounter;
use crate::{Piece, Problem, Result, Square, Work};

/// Enough to keep every thread busy, and to show progress.
const TASKS: u64 = 256;

pub fn count(problem: &Problem, work: &Work) -> Result<u128> {
    let missing = problem.missing();
    let Some((last, of_last_kind)) = missing.kinds().last() else { return Ok(1) };
    let others = missing.with(of_last_kind - 1, last);
    let others = others.kinds().flat_map(|(piece, count)| std::iter::repeat_n(piece, count));
    let others = Vec::from_iter(others);

    let start = Vacancies::new(problem, last, &mut StepCounter::new(work))?;
    if others.is_empty() {
        return Ok(start.for_last.into());
    }
    Occupancy::require_memory(problem, work.thread_count().min(TASKS as usize))?;
    let area = problem.size().area();
    let share = area.div_ceil(TASKS);
    let tasks = Vec::from_iter((0..TASKS).map(|task| task * share..area.min((task + 1) * share)));
    let total = work.sum(&tasks, |first_squares| {
        start.clone().ways(&others, first_squares.clone(), &mut StepCounter::new(work))
    })?;
    // Any piece of its kind could have been the last.
    Ok(total / of_last_kind as u128)
}

#[derive(Clone)]
struct Vacancies {
    occupancy: Occupancy,
    last: Piece,
    /// How many squares would take the last piece.
    for_last: u64,
}

impl Vacancies {
    fn new(problem: &Problem, last: Piece, counter: &mut StepCounter) -> Result<Self> {
        let for_last = problem.size().area() - problem.board.blocked().len() as u64;
        let mut vacancies = Self { occupancy: Occupancy::without_pieces(problem), last, for_last };
        for (square, piece) in problem.board.pieces() {
            vacancies.put(square, piece, counter)?;
        }
        Ok(vacancies)
    }

    /// The ways to place these pieces and then the last, with the first on one of these squares.
    fn ways(
        &mut self,
        pieces: &[Piece],
        numbers: Range<u64>,
        counter: &mut StepCounter,
    ) -> Result<u128> {
        let [piece, rest @ ..] = pieces else { return Ok(self.for_last.into()) };
        let size = self.occupancy.geometry().size;
        let for_last = self.for_last;
        let mut total = 0;
        for number in numbers {
            counter.step()?;
            let square = size.square_at(number);
            if self.occupancy.allows(square, *piece) {
                let record = self.put(square, *piece, counter)?;
                let next = if rest.first() == Some(piece) { number + 1 } else { 0 };
                total += self.ways(rest, next..size.area(), counter)?;
                self.occupancy.take_back(record);
                self.for_last = for_last;
            }
        }
        Ok(total)
    }

    fn put(
        &mut self,
        square: Square,
        piece: Piece,
        counter: &mut StepCounter,
    ) -> Result<UndoRecord> {
        self.for_last -= self.newly_barred(square, piece, counter)?;
        Ok(self.occupancy.put(square, piece))
    }

    /// How many squares the last piece would lose to this one, by attacking or being attacked.
    fn newly_barred(&self, from: Square, piece: Piece, counter: &mut StepCounter) -> Result<u64> {
        let geometry = self.occupancy.geometry();
        let is_used = |&line: &Line| piece.slides_along(line) || self.last.slides_along(line);
        let lines = Vec::from_iter(Line::ALL.into_iter().filter(is_used));
        let is_on =
            |lines: &[Line], to| lines.iter().any(|&line| geometry.are_in_line(line, from, to));

        let mut leaps = Vec::from_iter(geometry.leaps(piece, from));
        leaps.extend(geometry.leaps(self.last, from));
        leaps.sort_unstable();
        leaps.dedup();
        // On a torus, lines and leaps can meet. No square may be counted twice.
        leaps.retain(|&to| !is_on(&lines, to));
        leaps.push(from);
        counter.stride(leaps.len() as u64)?;
        let mut barred =
            leaps.iter().filter(|&&to| self.occupancy.allows(to, self.last)).count() as u64;
        for (index, &line) in lines.iter().enumerate() {
            for to in geometry.slides(line, from) {
                counter.step()?;
                let is_new = !is_on(&lines[..index], to) && self.occupancy.allows(to, self.last);
                barred += u64::from(is_new);
            }
        }
        Ok(barred)
    }
}
