//! Lists the placements of a mix of pieces, on the backtracking template.

use std::sync::Arc;

use super::tables::{MoveTables, Stage};
use crate::backtrack::{Backtrack, Search};
use crate::{Piece, Result, Square, Work};

struct Mix<const W: usize> {
    tables: Arc<MoveTables<W>>,
    /// The stages of every depth so far, end to end, and where each depth's begin.
    stages: Vec<Stage<W>>,
    starts: Vec<usize>,
    scratch: Vec<Stage<W>>,
}

/// The free squares of a stage, for as long as those that remain have room for its pieces.
struct RoomySquares<const W: usize>(Option<(Arc<MoveTables<W>>, Stage<W>)>);

impl<const W: usize> Iterator for RoomySquares<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let (tables, stage) = self.0.as_mut()?;
        if tables.has_room(stage) { stage.free.pop_first() } else { None }
    }
}

impl<const W: usize> Mix<W> {
    fn current_start(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }
}

impl<const W: usize> Backtrack for Mix<W> {
    type Choice = usize;
    type Choices = RoomySquares<W>;

    fn choices(&self) -> RoomySquares<W> {
        let stages = &self.stages[self.current_start()..];
        let others_have_room = stages.iter().skip(1).all(|stage| self.tables.has_room(stage));
        let first = stages.first().filter(|_| others_have_room);
        RoomySquares(first.map(|&stage| (self.tables.clone(), stage)))
    }

    fn allowed(&self, _: usize) -> bool {
        true
    }

    fn apply(&mut self, square: usize) {
        let stages = &self.stages[self.current_start()..];
        self.scratch.extend(self.tables.after(stages, square));
        if stages[0].left > 1 {
            // Pieces of one kind go in reading order.
            self.scratch[0].free = self.scratch[0].free.after(square);
        }
        self.starts.push(self.stages.len());
        self.stages.append(&mut self.scratch);
    }

    fn undo(&mut self, _: usize) {
        self.stages.truncate(self.current_start());
        self.starts.pop();
    }

    fn solved(&self) -> bool {
        self.current_start() == self.stages.len()
    }
}

pub fn list<const W: usize>(
    tables: MoveTables<W>,
    work: &Work,
) -> impl Iterator<Item = Result<Vec<(Square, Piece)>>> + Send + use<W> {
    let pieces_of =
        |stage: &Stage<W>| std::iter::repeat_n(tables.kinds[stage.kind].piece, stage.left);
    let pieces: Vec<_> = tables.start.iter().flat_map(pieces_of).collect();
    let stages = tables.start.clone();
    let tables = Arc::new(tables);
    let mix = Mix { tables: tables.clone(), stages, starts: Vec::new(), scratch: Vec::new() };
    let mut search = Search::new(mix).work(work);
    std::iter::from_fn(move || {
        let solution = search.next_solution().transpose()?;
        Some(solution.map(|numbers| {
            let squares = numbers.iter().map(|&number| tables.square(number));
            squares.zip(pieces.iter().copied()).collect()
        }))
    })
}
