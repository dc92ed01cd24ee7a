//! Lists the solutions of an empty board in lexicographic order, by bitmask search a row at a time.
//!
//! The top of the tree is walked in order, to cut it into small subtrees. A batch of those is searched in parallel and
//! their solutions are handed out in order, so the output is the same on any number of threads and memory stays flat.

use super::subtree::{Attacks, MAX_ROWS, Subtree};
use crate::bits::low;
use crate::{Board, Result, Size, Work};

/// The widest board whose rows fit in a vector's lanes.
pub const MAX_N: usize = 32;
/// Batches grow until each thread visits about this many nodes: a few hundredths of a second.
const NODES_PER_THREAD: usize = 1 << 22;
const MAX_BATCH: usize = 1 << 14;

/// Queens in the top rows, and their attacks on the next.
type Prefix = ([u8; MAX_N], Attacks);

/// The placements of the first `rows` rows, in order.
struct Prefixes {
    all: u32,
    rows: usize,
    /// For each row so far, the attacks on it and the squares not yet tried.
    stack: Vec<(Attacks, u32)>,
    columns: [u8; MAX_N],
}

impl Iterator for Prefixes {
    type Item = Prefix;

    fn next(&mut self) -> Option<Prefix> {
        loop {
            let row = self.stack.len().checked_sub(1)?;
            let (attacks, untried) = &mut self.stack[row];
            if *untried == 0 {
                self.stack.pop();
                continue;
            }
            let col = untried.trailing_zeros();
            *untried ^= 1 << col;
            self.columns[row] = col as u8;
            let below = attacks.below(1 << col);
            if row + 1 == self.rows {
                return Some((self.columns, below));
            }
            self.stack.push((below, self.all & !below.on_row(0)));
        }
    }
}

pub struct InOrder {
    size: Size,
    work: Work,
    prefixes: Prefixes,
    batch_len: usize,
    /// The columns of a batch's solutions, end to end, and how many bytes of them are handed out.
    ready: Vec<u8>,
    taken: usize,
}

impl InOrder {
    /// The board must be square, with a side from 2 to [`MAX_N`].
    pub fn new(size: Size, work: Work) -> Self {
        let (all, rows) = (low(size.rows()) as u32, size.rows().saturating_sub(MAX_ROWS).max(1));
        let prefixes = Prefixes { all, rows, stack: vec![(Attacks::default(), all)], columns: [0; MAX_N] };
        Self { size, work, prefixes, batch_len: 1, ready: Vec::new(), taken: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Board>> {
        while self.taken == self.ready.len() {
            if self.prefixes.stack.is_empty() {
                return Ok(None);
            }
            self.search_batch()?;
        }
        let columns = &self.ready[self.taken..][..self.size.rows()];
        self.taken += columns.len();
        Ok(Some(Board::of_queens(self.size, columns.iter().map(|&col| col.into()).collect())))
    }

    fn search_batch(&mut self) -> Result<()> {
        let (n, rows, threads) = (self.size.rows(), self.prefixes.rows, self.work.thread_count());
        let batch: Vec<_> = self.prefixes.by_ref().take(self.batch_len).collect();
        let shares: Vec<_> = batch.chunks(self.batch_len.div_ceil(4 * threads)).collect();
        let results = self.work.map(&shares, |share| {
            let (mut subtree, mut found) = (Subtree::new(n), Vec::new());
            for (columns, attacks) in *share {
                subtree.complete(&columns[..rows], *attacks, &mut found);
            }
            Ok((found, subtree.nodes))
        })?;
        let too_long = results.iter().map(|(_, nodes)| nodes).sum::<usize>() > NODES_PER_THREAD * threads;
        self.batch_len = if too_long { self.batch_len.div_ceil(2) } else { MAX_BATCH.min(self.batch_len * 2) };
        self.ready.clear();
        self.taken = 0;
        results.iter().for_each(|(found, _)| self.ready.extend_from_slice(found));
        let done = self.prefixes.columns[..rows].iter().rfold(0.5, |share, &col| (f64::from(col) + share) / n as f64);
        self.work.set_progress(done);
        Ok(())
    }
}
