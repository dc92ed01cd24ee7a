use std::fmt;

use crate::board::Symmetry;
use crate::error::too_large;
use crate::search::rows;
use crate::{Board, Problem, Result, Work};

/// An engine that is asked for one solution after another.
type Source = Box<dyn FnMut() -> Result<Option<Board>> + Send>;

/// Solutions, found as they are asked for, in flat memory.
///
/// An item is an error only if the search was cancelled or ran out of time. Nothing follows it.
pub struct Solutions {
    source: Option<Source>,
    /// A solution is left out if one of these makes it less.
    identified: Vec<Symmetry>,
}

impl Problem {
    /// Every solution, lazily. Queens come in lexicographic order of their columns, on any number of threads.
    ///
    /// ```
    /// let mut solutions = queens::Problem::queens(8)?.solutions(&queens::Work::new())?;
    /// assert_eq!(solutions.next().unwrap()?.columns(), Some(&[0, 4, 7, 5, 2, 6, 1, 3][..]));
    /// assert_eq!(solutions.count(), 91);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn solutions(&self, work: &Work) -> Result<Solutions> {
        let n = self.size().rows();
        let source: Source = match n {
            0 | 1 => {
                let mut only = Some(Board::from_columns(vec![0; n])?);
                Box::new(move || Ok(only.take()))
            }
            2..=rows::MAX_N if self.size().is_square() => {
                let mut search = rows::InOrder::new(self.size(), work.clone());
                Box::new(move || search.next())
            }
            _ => too_large!("listing is limited to square boards up to n = {}", rows::MAX_N),
        };
        Ok(Solutions { source: Some(source), identified: self.identified().split_off(1) })
    }
}

impl Iterator for Solutions {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.source.as_mut()?() {
                Ok(Some(board)) if self.identified.iter().any(|symmetry| symmetry.lessens(&board)) => {}
                Ok(Some(board)) => return Some(Ok(board)),
                end => {
                    self.source = None;
                    return end.transpose();
                }
            }
        }
    }
}

impl std::iter::FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
