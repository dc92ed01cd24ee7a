//! Runs any one strategy: for its boards, for its totals, or step by step.

use std::ops::ControlFlow;

use super::puzzle::Puzzle;
use super::{Classic, Step};
use crate::backtrack::{Search, Stats};
use crate::{Board, Result, Size, Square, Work};

pub type BoardStream = Box<dyn Iterator<Item = Result<Board>> + Send>;

pub(super) fn boards<L: Classic>(puzzle: Puzzle<L>, size: Size, work: &Work) -> BoardStream {
    let has_twins = puzzle.classic.has_twins();
    Box::new(Search::new(puzzle).work(work).flat_map(move |queens| {
        let columns = queens.map(|queens| queens.iter().map(|queen| queen.col).collect());
        let board = columns.map(|columns| Board::of_queens(size, columns));
        let twin = board.as_ref().ok().filter(|_| has_twins).map(L::twin);
        [board].into_iter().chain(twin.map(Ok))
    }))
}

pub(super) fn stats<L: Classic>(puzzle: Puzzle<L>, work: &Work) -> Result<Stats> {
    let has_twins = puzzle.classic.has_twins();
    Ok(with_twins(Search::new(puzzle).work(work).try_run()?, has_twins))
}

pub(super) fn trace<L: Classic>(
    puzzle: Puzzle<L>,
    given: &Board,
    work: &Work,
    mut listener: impl FnMut(&Step) -> ControlFlow<()>,
) -> Result<Stats> {
    let has_twins = puzzle.classic.has_twins();
    let stats = Search::new(puzzle).work(work).listen(|event, puzzle, queens, stats| {
        listener(&Step {
            event,
            queens,
            stats: with_twins(stats, has_twins),
            given,
            is_mirrored: has_twins,
            memory: &|| puzzle.memory(given, queens),
            writing: L::WRITING,
            own_objection: &|square: Square| puzzle.classic.objection(square),
        })
    })?;
    Ok(with_twins(stats, has_twins))
}

fn with_twins(stats: Stats, has_twins: bool) -> Stats {
    Stats { solutions: if has_twins { 2 * stats.solutions } else { stats.solutions }, ..stats }
}
