//! Gathers neighbouring rows of cells, and finds where they end: at a blank line, a rule or a new
//! label, though any of those may also stand inside a board.

use super::axes::{CellRow, drop_axes};
use super::board_each::BoardEach;
use super::found::Found;
use super::line::{Label, TextLine, syntax};
use super::perm::Numbers;
use super::reader::Form;
use super::table::{self, BARS};
use super::tokens::{
    DELIMITERS, has_digit, has_word, is_digits, is_drawn, is_ellipsis, is_piece, tokens,
};
use super::{grid, rows, spans};
use crate::Result;
use crate::words::quoted;

/// The most text in one grid: a little more than the largest that is printed.
const MAX_BYTES: usize = 450_000_000;
/// What holding a row costs, beyond its text.
const BYTES_PER_ROW: usize = 64;
/// A list long enough for speed to matter has boards with no more rows than this.
const USUAL_ROWS: usize = 18;
/// So many tentative rows under one label are a grid, and fewer are part of a sentence.
const FEWEST_TENTATIVE_ROWS: usize = 3;

#[derive(Default)]
pub struct RowBlock {
    rows: Vec<CellRow>,
    bytes: usize,
    /// The last row's label. It is tentative if every row's was.
    label: Label,
    /// How many rows came before each blank line that may be inside the board.
    gaps: Vec<usize>,
    /// The earlier rows were a board each, so the rest are read as they come.
    streaming: Option<BoardEach>,
    /// A frame has a rule between its rows, and the last line was one.
    is_ruled: bool,
    is_after_rule: bool,
    /// Lines of dashes or delimiters that are separators, unless the next shows them to be empty
    /// rows.
    doubtful: Vec<TextLine>,
}

impl RowBlock {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.streaming.is_none()
    }

    /// Whether a text has the shape of the last row, if that has one character to a square.
    pub fn goes_on_with(&self, text: &str) -> bool {
        let last = self.rows.last().map(|row| row.line.text.trim());
        last.is_some_and(|last| last.chars().count() == text.chars().count() && !last.contains(' '))
    }

    pub fn push(&mut self, line: TextLine, label: Label, found: &mut Found) -> Result<()> {
        let row = CellRow { numbers: Numbers::of(&line.text, found), line };
        let text = row.line.text.trim();
        if is_ellipsis(text) && !self.is_empty() && !self.goes_on_with(text) {
            return Err(row.line.first_mark().cut_short("this stands for more rows"));
        }
        let has_new_label =
            (!label.words.is_empty() || self.label.is_tentative) && label.words != self.label.words;
        if has_new_label && !self.is_empty() || self.changes_kind(&row) {
            self.end(found)?;
        }
        let is_tentative = label.is_tentative && (self.is_empty() || self.label.is_tentative);
        self.label = Label { is_tentative, ..label };
        if found.told.form == Some(Form::Perm) && self.streaming.is_none() && !is_tentative {
            self.streaming = Some(BoardEach::start(Vec::new(), false, found)?);
        }
        if let Some(streaming) = &mut self.streaming {
            return streaming.push(row, found);
        }
        for empty in std::mem::take(&mut self.doubtful) {
            if is_empty_row_beside(&empty, &row.line) {
                self.hold_drawn(empty)?;
            }
        }
        let is_last = self.is_closed_by(&row);
        self.hold(row)?;
        if is_last {
            return self.end(found);
        }
        // Asking only now and then keeps this cheap.
        let is_time_to_ask = self.rows.len() >= 4 && self.rows.len().is_power_of_two();
        if is_time_to_ask && found.told.form.is_none() && rows::are_a_board_each(&self.rows, found)
        {
            let has_index = drop_axes(&mut self.rows);
            self.streaming =
                Some(BoardEach::start(std::mem::take(&mut self.rows), has_index, found)?);
        }
        Ok(())
    }

    /// Nearly every row of a long list of grids is like the last, and can raise no doubt.
    #[inline]
    pub fn is_next_of_a_drawing(&self, text: &str) -> bool {
        let is_like =
            |last: &CellRow| last.line.text.len() == text.len() && is_drawn(&last.line.text);
        let has_room = self.rows.len() < text.len() && self.doubtful.is_empty();
        has_room && self.label.is_none() && is_drawn(text) && self.rows.last().is_some_and(is_like)
    }

    /// Takes a row that has no numbers, and is known to belong.
    #[inline]
    pub fn hold_drawn(&mut self, line: TextLine) -> Result<()> {
        self.hold(CellRow { line, numbers: None })
    }

    /// A permutation may stand right above or below a drawing.
    fn changes_kind(&self, row: &CellRow) -> bool {
        let is_drawn = |row: &CellRow| row.numbers.is_none() && !has_digit(&row.line.text);
        match self.rows.last() {
            Some(last) if is_drawn(last) => row.is_like_a_permutation(),
            Some(last) => is_drawn(row) && last.is_like_a_permutation(),
            None => self.streaming.is_some() && is_drawn(row),
        }
    }

    /// Column numbers under a whole grid end it, even if they are meant for the next.
    fn is_closed_by(&self, row: &CellRow) -> bool {
        let follows_grid = self.rows.last().is_some_and(CellRow::is_like_a_grids);
        let may_be_axis =
            follows_grid && row.numbers.as_ref().is_some_and(Numbers::are_unlike_a_row);
        may_be_axis && row.axis_len().is_some_and(|len| self.rows.len() >= len)
    }

    #[inline]
    fn hold(&mut self, row: CellRow) -> Result<()> {
        self.bytes += row.line.text.len() + BYTES_PER_ROW;
        if self.bytes > MAX_BYTES && !self.rows.is_empty() {
            syntax!(
                row.line.start,
                "this grid is past the limit of {MAX_BYTES} bytes; put blank lines between boards"
            );
        }
        self.is_after_rule = false;
        if self.rows.is_empty() {
            self.rows.reserve(USUAL_ROWS);
        }
        self.rows.push(row);
        Ok(())
    }

    /// Takes a line with nothing but spaces and delimiters.
    pub fn blank(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        let has_cells = line.text.contains(DELIMITERS);
        if has_cells && self.label.is_tentative && self.rows.len() < FEWEST_TENTATIVE_ROWS {
            self.end(found)?;
        }
        match self.rows.last() {
            None if has_cells && self.streaming.is_none() => self.doubt(line),
            Some(last) if has_cells && is_empty_row_beside(&line, &last.line) => {
                self.hold_drawn(line)
            }
            Some(only) if self.rows.len() == 1 && only.header_len().is_some() => Ok(()),
            _ if self.expected_rows(found).is_some_and(|expected| self.rows.len() < expected) => {
                self.gaps.push(self.rows.len());
                self.gaps.dedup();
                Ok(())
            }
            _ => self.end(found),
        }
    }

    /// How many rows a grid with blank lines inside would have: as many as were told, or as it has
    /// columns.
    fn expected_rows(&self, found: &Found) -> Option<usize> {
        let first = self.rows.first()?;
        if let Some(columns) = first.header_len() {
            return self.rows[1..].iter().all(CellRow::is_like_a_grids).then_some(columns + 1);
        }
        let is_grid_row = match &first.numbers {
            Some(numbers) => numbers.are_binary() && numbers.count_of(1) == 1,
            None => first.line.text.matches(is_piece).count() <= 1,
        };
        // The first row of a grid has no other to show that it has a label.
        let width = table::width(&first.line) - usize::from(has_index(&first.line));
        match found.told.size {
            _ if !is_grid_row || width <= 2 => None,
            Some(told) => (told.cols() == width).then_some(told.rows()),
            None => Some(width),
        }
    }

    /// Whether the rows make one board across the blank lines among them. With no size told, equal
    /// parts are more likely to be rectangles, unless they are single rows or a spreadsheet's.
    fn spans_its_gaps(&self, found: &Found) -> bool {
        let Some(&part) = self.gaps.first() else { return true };
        let are_equal = self.gaps.iter().chain([&self.rows.len()]).all(|gap| gap % part == 0);
        let is_sheet = self.rows[0].line.text.contains(DELIMITERS);
        let are_rectangles = are_equal && part > 1 && !is_sheet && found.told.size.is_none();
        self.expected_rows(found) == Some(self.rows.len()) && !are_rectangles
    }

    /// Takes a frame's horizontal line, or a separator.
    pub fn rule(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        let Some(last) = self.rows.last() else {
            return if self.streaming.is_some() { self.end(found) } else { self.doubt(line) };
        };
        if is_empty_row_beside(&line, &last.line) && self.rows.len() < line.text.trim().len() {
            return self.hold_drawn(line);
        }
        let is_plain = line.text.chars().all(|mark| "-= ".contains(mark));
        let bars = last.line.text.matches(BARS).count();
        let is_under_header = self.rows.len() == 1 && last.axis_len().is_some() && !is_plain;
        let is_inside = bars > 0 && !self.is_after_rule && (self.is_ruled || self.rows.len() == 1);
        let is_bottom =
            is_plain && bars == self.rows.len() + 1 || line.text.contains(['└', '╚', '┗', '╰']);
        if is_inside && !is_bottom {
            self.is_ruled = true;
            self.is_after_rule = true;
        } else if !is_under_header {
            self.end(found)?;
        }
        Ok(())
    }

    fn doubt(&mut self, line: TextLine) -> Result<()> {
        self.bytes += line.text.len() + BYTES_PER_ROW;
        let is_same = self.doubtful.last().is_some_and(|last| last.text == line.text);
        if !is_same || self.bytes > MAX_BYTES {
            self.doubtful.clear();
            self.bytes = 0;
        }
        self.doubtful.push(line);
        Ok(())
    }

    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        self.close(false, found)
    }

    /// `is_whole` says that brackets enclose just these rows.
    pub fn close(&mut self, is_whole: bool, found: &mut Found) -> Result<()> {
        let is_one_board = self.spans_its_gaps(found);
        let Self { mut rows, label, gaps, streaming, doubtful, .. } = std::mem::take(self);
        // As many rules as each has strokes are a board with no queens.
        let is_row = |line: &TextLine| line.text.trim().len() == doubtful.len();
        if doubtful.len() > 2 && is_row(&doubtful[0]) && !is_blank(&doubtful[0].text) {
            grid::read(&doubtful, true, found)?;
        }
        if let Some(mut streaming) = streaming {
            return streaming.end(found);
        }
        if label.is_tentative && rows.len() < FEWEST_TENTATIVE_ROWS {
            // `Mine 0 0 0 1` is no row of a grid after all, so it may be a permutation.
            rows.iter().try_for_each(|row| spans::refuse_if_hiding_a_board(&row.line))?;
            let drawn =
                rows.iter().find(|row| row.line.text.contains('Q') && !has_word(&row.line.text));
            if let Some(CellRow { line, .. }) = drawn {
                syntax!(
                    line.first_mark(),
                    "{} may be a row, but is not part of a whole board; complete it or remove it",
                    quoted(&line.text)
                );
            }
            return Ok(());
        }
        if let [only] = &rows[..]
            && tokens(&only.line.text).all(|token| is_ellipsis(token) || token == "..")
            && found.told.size.is_none_or(|size| size.rows > 1)
            && !is_whole
        {
            return Err(only.line.first_mark().cut_short("this stands for more"));
        }
        let mut done = 0;
        for gap in gaps.into_iter().filter(|_| !is_one_board) {
            rows::read(rows.drain(..gap - done).collect(), is_whole, found)?;
            done = gap;
        }
        if rows.is_empty() { Ok(()) } else { rows::read(rows, is_whole, found) }
    }
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(|mark| mark.is_whitespace() || DELIMITERS.contains(&mark) || mark == '"')
}

/// Whether a text is a frame's horizontal line, or a separator.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |mark| matches!(mark, '-' | '=' | '~' | '─' | '━' | '═' | '—');
    let is_joint = |mark| matches!(mark, '+' | '|' | ':' | ' ' | '\u{2500}'..='\u{257f}');
    let is_long =
        text.contains("---") || text.contains(|mark| mark == '+' || mark != '-' && is_stroke(mark));
    let is_stars = text.len() > 4 && text.bytes().all(|byte| byte == b'*');
    is_stars || text.chars().all(|mark| is_stroke(mark) || is_joint(mark)) && is_long
}

/// Whether a line of dashes or of delimiters has the shape of its neighbour's row.
fn is_empty_row_beside(empty: &TextLine, row: &TextLine) -> bool {
    let dashes = empty.text.trim();
    let cells = row.text.trim();
    if is_blank(dashes) {
        let has_empty_mark = cells.contains(['.', '_', '-', '0']);
        let is_sparse =
            row.text.split(DELIMITERS).any(is_blank) && !has_empty_mark && !has_index(row);
        let delimiters = |line: &TextLine| line.text.matches(DELIMITERS).count();
        return is_sparse && delimiters(empty) == delimiters(row);
    }
    let is_as_long = dashes.chars().count() == cells.chars().count() && !cells.contains(' ');
    let Some(stroke) = dashes.chars().next().filter(|&it| dashes.chars().all(|mark| mark == it))
    else {
        return false;
    };
    is_as_long && (stroke == '*' || cells.contains(stroke) && !has_digit(cells))
}

/// Whether a spreadsheet's row starts with its number. A `1` there may be a queen instead.
fn has_index(row: &TextLine) -> bool {
    let Some((first, rest)) = row.text.split_once(DELIMITERS) else { return false };
    let first = table::unquoted(first);
    is_digits(first) && !has_digit(rest) && (first != "1" || rest.contains(is_piece))
}
