//! Spans that are boards in one text and figures in another: `1234` after a label, or a few
//! sentences with numbers in them.
//!
//! Each waits until some board shows that the text writes boards that way, and is then read too.
//! One that is left at the end is read if there is no other board, and otherwise reported.

use std::collections::HashSet;

use super::entries::{Entries, FEWEST_QUEENS};
use super::found::Found;
use super::line::{Place, TextLine, syntax};
use super::perm::{self, Numbers};
use crate::error::quoted;
use crate::{Board, Problem, Result, Size};

/// It keeps memory flat, however much is said around the boards.
const MOST_WAITING: usize = 10_000;
/// With one digit to a row, no board is larger.
const MOST_DIGITS: usize = 10;

/// A number that may be a permutation with no spaces.
pub struct DigitRun {
    pub digits: TextLine,
    /// It is all that its line holds.
    pub is_bare: bool,
    /// No word follows, as a unit would.
    pub ends_phrase: bool,
}

impl DigitRun {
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
}

impl Doubts {
    pub fn add_digits(&mut self, run: DigitRun, found: &mut Found) -> Result<()> {
        if run.is_solution() && self.digit_lengths.insert(run.len()) {
            self.read_waiting(found)?;
        }
        // A total so far, or the number of the next board.
        let is_tally =
            [found.count, found.count + 1].iter().any(|it| it.to_string() == run.digits.text);
        if is_tally && found.count > 0 && !run.is_solution() {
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
            doubt.report(found);
        }
        Ok(())
    }

    fn is_known(&self, doubt: &Doubt, found: &Found) -> bool {
        match doubt {
            Doubt::Entries(entries) => self.templates.contains(&entries.template),
            Doubt::Digits(run) if self.digit_lengths.contains(&run.len()) => {
                run.fits() || run.ends_phrase
            }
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
            self.take_the_likeliest_form(found.told.size);
            self.read_waiting(found)?;
        }
        for doubt in std::mem::take(&mut self.waiting) {
            if self.is_known(&doubt, found) { doubt.read(found)? } else { doubt.report(found) }
        }
        Ok(())
    }

    /// With no board in sight, what could be one must be the answer.
    fn take_the_likeliest_form(&mut self, told: Option<Size>) {
        let mut lengths = Vec::new();
        for doubt in &self.waiting {
            match doubt {
                Doubt::Entries(entries) if could_be_a_board(entries, told) => {
                    self.templates.insert(entries.template.clone());
                }
                Doubt::Digits(run) if run.is_bare || run.ends_phrase && run.fits() => {
                    lengths.push(run.len())
                }
                _ => {}
            }
        }
        if self.templates.is_empty() {
            self.digit_lengths.extend(lengths.into_iter().max());
        }
    }
}

/// Whether entries fill a board or, being pairs, are some of the queens on one of a known size.
fn could_be_a_board(entries: &Entries, size: Option<Size>) -> bool {
    let is_inside = size.is_some_and(|size| entries.largest() <= size.longer_side() as usize);
    let is_part = entries.arity() > 1
        && is_inside
        && (entries.len() > 1 || entries.template.ends_with("(#,#"));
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
                found.lone_number = (found.count == 1).then_some(run.digits);
                Ok(())
            }
            Self::Entries(entries) => entries.read(found),
        }
    }

    fn report(self, found: &mut Found) {
        let what = match &self {
            Self::Digits(run) if run.is_long() && run.fits() => quoted(&run.digits.text),
            Self::Entries(entries)
                if entries.len() > 1 && could_be_a_board(entries, found.last_size) =>
            {
                format!("a list of {} entries", entries.len())
            }
            _ => return,
        };
        found.note(self.place(), || {
            format!("{what} was skipped, since no board here is written that way")
        });
    }
}
