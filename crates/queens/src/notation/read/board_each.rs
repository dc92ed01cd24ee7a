//! Rows that are a whole board each, read as they come.

use super::axes::{CellRow, shows_index};
use super::found::Found;
use super::grid;
use super::line::TextLine;
use super::perm::{self, Numbers};
use super::reader::Form;
use crate::Result;

pub struct BoardEach {
    has_index: bool,
    /// The start of a permutation that is too long for its line.
    wrapped: Option<(TextLine, Numbers)>,
}

impl BoardEach {
    pub fn start(rows: Vec<CellRow>, has_index: bool, found: &mut Found) -> Result<Self> {
        let has_index = has_index || !rows.is_empty() && shows_index(&rows);
        let mut this = Self { has_index, wrapped: None };
        rows.into_iter().try_for_each(|row| this.push(row, found))?;
        Ok(this)
    }

    pub fn push(&mut self, CellRow { line, numbers }: CellRow, found: &mut Found) -> Result<()> {
        let may_be_grid =
            numbers.as_ref().is_none_or(Numbers::are_binary) && found.may_be(Form::Grid);
        if let Some(board) = may_be_grid.then(|| grid::on_one_line(&line)).flatten()
            && found.told.size.is_none_or(|told| told == board.size())
        {
            found.push(board);
            return Ok(());
        }
        let Some(mut numbers) = numbers else { return perm::read(&line, found) };
        if self.has_index {
            numbers = Numbers::new(numbers.values.split_off(1));
        }
        let Some((first_line, mut whole)) = self.wrapped.take() else {
            let is_told = found.written_size().is_some_and(|size| size.rows() == numbers.len());
            if numbers.fit() || is_told {
                return perm::push(numbers, &line, found);
            }
            self.wrapped = Some((line, numbers));
            return Ok(());
        };
        whole.largest = whole.largest.max(numbers.largest);
        whole.values.extend(numbers.values);
        if whole.fit() && whole.are_permutation() {
            return perm::push(whole, &first_line, found);
        }
        let may_go_on = whole.largest as usize >= whole.len();
        self.wrapped = Some((first_line, whole));
        if may_go_on { Ok(()) } else { self.end(found) }
    }

    /// What did not become a permutation is refused as it was written.
    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        self.wrapped.take().map_or(Ok(()), |(line, _)| perm::read(&line, found))
    }
}
