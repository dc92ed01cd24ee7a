//! One entry for each queen: `(0, 1)`, `3: 1`, `q[3] = 5`, `queen(1,2)`, `Queen 1 goes in column
//! 2`.
//!
//! Entries are known by repeating one template, which is their text with the numbers left out.

use std::collections::HashSet;

use super::found::{Found, WrittenPair, queens_on, squares_of};
use super::line::{Place, TextLine, around, syntax};
use super::perm::{self, Numbers};
use super::reader::Form;
use super::squares::NO_SIZE;
use super::tokens::{CLOSERS, OPENERS, has_word, is_separator, numbers_in};
use crate::board::OPEN;
use crate::{Board, Result, Size};

/// A queen's own number, her row and her column.
const MOST_NUMBERS: usize = 3;
/// No smaller board has a solution, so fewer entries are more likely to be a sentence.
pub const FEWEST_QUEENS: usize = 4;

pub struct Entries {
    /// A `#` stands for each number.
    pub template: String,
    entries: Vec<(Vec<u32>, Place)>,
    /// Nothing but a board is written so.
    is_certain: bool,
}

/// A line's numbers, with the text that comes before each.
struct Numbered<'a> {
    value: u32,
    slice: &'a str,
    gap: &'a str,
}

impl Entries {
    /// `is_round` says that they are not also the rows of a matrix.
    pub fn of_pairs(pairs: impl IntoIterator<Item = WrittenPair>, is_round: bool) -> Self {
        let entries = pairs.into_iter().map(|(pair, at)| (pair.to_vec(), at)).collect();
        let template = if is_round { "(#,#" } else { "[#,#" }.to_owned();
        Self { template, entries, is_certain: true }
    }

    /// Each stretch of a line that repeats a template. Failing that, the whole line as one entry.
    pub fn in_line(line: &TextLine) -> Vec<Self> {
        let mut numbers = Vec::new();
        let mut rest = &line.text[..];
        for (value, slice) in numbers_in(&line.text) {
            let (gap, after) = around(rest, slice);
            numbers.push(Numbered { value, slice, gap });
            rest = after;
        }
        let mut stretches = Vec::new();
        let mut start = 0;
        while start < numbers.len() {
            let rest = &numbers[start..];
            // The longest wins and, among equals, the last: two numbers to an entry.
            let lengths = [1, 3, 2].map(|arity| (arity * repeats(rest, arity), arity));
            let (len, arity) = lengths.into_iter().max_by_key(|&(len, _)| len).unwrap_or_default();
            if len > 0 {
                stretches.push(Self::new(line, &rest[..len], arity));
            }
            start += len.max(1);
        }
        if stretches.is_empty() && (1..=MOST_NUMBERS).contains(&numbers.len()) {
            stretches.push(Self::new(line, &numbers, numbers.len()));
        }
        stretches
    }

    fn new(line: &TextLine, numbers: &[Numbered], arity: usize) -> Self {
        let entry = |numbers: &[Numbered]| {
            (numbers.iter().map(|number| number.value).collect(), line.place_of(numbers[0].slice))
        };
        let entries = numbers.chunks(arity).map(entry).collect();
        let mut this = Self {
            template: template(&numbers[numbers.len() - arity..]),
            entries,
            is_certain: false,
        };
        let (before, _) = around(&line.text, numbers[0].slice);
        let (_, after) = around(&line.text, numbers[numbers.len() - 1].slice);
        if numbers.len() == 1 {
            // Or the title `3:` would be one more line of a column of numbers.
            this.template += &squeezed(after);
        }
        let label_free = before.rsplit([':', '=']).next().unwrap_or(before);
        let is_set_off =
            !has_word(after) && !has_word(if this.len() > 1 { label_free } else { before });
        let is_list = this.is_tuple() && this.template.starts_with(['(', '[']) || this.len() > 2;
        this.is_certain =
            arity > 1 && is_set_off && is_list && !this.template.contains(char::is_alphabetic);
        this
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn arity(&self) -> usize {
        self.entries[0].0.len()
    }

    pub fn place(&self) -> Place {
        self.entries[0].1
    }

    /// A row and a column side by side, which count from one base.
    fn is_tuple(&self) -> bool {
        self.template.ends_with("#,#") || self.template.ends_with("##")
    }

    /// Whether each entry says of one square whether it has a queen, as in `x[0][1] = 1`.
    fn has_truths(&self) -> bool {
        self.arity() == MOST_NUMBERS && self.template.ends_with("=#")
    }

    /// Whether these go on with the same board. To name its first row again starts another.
    pub fn go_on_with(&self, next: &Self) -> bool {
        let key_len = if self.has_truths() { 2 } else { 1 };
        let names_first = || next.entries[0].0[..key_len] == self.entries[0].0[..key_len];
        let starts_again = || self.arity() > 1 && self.len() >= FEWEST_QUEENS && names_first();
        self.template == next.template
            && !starts_again()
            && !(next.len() > 1 && next.fill_a_board())
    }

    pub fn extend(&mut self, next: Self) {
        self.entries.extend(next.entries);
    }

    /// Each queen's row and column. An entry with one number is for the next row.
    fn pairs(&self) -> Vec<WrittenPair> {
        let words = self.template.to_lowercase();
        let names_column_first =
            words.find("col").zip(words.find("row")).is_some_and(|(c, r)| c < r);
        let has_truths = self.has_truths();
        let pair = |((numbers, at), index): (&(Vec<u32>, Place), u32)| {
            let [first, second] = match numbers[..] {
                [row, col, is_queen] if has_truths => (is_queen > 0).then_some([row, col])?,
                [.., row, col] => [row, col],
                _ => [index, numbers[0]],
            };
            Some((if names_column_first { [second, first] } else { [first, second] }, *at))
        };
        self.entries.iter().zip(0..).filter_map(pair).collect()
    }

    /// The largest row or column that is named.
    pub fn largest(&self) -> usize {
        largest(&self.pairs())
    }

    /// Whether there are queens enough for the board that they span.
    pub fn fill_a_board(&self) -> bool {
        fill_a_board(&self.pairs())
    }

    /// Whether their form is certain, or they fill a board as a table of figures hardly would.
    pub fn are_plainly_a_board(&self) -> bool {
        if self.is_certain {
            return true;
        }
        let pairs = self.pairs();
        let are_distinct = |side: usize| {
            pairs.iter().map(|(pair, _)| pair[side]).collect::<HashSet<_>>().len() == pairs.len()
        };
        let is_varied = match self.arity() {
            1 => are_distinct(1) && !self.only_count(),
            _ => are_distinct(0) || are_distinct(1),
        };
        pairs.len() >= FEWEST_QUEENS && fill_a_board(&pairs) && is_varied
    }

    /// Whether they are words with one number that only counts, as headings do.
    pub fn only_count(&self) -> bool {
        let steps = self.entries.windows(2).map(|pair| pair[0].0[0].abs_diff(pair[1].0[0]));
        self.arity() == 1 && self.template != "#" && steps.into_iter().all(|step| step == 1)
    }

    /// Whether the numbers of a line are accounted for, and so hide no permutation.
    pub fn explain_their_numbers(&self) -> bool {
        // `Col 1  Col 2` and R's `[,1] [,2]` are headings, but `1 -> 2` is not.
        let is_named = |mark: char| mark.is_alphabetic() || OPENERS.contains(&mark);
        let are_headings = self.only_count() && self.template.contains(is_named);
        self.len() > 1 && (self.arity() > 1 || are_headings)
    }

    pub fn read(self, found: &mut Found) -> Result<()> {
        let at = self.place();
        let mut pairs = self.pairs();
        pairs.sort_by_key(|&(pair, _)| pair);
        let largest = largest(&pairs);
        let told = found.written_size();
        let first_row = pairs.first().map_or(0, |(pair, _)| pair[0]);
        let has_every_row =
            first_row <= 1 && pairs.iter().zip(first_row..).all(|((pair, _), row)| pair[0] == row);
        let is_whole = fill_a_board(&pairs) && told.is_none_or(|size| size.rows() == pairs.len());
        if has_every_row && (is_whole || self.arity() == 1) && !self.is_tuple() && !pairs.is_empty()
        {
            // Rows and columns may count from different bases, but the rows' is the likelier.
            if self.arity() > 1 {
                found.base.get_or_insert(first_row);
            }
            let columns = Numbers::new(pairs.iter().map(|(pair, _)| pair[1]).collect());
            return perm::push(columns, &TextLine::new("", at), found);
        }

        pairs.retain(|(pair, _)| pair[1] != OPEN);
        let has_zero = pairs.iter().any(|(pair, _)| pair.contains(&0));
        let first = found.told.base.map_or(usize::from(!has_zero), |base| base as usize);
        let span = largest + 1 - first.min(largest);
        let is_tiny = span <= 2 && told.is_none_or(|size| size.rows == 2 || size.cols == 2);
        if is_tiny && self.template.starts_with('[') && found.told.form != Some(Form::Squares) {
            syntax!(
                at,
                "this could be a grid, squares or permutations; say which with";
                Form = "grid", Form = "squares", Form = "perm"
            );
        }
        let size = match (told, found.last_size) {
            (Some(size), _) => size,
            _ if span <= pairs.len() => Size::square(span)?,
            (None, Some(last)) if span <= last.rows() && last.is_square() => last,
            _ => syntax!(at, "{NO_SIZE}"; Size = 8),
        };
        let has_side = pairs.iter().any(|&([row, col], _)| row >= size.rows || col >= size.cols);
        // Facts in logic programs count from 1.
        let is_fact =
            self.template.starts_with(char::is_lowercase) && self.template.ends_with("(#,#");
        let base = found.base(has_zero, has_side || is_fact, at)?;
        let queens = queens_on(squares_of(&pairs, base, size)?);
        found.push_written(Board::new(size, queens, []).map_err(|error| at.locate(error))?);
        Ok(())
    }
}

fn largest(pairs: &[WrittenPair]) -> usize {
    let numbers = pairs.iter().flat_map(|&(pair, _)| pair);
    numbers.filter(|&number| number != OPEN).max().unwrap_or(0) as usize
}

fn fill_a_board(pairs: &[WrittenPair]) -> bool {
    largest(pairs) <= pairs.len()
}

/// The last word or sign before an entry's first number.
fn lead(gap: &str) -> &str {
    let gap =
        gap.trim_start_matches(|mark| is_separator(mark) || CLOSERS.contains(&mark) || mark == '.');
    gap.split_whitespace().next_back().filter(|&word| word != "and").unwrap_or("")
}

fn squeezed(gap: &str) -> String {
    gap.chars().filter(|mark| !mark.is_whitespace()).collect::<String>().replace('#', "№")
}

fn template(entry: &[Numbered]) -> String {
    let inner = entry[1..].iter().map(|number| squeezed(number.gap) + "#");
    squeezed(lead(entry[0].gap)) + "#" + &inner.collect::<String>()
}

/// How many entries of so many numbers follow one template, from the start. 0 if they are too few.
fn repeats(numbers: &[Numbered], arity: usize) -> usize {
    let Some(second) = numbers.get(arity..2 * arity) else { return 0 };
    let wanted = template(second);
    // The first may follow a label with no space, so its lead need only end rightly.
    let first_fits = numbers[0].gap.trim_end().ends_with(lead(second[0].gap))
        && (1..arity).all(|at| squeezed(numbers[at].gap) == squeezed(second[at].gap));
    // Numbers with the same sign all along are a plain run.
    let is_plain_run = match second {
        [only] => lead(only.gap).is_empty(),
        _ => squeezed(second[0].gap) == squeezed(second[1].gap),
    };
    // In `7) (0,1) (1,3)` the 7 and the 0 are no pair.
    let is_between_entries = |it: &Numbered| it.gap.contains(CLOSERS) && it.gap.contains(OPENERS);
    let is_shifted = second[0].gap.trim() == "," && second[1..].iter().any(is_between_entries);
    if !first_fits || is_plain_run || is_shifted {
        return 0;
    }
    let count =
        1 + numbers[arity..].chunks_exact(arity).take_while(|it| template(it) == wanted).count();
    if arity == 1 && count < FEWEST_QUEENS { 0 } else { count }
}
