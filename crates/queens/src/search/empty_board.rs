//! Lists the solutions of an empty board in lexicographic order, by bitmask search a row at a time.
//!
//! The top of the tree is walked in order, to cut it into small subtrees. A batch of those is
//! searched in parallel and their solutions are handed out in order, so the output is the same on
//! any number of threads and memory stays flat.

use std::ops::ControlFlow;

use super::subtree::{MAX_ROWS, RowAttacks, Subtree};
use super::word::Word;
use crate::backtrack::{Backtrack, Search};
use crate::bits::low;
use crate::work::Threads;
use crate::{Board, Result, Size, Work};

/// The widest board whose rows fit in a vector's lanes.
pub const WIDEST: usize = 32;
/// Batches grow until each thread visits about this many nodes: a few hundredths of a second.
const NODES_PER_THREAD: usize = 1 << 22;
/// It bounds the memory of a batch whose subtrees are all tiny.
const MAX_BATCH: usize = 1 << 14;
/// Subtrees differ in size, so threads finish together only if each takes several shares.
const SHARES_PER_THREAD: usize = 4;

/// The puzzle of filling only the top rows.
struct TopRows {
    whole_row: u32,
    rows: usize,
    filled: usize,
    /// The attacks on each row so far.
    attacks: [RowAttacks; WIDEST],
}

/// The columns of a mask, from the left.
struct FreeColumns(u32);

impl Iterator for FreeColumns {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        self.0.pop_first().map(|col| col as u8)
    }
}

impl Backtrack for TopRows {
    type Choice = u8;
    type Choices = FreeColumns;

    fn choices(&self) -> FreeColumns {
        let free = self.whole_row & !self.attacks[self.filled].on_row(0);
        FreeColumns(if self.solved() { 0 } else { free })
    }

    fn allowed(&self, _: u8) -> bool {
        true
    }

    fn apply(&mut self, col: u8) {
        self.attacks[self.filled + 1] = self.attacks[self.filled].below(1 << col);
        self.filled += 1;
    }

    fn undo(&mut self, _: u8) {
        self.filled -= 1;
    }

    fn solved(&self) -> bool {
        self.filled == self.rows
    }
}

/// Queens in the top rows, and their attacks on the next.
struct Prefix {
    columns: [u8; WIDEST],
    attacks: RowAttacks,
}

pub struct EmptyBoard {
    size: Size,
    work: Work,
    threads: Threads,
    top_rows: Search<TopRows>,
    batch_len: usize,
    /// The columns of a batch's solutions, end to end, and how many bytes of them are handed out.
    ready: Vec<u8>,
    taken: usize,
}

impl EmptyBoard {
    /// The board must be square, with a side from 2 to [`WIDEST`].
    pub fn new(size: Size, work: Work) -> Self {
        let top_rows = Search::new(TopRows {
            whole_row: low(size.rows()) as u32,
            rows: size.rows().saturating_sub(MAX_ROWS).max(1),
            filled: 0,
            attacks: [RowAttacks::default(); WIDEST],
        });
        Self {
            size,
            work,
            threads: Threads::default(),
            top_rows,
            batch_len: 1,
            ready: Vec::new(),
            taken: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Board>> {
        while self.taken == self.ready.len() {
            let batch = self.next_batch()?;
            if batch.is_empty() {
                return Ok(None);
            }
            self.search(&batch)?;
        }
        let columns = &self.ready[self.taken..][..self.size.rows()];
        self.taken += columns.len();
        Ok(Some(Board::of_queens(self.size, columns.iter().map(|&col| col.into()).collect())))
    }

    fn next_batch(&mut self) -> Result<Vec<Prefix>> {
        let mut batch = Vec::with_capacity(self.batch_len);
        self.top_rows.take_solutions(|top, chosen| {
            let mut columns = [0; WIDEST];
            columns[..chosen.len()].copy_from_slice(chosen);
            batch.push(Prefix { columns, attacks: top.attacks[top.rows] });
            let is_full = batch.len() == self.batch_len;
            if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(batch)
    }

    fn search(&mut self, batch: &[Prefix]) -> Result<()> {
        let n = self.size.rows();
        let top_rows = self.top_rows.puzzle().rows;
        let threads = self.work.thread_count();
        let share_len = self.batch_len.div_ceil(SHARES_PER_THREAD * threads);
        let shares: Vec<_> = batch.chunks(share_len).collect();
        let results = self.threads.map(&self.work, &shares, |share| {
            let mut subtree = Subtree::new(n);
            let mut found = Vec::new();
            for prefix in *share {
                subtree.complete(&prefix.columns[..top_rows], prefix.attacks, &mut found);
            }
            Ok((found, subtree.nodes))
        })?;

        self.ready.clear();
        self.taken = 0;
        let mut all_nodes = 0;
        for (found, nodes) in results {
            self.ready.extend_from_slice(&found);
            all_nodes += nodes;
        }
        let was_too_long = all_nodes > NODES_PER_THREAD * threads;
        self.batch_len = if was_too_long {
            self.batch_len.div_ceil(2)
        } else {
            MAX_BATCH.min(self.batch_len * 2)
        };
        self.work.set_progress(share_before(&batch[batch.len() - 1].columns[..top_rows], n));
        Ok(())
    }
}

/// Read as the digits of a fraction in base n, the columns say how far the order has come.
fn share_before(columns: &[u8], n: usize) -> f64 {
    columns.iter().rfold(0.5, |share, &col| (f64::from(col) + share) / n as f64)
}
