//! Spans that are boards in one text and figures in another: `1234` after a label, or a few
//! sentences with numbers in them.
//!
//! Each waits until some board shows that the text writes boards that way, and is then read too.
//! One that is left at the end is read if there is no other board. Otherwise it is a total, or it
//! plainly is no board, or the text is refused.

use std::collections::HashSet;

use super::entries::{Entries, FEWEST_QUEENS};
use super::found::Found;
use super::line::{Place, TextLine, around, syntax};
use super::perm::{self, Numbers};
use super::tokens::{has_digit, is_digits, numbers_in};
use super::totals::is_time_unit;
use crate::words::quoted;
use crate::{Board, Problem, Result, Size};

/// It keeps memory flat, however much is said around the boards.
const MOST_WAITING: usize = 10_000;
/// With one digit to a row, no board is larger.
const MOST_DIGITS: usize = 10;

/// A number that may be a permutation with no spaces.
pub struct DigitRun {
    pub digits: TextLine,
    /// It is all that its line holds.
    is_bare: bool,
    /// No word follows, as a unit would.
    ends_phrase: bool,
    is_time: bool,
    /// How many boards came before it.
    after_boards: u64,
}

impl DigitRun {
    pub fn in_line(line: &TextLine) -> Vec<Self> {
        let run = |(_, digits): (u32, &str)| {
            let (before, after) = around(&line.text, digits);
            let after = after.trim_start();
            let is_bare = before.trim_end().is_empty() && after.is_empty();
            let is_label = after.starts_with([':', '=']) || before.ends_with(char::is_alphabetic);
            if !is_digits(digits) || !is_bare && (digits.len() < FEWEST_QUEENS || is_label) {
                return None;
            }
            let next_word = after.split(|mark: char| !mark.is_alphabetic()).next()?;
            let is_year = after.strip_prefix(['-', '/']).is_some_and(has_digit);
            let is_time = is_time_unit(next_word) || is_year && digits.starts_with("20");
            let ends_phrase = next_word.is_empty();
            Some(Self { digits: line.part(digits), is_bare, ends_phrase, is_time, after_boards: 0 })
        };
        numbers_in(&line.text).filter_map(run).collect()
    }

    pub fn may_be_a_board(&self) -> bool {
        self.is_long() && self.fits() && !self.is_time
    }

    /// Many a figure has only small digits. So one of another length than the boards must have
    /// them all different, have no unit, and not be far from a stated size.
    fn could_be_a_board_among(&self, found: &Found) -> bool {
        let difference = |size: Size| size.rows().abs_diff(self.len());
        let is_as_long = found.told.size.or(found.last_size).map(difference) == Some(0);
        let is_near = found.told.size.is_none_or(|size| difference(size) <= 1);
        let is_permutation = self.ends_phrase && Numbers::new(self.columns()).are_permutation();
        self.may_be_a_board() && (is_as_long || is_near && is_permutation)
    }

    pub fn is_long(&self) -> bool {
        self.len() >= FEWEST_QUEENS
    }

    fn len(&self) -> usize {
        self.digits.text.len()
    }

    fn columns(&self) -> Vec<u32> {
        self.digits.text.bytes().map(|digit| u32::from(digit - b'0')).collect()
    }

    fn fits(&self) -> bool {
        self.len() <= MOST_DIGITS && Numbers::new(self.columns()).fit()
    }

    /// A figure is hardly ever a solution by chance.
    fn is_solution(&self) -> bool {
        let mut columns = self.columns();
        let base = columns.iter().copied().min().unwrap_or(0).min(1);
        columns.iter_mut().for_each(|col| *col -= base);
        let solves = |board: Board| Problem::new(board.size()).check(&board).is_solution();
        self.is_long() && Board::from_columns(columns).is_ok_and(solves)
    }
}

enum Doubt {
    Digits(DigitRun),
    Entries(Entries),
}

#[derive(Default)]
pub struct Doubts {
    waiting: Vec<Doubt>,
    /// The first that there was no room for.
    overflow: Option<Place>,
    /// How the text is known to write boards.
    digit_lengths: HashSet<usize>,
    templates: HashSet<String>,
    /// The latest bare number that may only number a board.
    last_numbering: Option<DigitRun>,
}

impl Doubts {
    pub fn add_digits(&mut self, mut run: DigitRun, found: &mut Found) -> Result<()> {
        run.after_boards = found.count;
        if run.is_solution() && self.digit_lengths.insert(run.len()) {
            self.read_waiting(found)?;
        }
        // A total so far, or the number of the next board.
        let is_tally =
            [found.count, found.count + 1].iter().any(|it| it.to_string() == run.digits.text);
        if is_tally && found.count > 0 && !run.is_solution() {
            self.last_numbering =
                Some(run).filter(|run| run.is_bare).or(self.last_numbering.take());
            return Ok(());
        }
        self.read_or_hold(Doubt::Digits(run), found)
    }

    /// Returns whether they were read as a board.
    pub fn add_entries(&mut self, entries: Entries, found: &mut Found) -> Result<bool> {
        if entries.arity() == 1 && entries.len() == 1 {
            return Ok(false);
        }
        if entries.are_plainly_a_board() && self.templates.insert(entries.template.clone()) {
            self.read_waiting(found)?;
        }
        let count = found.count;
        self.read_or_hold(Doubt::Entries(entries), found)?;
        Ok(found.count > count)
    }

    fn read_or_hold(&mut self, doubt: Doubt, found: &mut Found) -> Result<()> {
        if self.is_known(&doubt, found) {
            return doubt.read(found);
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push(doubt);
        } else {
            self.overflow.get_or_insert(doubt.place());
            doubt.refuse_if_like_a_board(found)?;
        }
        Ok(())
    }

    fn is_known(&self, doubt: &Doubt, found: &Found) -> bool {
        match doubt {
            Doubt::Entries(entries) => self.templates.contains(&entries.template),
            Doubt::Digits(run) if self.digit_lengths.contains(&run.len()) => {
                run.fits() || run.ends_phrase
            }
            // No figure starts with 0.
            Doubt::Digits(run) if run.may_be_a_board() && run.digits.text.starts_with('0') => true,
            // A board of the wrong length, or one in digits among boards in another form.
            Doubt::Digits(run) => {
                let is_as_wide = found.last_size.is_some_and(|size| size.cols() == run.len());
                run.is_bare
                    && run.len() > 2
                    && run.fits()
                    && (is_as_wide || !self.digit_lengths.is_empty())
            }
        }
    }

    fn read_waiting(&mut self, found: &mut Found) -> Result<()> {
        if let Some(at) = self.overflow {
            syntax!(
                at,
                "over {MOST_WAITING} lines up to here may or may not be boards; remove those that \
                 are not"
            );
        }
        for doubt in std::mem::take(&mut self.waiting) {
            self.read_or_hold(doubt, found)?;
        }
        Ok(())
    }

    pub fn end(&mut self, found: &mut Found) -> Result<()> {
        if found.count == 0 && !found.saw_empty_list {
            self.take_the_likeliest_form(found);
            self.read_waiting(found)?;
        }
        let mut bare_numbers = Vec::from_iter(self.last_numbering.take());
        for doubt in std::mem::take(&mut self.waiting) {
            match doubt {
                _ if self.is_known(&doubt, found) => doubt.read(found)?,
                Doubt::Digits(run) if run.is_bare => bare_numbers.push(run),
                _ => doubt.refuse_if_like_a_board(found)?,
            }
        }
        state_totals(bare_numbers, found)
    }

    /// With no board in sight, what could be one must be the answer.
    fn take_the_likeliest_form(&mut self, found: &mut Found) {
        let mut runs = Vec::new();
        for doubt in &self.waiting {
            match doubt {
                Doubt::Entries(entries) if could_be_a_board(entries, found.told.size) => {
                    self.templates.insert(entries.template.clone());
                }
                Doubt::Digits(run) if run.is_bare || run.ends_phrase && run.fits() => {
                    runs.push(run)
                }
                _ => {}
            }
        }
        if !self.templates.is_empty() {
            return;
        }
        let needs_more_digits = found.told.size.is_some_and(|size| size.rows > 1);
        if needs_more_digits && runs.iter().any(|run| run.digits.text == "0") {
            found.saw_empty_list = true;
        } else {
            self.digit_lengths.extend(runs.iter().map(|run| run.len()).max());
        }
    }
}

/// A bare number after the last board is a total. So is one before the first, unless it is n or
/// numbers that board.
fn state_totals(bare_numbers: Vec<DigitRun>, found: &mut Found) -> Result<()> {
    let boards = found.count;
    let is_between = |run: &DigitRun| (1..boards).contains(&run.after_boards);
    let are_boards_numbered = boards == 1 || bare_numbers.iter().any(is_between);
    let side = found.told.size.or(found.last_size).map(Size::rows);
    for run in bare_numbers {
        let number: i128 = run.digits.text.parse().unwrap_or(i128::MAX);
        let is_n = side.is_some_and(|side| side as i128 == number);
        let is_a_label = run.after_boards == 0 && (is_n || are_boards_numbered && number <= 1);
        if is_between(&run) {
            Doubt::Digits(run).refuse_if_like_a_board(found)?;
        } else if !is_a_label {
            found.state_total(number, run.digits.start);
        }
    }
    Ok(())
}

/// Whether entries fill a board or, being pairs, are some of the queens on one of a known size.
fn could_be_a_board(entries: &Entries, size: Option<Size>) -> bool {
    let is_inside = size.is_some_and(|size| entries.largest() <= size.longer_side() as usize);
    let is_part = entries.arity() > 1
        && is_inside
        && (entries.len() > 1 || entries.template.ends_with("(#,#") || entries.template == "#-#");
    is_part || entries.len() > 2 && entries.fill_a_board() && !entries.only_count()
}

impl Doubt {
    fn place(&self) -> Place {
        match self {
            Self::Digits(run) => run.digits.start,
            Self::Entries(entries) => entries.place(),
        }
    }

    fn read(self, found: &mut Found) -> Result<()> {
        match self {
            Self::Digits(run) => {
                perm::read(&run.digits, found)?;
                found.totals.retain(|&(_, line)| line != run.digits.start.line);
                found.lone_number = (found.count == 1).then_some(run.digits);
                Ok(())
            }
            Self::Entries(entries) => entries.read(found),
        }
    }

    /// To pass over it might pass a wrong answer, and to read it might fail a right one.
    fn refuse_if_like_a_board(self, found: &Found) -> Result<()> {
        let size = found.told.size.or(found.last_size);
        let is_total = found.totals.iter().any(|&(_, line)| line == self.place().line);
        let what = match &self {
            Self::Digits(run) if !is_total && run.could_be_a_board_among(found) => {
                quoted(&run.digits.text)
            }
            Self::Entries(entries) if entries.len() > 1 && could_be_a_board(entries, size) => {
                format!("this list of {} entries", entries.len())
            }
            _ => return Ok(()),
        };
        syntax!(
            self.place(),
            "{what} could be a board, though no other is written that way; write it as the others \
             are, or print it to standard error"
        )
    }
}
