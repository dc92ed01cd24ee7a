//! A run of numbers that gives each row's column: `1 3 0 2`, `2413` or `1 ? 0 -1`.

use super::found::Found;
use super::line::{TextLine, syntax};
use super::tokens::{
    characters, gaps, has_digit, is_digits, is_drawn, is_null, is_separator, numbers_in,
    whole_number,
};
use crate::board::OPEN;
use crate::notation::write::{ONE_BASED, ZERO_BASED};
use crate::words::quoted;
use crate::{Board, Result, Size};

/// The numbers of a line, before it is known whether they are a permutation or a row of a matrix.
#[derive(Clone, Default)]
pub struct Numbers {
    pub values: Vec<u32>,
    /// The largest that is not [`OPEN`].
    pub largest: u32,
    /// The base that a remark such as `# 0-based` states.
    pub stated_base: Option<u32>,
    pub has_dots: bool,
    /// It has something that no matrix has.
    pub is_only_perm: bool,
}

impl Numbers {
    pub fn new(values: Vec<u32>) -> Self {
        let largest = values.iter().copied().filter(|&value| value != OPEN).max().unwrap_or(0);
        Self { values, largest, ..Self::default() }
    }

    /// None if the text has anything that a permutation has not.
    pub fn of(text: &str, found: &Found) -> Option<Self> {
        // With no digit, only a board of open rows could be one.
        if is_drawn(text) || !has_digit(text) && !text.contains(['?', 'N', 'n']) {
            return None;
        }
        let (text, stated_base) = without_remark(text);
        let has_empty_cell = empty_cell(text).is_some();
        let values = entries(text, found).map(column).collect::<Option<_>>();
        let Some(values) = values.filter(|_| !has_empty_cell) else { return decorated(text) };
        let mut numbers = Self { stated_base, ..Self::new(values) };
        numbers.is_only_perm = stated_base.is_some();
        if numbers.values.contains(&OPEN) {
            numbers.has_dots = entries(text, found).any(|entry| entry == ".");
            numbers.is_only_perm |=
                entries(text, found).any(|entry| entry == "?" || is_null(entry));
        }
        Some(numbers)
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn count_of(&self, value: u32) -> usize {
        self.values.iter().filter(|&&other| other == value).count()
    }

    /// Whether, as columns, they are all on a square board, from one base or the other.
    pub fn fit(&self) -> bool {
        self.largest as usize <= self.len()
    }

    pub fn have_repeats(&self) -> bool {
        let mut values = self.values.clone();
        values.sort_unstable();
        values.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != OPEN)
    }

    pub fn are_permutation(&self) -> bool {
        let has_both_bases = self.largest as usize == self.len() && self.values.contains(&0);
        self.fit() && !has_both_bases && !self.have_repeats()
    }

    /// `0 1 2 3`, which is as likely an index as a board.
    pub fn are_in_order(&self) -> bool {
        self.len() > 2 && self.values.iter().copied().eq(0..self.len() as u32)
    }

    pub fn are_binary(&self) -> bool {
        self.largest <= 1 && !self.is_only_perm && (self.has_dots || !self.values.contains(&OPEN))
    }

    /// Whether they are unlike any row of a grid, even one with a label at each end.
    pub fn are_unlike_a_row(&self) -> bool {
        let large = self.values.iter().filter(|&&value| value > 1 && value != OPEN).count();
        large >= 2 && !self.has_dots && 2 * self.count_of(0) < self.len()
    }
}

fn without_remark(text: &str) -> (&str, Option<u32>) {
    let text = text.trim();
    let stated = |(remark, base)| Some((text.strip_suffix(remark)?.trim_end(), Some(base)));
    [(ZERO_BASED, 0), (ONE_BASED, 1)].into_iter().find_map(stated).unwrap_or((text, None))
}

fn entries<'a>(text: &'a str, found: &Found) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_one_row = found.written_size().is_some_and(|size| size.rows == 1);
    let is_compact =
        !is_one_row && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'?'));
    let (compact, spaced) = if is_compact { (text, "") } else { ("", text) };
    let words = spaced.split(|mark| is_separator(mark) || mark == '"');
    characters(compact).chain(words.filter(|word| !word.is_empty()))
}

/// Where two delimiters meet, or one starts the text.
fn empty_cell(text: &str) -> Option<usize> {
    let is_doubled = |pair: &[u8]| pair[0] == pair[1] && b",;\"\t".contains(&pair[0]);
    let between = text.as_bytes().windows(2).position(is_doubled).map(|first| first + 1);
    text.starts_with([',', ';']).then_some(0).or(between)
}

fn column(entry: &str) -> Option<u32> {
    whole_number(entry).or_else(|| (matches!(entry, "?" | ".") || is_null(entry)).then_some(OPEN))
}

/// Columns with any one sign between them, and any signs round them: `<1-3-0-2>`.
fn decorated(text: &str) -> Option<Numbers> {
    let gaps = gaps(text);
    let first_gap = *gaps.first()?;
    let is_even = gaps.iter().all(|&gap| gap == first_gap);
    let is_plain = !text.contains(char::is_alphabetic) && !text.starts_with([',', ';']);
    let numbers = Numbers::new(numbers_in(text).map(|(number, _)| number).collect());
    let is_run = is_even && is_plain && first_gap.len() <= 3 && !first_gap.contains(':');
    // No grid joins its cells with arrows or dashes.
    let is_no_row = numbers.are_unlike_a_row()
        || first_gap.contains(['>', '→'])
        || first_gap == "-" && !text.contains(' ');
    (is_run && is_no_row && numbers.len() > 2 && numbers.fit()).then_some(numbers)
}

/// Reads a line that must be a permutation.
pub fn read(line: &TextLine, found: &mut Found) -> Result<()> {
    if let Some(numbers) = Numbers::of(&line.text, found) {
        return push(numbers, line, found);
    }
    let (text, _) = without_remark(&line.text);
    if let Some(entry) = entries(text, found).find(|entry| column(entry).is_none()) {
        syntax!(
            line.place_of(entry),
            "{} is not a column; give a number, or -1 for an open row",
            quoted(entry)
        );
    }
    match empty_cell(text) {
        Some(gap) => syntax!(
            line.place_of(&text[gap..]),
            "an entry is missing here; write -1 for an open row"
        ),
        None => push(Numbers::new(entries(text, found).filter_map(column).collect()), line, found),
    }
}

pub fn push(numbers: Numbers, line: &TextLine, found: &mut Found) -> Result<()> {
    let at = line.first_mark();
    let rows = found.written_size().map(Size::rows);
    let fitted = rows.and_then(|rows| with_one_for_each_row(&numbers.values, rows));
    let Numbers { values: mut columns, largest, stated_base, .. } = fitted.unwrap_or(numbers);
    let size = match found.written_size().filter(|size| size.rows() == columns.len()) {
        Some(size) => size,
        None => Size::square(columns.len()).map_err(|error| at.locate(error))?,
    };
    let base = match stated_base {
        Some(base) => *found.base.insert(base),
        None if columns.iter().all(|&col| col == OPEN) => 0,
        None if largest > size.cols => found.told.base.unwrap_or(0),
        None => found.base(columns.contains(&0), largest == size.cols, at)?,
    };
    for (row, col) in columns.iter_mut().enumerate().filter(|(_, col)| **col != OPEN) {
        if col.wrapping_sub(base) >= size.cols {
            return off_board(line, row, *col, size, base, found);
        }
        *col -= base;
    }
    if columns.len() > 2 && columns.iter().copied().eq(0..size.cols) {
        let message = "numbers in order were read as a board; if they only number the rows or \
            columns, remove them";
        found.note(at, message.into());
    }
    let is_partial = columns.contains(&OPEN);
    found.push_written(if is_partial {
        Board::of_some_queens(size, columns)
    } else {
        Board::of_queens(size, columns)
    });
    Ok(())
}

/// The columns, if a run is too long for the stated size in one of the ways that programs print.
fn with_one_for_each_row(values: &[u32], rows: usize) -> Option<Numbers> {
    // A program that counts from 1 leaves slot 0 unused.
    if let [0 | OPEN, columns @ ..] = values
        && columns.len() == rows
    {
        return Some(Numbers::new(columns.to_vec()));
    }
    // Each column may follow the number of its row.
    if values.len() != 2 * rows {
        return None;
    }
    let mut pairs: Vec<_> = values.chunks(2).collect();
    pairs.sort_unstable();
    let base = pairs.first()?[0].min(1);
    let has_every_row = pairs.iter().zip(base..).all(|(pair, row)| pair[0] == row);
    has_every_row.then(|| Numbers::new(pairs.iter().map(|pair| pair[1]).collect()))
}

fn off_board(
    line: &TextLine,
    row: usize,
    col: u32,
    size: Size,
    base: u32,
    found: &Found,
) -> Result<()> {
    let text = line.text.trim();
    if is_digits(text) && found.count == 0 {
        syntax!(
            line.first_mark(),
            "the lone number {} is not a board; if it is a count, compare it with",
            quoted(text);
            Count
        );
    }
    let entry = entries(text, found).skip(row).find(|entry| column(entry) == Some(col));
    let at = line.place_of(entry.unwrap_or(text));
    let column = quoted(entry.unwrap_or(&col.to_string()));
    let cause = format!("column {column} is off the {size} board, counting from {base}");
    if let Some(rows) = found.written_size().filter(|&told| told != size).map(Size::rows) {
        syntax!(at, "{cause}; give an entry for each of the {rows} rows, -1 if it is open");
    }
    syntax!(at, "{cause}; mend it, or give"; Size, Form = "squares")
}
