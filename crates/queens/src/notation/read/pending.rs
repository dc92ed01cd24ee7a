//! The board that is being gathered from several lines or lists. Whatever starts another ends it.

use super::block::RowBlock;
use super::doubts::{DigitRun, Doubts};
use super::entries::Entries;
use super::found::Found;
use super::line::{Label, TextLine, syntax};
use super::model::Model;
use super::reader::Form;
use super::tokens::{has_digit, tokens};
use super::{grid, squares};
use crate::Result;

/// So many long numbers in a row are a list of boards in digits, and not the entries of one board.
const MOST_RUNS_HELD: usize = 1000;

/// At most one of `block`, `model`, `entries` and `squares` has part of a board.
#[derive(Default)]
pub struct Pending {
    pub found: Found,
    pub block: RowBlock,
    model: Model,
    /// With those of their numbers that may be boards in digits instead.
    entries: Option<(Entries, Vec<DigitRun>)>,
    /// Squares that came one to a line, and whether they are a board however few they are.
    squares: Option<(TextLine, bool)>,
    doubts: Doubts,
}

impl Pending {
    pub fn finish(&mut self) -> Result<()> {
        self.end_board()?;
        self.doubts.end(&mut self.found)
    }

    pub fn end_board(&mut self) -> Result<()> {
        self.block.end(&mut self.found)?;
        self.end_all_but_rows()
    }

    /// Rows may go on past a blank line or a rule, but nothing else does.
    pub fn end_all_but_rows(&mut self) -> Result<()> {
        self.model.end(&mut self.found)?;
        self.end_entries()?;
        self.end_squares()
    }

    /// For a line that says that there is no solution.
    pub fn add_denial(&mut self) -> Result<()> {
        self.end_board()?;
        self.found.saw_empty_list = true;
        self.found.ready.push_back(None);
        Ok(())
    }

    pub fn add_row(&mut self, line: TextLine, label: Label) -> Result<()> {
        if self.found.told.form == Some(Form::Squares) && !label.is_tentative {
            return self.add_row_as_pair(&line);
        }
        self.end_all_but_rows()?;
        self.block.push(line, label, &mut self.found)
    }

    pub fn add_rows(&mut self, rows: Vec<TextLine>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.add_row(row, Label::default()))
    }

    fn add_row_as_pair(&mut self, line: &TextLine) -> Result<()> {
        let at = line.first_mark();
        let numbers: Vec<_> = tokens(&line.text).map(str::parse).collect();
        let [Ok(row), Ok(col)] = numbers[..] else {
            syntax!(at, "this is neither squares such as b4 nor a row and a column; check"; Form);
        };
        self.add_entries(Entries::of_pairs([([row, col], at)], true), Vec::new())
    }

    /// Rows that one list encloses, and nothing else.
    pub fn add_whole_grid(&mut self, rows: Vec<TextLine>) -> Result<()> {
        self.end_board()?;
        if self.found.may_be(Form::Grid) && !rows.iter().any(|row| has_digit(&row.text)) {
            return grid::read(&rows, true, &mut self.found);
        }
        self.add_rows(rows)?;
        self.block.close(true, &mut self.found)
    }

    /// Returns whether the line was part of a SAT solver's model.
    pub fn add_if_model(&mut self, line: &TextLine) -> Result<bool> {
        let Some(literals) = self.model.literals_in(&line.text) else { return Ok(false) };
        self.block.end(&mut self.found)?;
        self.end_entries()?;
        self.model.add(&literals, line.first_mark(), &mut self.found)?;
        Ok(true)
    }

    pub fn add_entries(&mut self, next: Entries, next_runs: Vec<DigitRun>) -> Result<()> {
        let Some((entries, runs)) = self.entries.as_mut().filter(|it| it.0.go_on_with(&next))
        else {
            self.end_board()?;
            self.entries = Some((next, next_runs));
            return Ok(());
        };
        entries.extend(next);
        runs.extend(next_runs);
        let latest = runs.len().checked_sub(MOST_RUNS_HELD).map(|start| &runs[start..]);
        let is_a_run_each = runs.len() >= entries.len();
        if is_a_run_each && latest.is_some_and(|latest| latest.iter().all(DigitRun::may_be_a_board))
        {
            self.end_entries()?;
        }
        Ok(())
    }

    pub fn end_entries(&mut self) -> Result<()> {
        let Some((entries, runs)) = self.entries.take() else { return Ok(()) };
        let were_a_board = self.doubts.add_entries(entries, &mut self.found)?;
        if were_a_board { Ok(()) } else { self.add_digits(runs) }
    }

    pub fn add_digits(&mut self, runs: Vec<DigitRun>) -> Result<()> {
        runs.into_iter().try_for_each(|run| self.doubts.add_digits(run, &mut self.found))
    }

    pub fn add_squares(&mut self, line: &TextLine, is_labelled: bool) -> Result<()> {
        // One square alone shows no size, so the lines of a list of them belong together.
        let is_told = self.found.told.size.is_some();
        let is_one_of_several =
            squares::words(&line.text).count() == 1 && (is_labelled || !is_told);
        if !is_one_of_several || self.squares.is_none() {
            self.end_board()?;
        }
        let nothing_yet = (TextLine::new("", line.start), !is_labelled || is_told);
        let (so_far, _) = self.squares.get_or_insert(nothing_yet);
        so_far.append(&format!("{} ", line.text.trim_end_matches('.')), line.start);
        if is_one_of_several { Ok(()) } else { self.end_squares() }
    }

    /// A sentence may well end in a name or two like `x1`.
    fn end_squares(&mut self) -> Result<()> {
        match self.squares.take() {
            Some((line, is_certain)) if is_certain || squares::words(&line.text).count() > 2 => {
                squares::read(&line, &mut self.found)
            }
            _ => Ok(()),
        }
    }
}
