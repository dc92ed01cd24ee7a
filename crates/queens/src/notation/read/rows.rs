//! Gathers rows of cells until it is clear what they are: one grid, one matrix of attack counts, or
//! a permutation each.

use super::perm::{self, Numbers};
use super::text::{TextLine, syntax};
use super::{Form, Found, grid};
use crate::Result;

/// The most text in one grid: a little more than the largest that is printed.
const MAX_BYTES: usize = 450_000_000;
/// A square has eight directions to be attacked from.
const MAX_ATTACKERS: u32 = 8;
const DELIMITERS: [char; 3] = ['\t', ',', ';'];

#[derive(Default)]
pub struct PendingRows {
    lines: Vec<TextLine>,
    bytes: usize,
    /// For each line, what its numbers are like, unless it has other marks.
    numbers: Vec<Option<Numbers>>,
    /// There are marks or labels that no permutation has.
    is_grid: bool,
    /// Earlier lines were permutations, so the rest are read as they come.
    is_perms: bool,
    /// A frame has a rule between its rows, and the last line was one.
    ruled: bool,
    after_rule: bool,
    /// Lines of dashes or delimiters that are separators, unless the next line shows them to be
    /// empty rows.
    doubtful: Vec<TextLine>,
}

impl PendingRows {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && !self.is_perms
    }

    /// File letters were seen, so a row may start with a number and still be a grid's.
    pub fn expect_labels(&mut self) {
        self.is_grid |= self.lines.is_empty() && !self.is_perms;
    }

    /// Whether a blank line may be a spreadsheet's empty row.
    pub fn takes_blank(&self, line: &TextLine) -> bool {
        line.text.contains(DELIMITERS)
            && self.lines.last().map_or(!self.is_perms, |last| is_empty_row_beside(line, last))
    }

    pub fn rule(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        let last = self.lines.last();
        if last.is_some_and(|last| is_empty_row_beside(&line, last))
            && self.lines.len() < line.text.trim().len()
        {
            return self.push(line, found);
        }
        let is_full =
            last.is_some_and(|last| last.text.matches(['|', '│']).count() == self.lines.len() + 1);
        let is_separator = !line.text.contains(|mark| !"-= ".contains(mark));
        let is_framed = last.is_some_and(|last| last.text.contains(['|', '│', '┃', '║']));
        let is_inside = is_framed && !self.after_rule && (self.ruled || self.lines.len() == 1);
        let follows_header = self.has_only_header() && !is_separator;
        if is_inside && !(is_separator && is_full) && !line.text.contains(['└', '╚', '┗', '╰'])
        {
            (self.ruled, self.after_rule) = (true, true);
        } else if last.is_none() && !self.is_perms {
            self.doubtful.retain(|earlier| earlier.text == line.text && self.bytes < MAX_BYTES);
            self.bytes += line.text.len();
            self.doubtful.push(line);
        } else if !follows_header {
            self.end(found)?;
        }
        Ok(())
    }

    /// Whether the one line so far counts up, as column numbers do.
    fn has_only_header(&self) -> bool {
        matches!(self.numbers[..], [Some(Numbers { counts_up: true, .. })])
    }

    pub fn push(&mut self, line: TextLine, found: &mut Found) -> Result<()> {
        if self.is_perms || found.told.form == Some(Form::Perm) {
            return if is_blank(&line.text) { Ok(()) } else { perm::read(&line, found) };
        }
        if self.lines.is_empty() && is_blank(&line.text) {
            self.doubtful.push(line);
            return Ok(());
        }
        for empty in std::mem::take(&mut self.doubtful) {
            if is_empty_row_beside(&empty, &line) {
                self.hold(empty, None)?;
            }
        }
        let numbers = perm::survey(&line.text, found);
        let width = self.numbers.first().copied().flatten().map(|first| first.len);
        if self.has_only_header()
            && numbers.is_none_or(|row| {
                row.largest <= 1
                    && (Some(row.len - 1) == width
                        || Some(row.len) == width && row.zeros + 1 >= row.len)
            })
        {
            *self = Self { is_grid: true, ..Self::default() };
        }
        if self.is_grid && numbers.is_some_and(|row| row.counts_up) {
            return Ok(());
        }
        self.hold(line, numbers)?;
        if let Some(row) = numbers
            .filter(|_| !self.is_grid && found.told.form.is_none() && !self.has_only_header())
        {
            let fits_matrix =
                row.largest <= MAX_ATTACKERS && width.is_none_or(|width| width == row.len);
            let fits_grid = row.is_binary() && self.numbers[0].is_some_and(Numbers::is_binary);
            if row.only_perm || !fits_grid && (!fits_matrix || self.lines.len() > row.len) {
                self.lines.iter().try_for_each(|line| perm::read(line, found))?;
                *self = Self { is_perms: true, ..Self::default() };
            }
        }
        Ok(())
    }

    fn hold(&mut self, line: TextLine, numbers: Option<Numbers>) -> Result<()> {
        self.bytes += line.text.len() + 64;
        if self.bytes > MAX_BYTES && !self.lines.is_empty() {
            syntax!(
                line.start,
                "this grid is past the limit of {MAX_BYTES} bytes; put blank lines between boards"
            );
        }
        self.is_grid |= numbers.is_none();
        self.after_rule = false;
        self.lines.push(line);
        self.numbers.push(numbers);
        Ok(())
    }

    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        let Self { lines, numbers, is_grid, .. } = std::mem::take(self);
        let Some(first) = lines.first() else { return Ok(()) };
        let as_perms =
            |found: &mut Found| lines.iter().try_for_each(|line| perm::read(line, found));
        match found.told.form {
            Some(Form::Attacks) => {
                return grid::read_attacks(&lines).map(|(board, _)| found.push(board));
            }
            Some(_) => return grid::read(&lines, true, found),
            None if is_grid => {
                // A slip in a permutation is better explained as that.
                let is_column = |word: &&str| word.parse::<u32>().is_ok_and(|number| number > 1);
                let mostly_columns =
                    first.text.split([' ', ',']).filter(is_column).nth(1).is_some();
                return grid::read(&lines, false, found).or_else(|error| {
                    if mostly_columns { as_perms(found).and(Err(error)) } else { Err(error) }
                });
            }
            None => {}
        }
        let rows: Vec<_> = numbers.into_iter().flatten().collect();
        let sum = |field: fn(&Numbers) -> usize| rows.iter().map(field).sum::<usize>();
        let (width, at) = (rows[0].len, first.first_mark());
        let is_square = rows.iter().all(|row| row.len == rows.len());
        if rows.iter().all(|row| row.is_binary()) {
            let (has_dots, is_blank) =
                (sum(|row| row.dots) > 0, rows.iter().all(|row| row.dots == row.len));
            let is_one_row = rows.len() == 1 && width > 2 && rows[0].zeros == width - 1;
            if !has_dots && (is_square && width == 2 || is_one_row) {
                syntax!(
                    at,
                    "these 0s and 1s could be squares or columns; say which with ‹form grid› or \
                     ‹form perm›"
                );
            }
            if rows.len() > 1 && found.told.size.is_none_or(|size| size.rows > 1) || is_blank {
                return grid::read(&lines, false, found);
            }
        } else if is_square
            && width > 1
            && sum(|row| row.minus_ones) > 0
            && sum(|row| row.dots) == 0
        {
            // A sound partial permutation repeats no column. A matrix has the right counts, or a
            // queen in each row.
            match (grid::read_attacks(&lines)?, rows.iter().any(|row| row.repeats)) {
                ((board, are_right), true) if are_right || board.columns().is_some() => {
                    found.push(board);
                    return Ok(());
                }
                ((_, false), false) => {}
                _ => syntax!(
                    at,
                    "this could be a matrix of attack counts, or a partial permutation on each \
                     line; \
                     say which with ‹form attacks› or ‹form perm›"
                ),
            }
        } else if is_square && width > 2 && 2 * sum(|row| row.zeros) > width * width {
            return grid::read(&lines, false, found);
        }
        as_perms(found)
    }
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(|mark| mark.is_whitespace() || DELIMITERS.contains(&mark))
}

/// Whether a line of dashes or of delimiters has the shape of its neighbour's row.
fn is_empty_row_beside(empty: &TextLine, row: &TextLine) -> bool {
    let (dashes, cells) = (empty.text.trim(), row.text.trim());
    if is_blank(dashes) {
        let is_sparse =
            row.text.split(DELIMITERS).any(is_blank) && !row.text.contains(['.', '0', '_', '-']);
        return is_sparse
            && empty.text.matches(DELIMITERS).count() == row.text.matches(DELIMITERS).count();
    }
    if dashes.starts_with('*') {
        return dashes.len() == cells.chars().count() && !cells.contains(' ');
    }
    let is_dashed =
        cells.contains('-') && !cells.contains(|mark: char| mark == ' ' || mark.is_ascii_digit());
    is_dashed && dashes.bytes().all(|byte| byte == b'-') && dashes.len() == cells.chars().count()
}
