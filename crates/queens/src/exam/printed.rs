//! What a program's printed text means.
//!
//! One size alone may not show it: at n = 1, `0` is a right permutation and a wrong count, and at
//! n = 2, `0 1` and `1 0` are two permutations or one grid. So the style is taken from all sizes.

use super::numbers::{count_in, echoes_in, is_one_number, numbers_in, stated_total};
use crate::error::quoted;
use crate::notation::says_there_is_none;
use crate::{Board, Form, Reader, Result, Size};

/// The style shows in this many sizes. Reading the larger ones several times would be slow.
const SIZES_SAMPLED: usize = 6;

/// A size, and what was printed for it.
pub type Printout<'a> = (usize, &'a str);

pub enum Meaning {
    Boards(Vec<Board>),
    Count(i128),
    /// With sentences that say why.
    Neither(String),
    /// It may be right, but cannot be judged.
    Unknown,
}

#[derive(Clone, Copy)]
pub enum Style {
    /// With how many times each printout says n back.
    Counts(usize),
    Boards(BoardStyle),
}

#[derive(Clone, Copy, Default)]
pub struct BoardStyle {
    /// What settles a text that could be read in two ways.
    form: Option<Form>,
    /// Whether a bare number, such as a total, stands before the boards.
    starts_with_number: bool,
    ends_with_number: bool,
    /// Whether n = 1 gets more than the words that n = 2, with no solution, gets too.
    differs_for_one: bool,
}

impl Style {
    pub fn of(printouts: &[Printout]) -> Self {
        let sample = &printouts[..printouts.len().min(SIZES_SAMPLED)];
        let past_one: Vec<_> = sample.iter().copied().filter(|&(n, _)| n > 1).collect();
        let has_number = |&(_, text): &Printout| !numbers_in(text).is_empty();
        let is_counter = match sample {
            [only @ (1, text)] => has_number(only) && read(1, text, None).is_err(),
            _ => past_one.iter().any(has_number) && !past_one.iter().any(shows_boards),
        };
        if is_counter {
            let echoes = sample.iter().map(|&(n, text)| echoes_in(n, text)).min();
            return Self::Counts(echoes.unwrap_or(0));
        }
        Self::Boards(BoardStyle::of(sample, &past_one))
    }

    /// Adds a note for anything that was skipped.
    pub fn meaning(self, (n, text): Printout, notes: &mut Vec<String>) -> Meaning {
        match self {
            Self::Boards(style) => style.meaning(n, text, notes),
            Self::Counts(echoes) => {
                count_in(n, text, echoes).map_or_else(Meaning::Neither, Meaning::Count)
            }
        }
    }
}

impl BoardStyle {
    fn of(sample: &[Printout], past_one: &[Printout]) -> Self {
        let is_always_bare = |end: fn(&str) -> Option<&str>| {
            let is_bare =
                |&(n, text): &Printout| end(text).is_some_and(|line| is_short_number(n, line));
            !past_one.is_empty() && past_one.iter().all(is_bare)
        };
        let without_numbers = |text: &str| text.trim().replace(char::is_numeric, "");
        let mut style = Self {
            form: None,
            starts_with_number: is_always_bare(|text| text.trim().lines().next()),
            ends_with_number: is_always_bare(|text| text.trim().lines().next_back()),
            differs_for_one: matches!(sample, [(1, one), (2, two), ..]
                if without_numbers(one) != without_numbers(two)),
        };
        style.form = past_one.last().and_then(|&(n, text)| form_of(n, style.trim(text).0));
        style
    }

    /// The text without its bare numbers, and those.
    fn trim(self, mut text: &str) -> (&str, Vec<i128>) {
        let mut numbers = Vec::new();
        if self.starts_with_number {
            let (first, rest) = text.trim_start().split_once('\n').unwrap_or((text, ""));
            numbers.extend(first.trim().parse::<i128>());
            text = rest;
        }
        if self.ends_with_number {
            let (rest, last) = text.trim_end().rsplit_once('\n').unwrap_or(("", text));
            numbers.extend(last.trim().parse::<i128>());
            text = rest;
        }
        (text, numbers)
    }

    fn meaning(self, n: usize, text: &str, notes: &mut Vec<String>) -> Meaning {
        let (text, bare_numbers) = self.trim(text);
        // Two numbers in a line may be a row, a square or a board. Longer lines show which.
        let listing = read(n, text, self.form.filter(|_| n == 2));
        let listing = listing.or_else(|error| read(n, text, self.form).map_err(|_| error));
        if n == 1 && self.differs_for_one && is_lost_in_reading(text, &listing) {
            notes.push(format!(
                "n = 1 was not judged. A board of one square is too small to be made out in {}.",
                quoted(text.trim())
            ));
            return Meaning::Unknown;
        }
        let Listing { boards, remarks } = match listing {
            Ok(listing) => listing,
            Err(error) => {
                let cause = without_cure(&error.to_string());
                let cure = "Print each board as rows of `.` and `Q`.";
                return Meaning::Neither(format!("In what it printed, {cause}. {cure}"));
            }
        };
        notes.extend(remarks.iter().map(|remark| format!("At n = {n}, {remark}.")));
        let bare_total = bare_numbers.into_iter().find(|&number| number != n as i128);
        let total = stated_total(n, text).or(bare_total);
        if let Some(total) = total.filter(|&total| total != boards.len() as i128) {
            notes.push(format!(
                "At n = {n} it states a total of {total}, but the boards that it prints come to \
                 {}. Only the boards were judged.",
                boards.len()
            ));
        }
        Meaning::Boards(boards)
    }
}

struct Listing {
    boards: Vec<Board>,
    /// What was skipped.
    remarks: Vec<String>,
}

fn read(n: usize, text: &str, form: Option<Form>) -> Result<Listing> {
    let reader = Reader::new().size(Size::square(n)?).any_base();
    let mut reading = form.map_or(reader, |form| reader.form(form)).boards_in(text);
    let boards = reading.by_ref().collect::<Result<_>>();
    let mut remarks: Vec<_> =
        reading.notes().iter().map(|it| without_cure(&it.to_string())).collect();
    if !reading.held_only_prose() {
        return Ok(Listing { boards: boards?, remarks });
    }
    // A title with nothing under it is how most programs say that there is no solution.
    if !(2..=3).contains(&n) {
        remarks.push(format!("no board was seen in {}", quoted(text.trim())));
    }
    Ok(Listing { boards: Vec::new(), remarks })
}

/// The reader's cures are settings, which a program's author has no use for.
fn without_cure(message: &str) -> String {
    message.split("; ").next().unwrap_or_default().to_owned()
}

/// For n = 1, where labels, separators and marks cannot be told from a board by their shape.
fn is_lost_in_reading(text: &str, listing: &Result<Listing>) -> bool {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    match listing.as_ref().map(|listing| &listing.boards[..]) {
        Err(_) => true,
        Ok([]) => text.contains(char::is_numeric) && !says_there_is_none(text),
        // These marks are queens on a larger board, and alone may be anything.
        Ok([_]) => lines.iter().any(|line| ["X", "x", "#"].contains(line)),
        // A board's number may have been taken for another board.
        Ok(_) => matches!(lines[..], [number, board] if is_one_number(number) && number != board),
    }
}

/// Whether a printout is boards for certain.
fn shows_boards(&(n, text): &Printout) -> bool {
    // A lone `1202` may be a count, but several such lines are boards with a digit for each square.
    let is_packed = |line: &&str| line.trim().len() == n && is_one_number(line);
    let has_packed_boards = text.lines().filter(is_packed).count() > 1;
    let kept = text.lines().filter(|line| has_packed_boards || !is_one_number(line));
    let text = Vec::from_iter(kept).join("\n");
    let is_board = |board: &Board| board.size().rows > 1;
    let has_a_board = |form| read(n, &text, form).is_ok_and(|it| it.boards.iter().any(is_board));
    has_a_board(None) || has_a_board(Some(Form::Perm))
}

/// The form that a text shows by itself.
fn form_of(n: usize, text: &str) -> Option<Form> {
    let unprompted = read(n, text, None).ok()?.boards;
    let agrees = |&form: &Form| read(n, text, Some(form)).is_ok_and(|it| it.boards == unprompted);
    [Form::Perm, Form::Grid, Form::Squares].into_iter().find(agrees)
}

/// Whether a line is a number too short to be a board with a digit for each row.
fn is_short_number(n: usize, line: &str) -> bool {
    let line = line.trim();
    line.len() < n && line.parse::<u64>().is_ok()
}
