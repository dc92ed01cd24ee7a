//! Whether a segment of a line is a row of cells, or a whole board of them.

use super::entries::FEWEST_QUEENS;
use super::found::Found;
use super::perm::Numbers;
use super::segments::Segment;
use super::table::BARS;
use super::tokens::{
    CLOSERS, EMPTY_MARKS, OPENERS, gaps, has_digit, is_binary, is_digits, is_piece, is_separator,
};

pub enum Likeness {
    Certain,
    /// It is a row only if the lines above or below are like it.
    Tentative,
    /// It may be a board, but a word runs into its start or its end.
    Ambiguous,
    None,
}

pub fn of(segment: &Segment, found: &Found) -> Likeness {
    let text = segment.text;
    let numbers = Numbers::of(text, found);
    if is_pairs(text) {
        Likeness::None
    } else if segment.is_whole_line() {
        of_whole_line(text, numbers.is_some())
    } else if is_one_number(text) {
        of_one_number(segment)
    } else if let Some(numbers) = numbers.filter(|numbers| numbers.len() > 1) {
        of_numbers(segment, &numbers)
    } else {
        of_marks(segment)
    }
}

/// `0-1`, or numbers with two signs between them by turns: `0,1 1,3 2,0` or `0-1, 1-3, 2-0`.
fn is_pairs(text: &str) -> bool {
    if text.split_once('-').is_some_and(|(row, col)| is_digits(row) && is_digits(col)) {
        return true;
    }
    let gaps = gaps(text);
    let [inner, outer, _, _, _, ..] = gaps[..] else { return false };
    let is_sign = |gap| ["", ",", ";", "-", "/"].contains(&gap);
    let take_turns = gaps.iter().zip([inner, outer].iter().cycle()).all(|(gap, due)| gap == due);
    inner != outer && is_sign(inner) && is_sign(outer) && take_turns && gaps.len() % 2 == 1
}

/// With no word on its line, anything is a row but an entry or the end of a list.
fn of_whole_line(text: &str, is_numbers: bool) -> Likeness {
    let is_punctuation =
        text.chars().all(|mark| CLOSERS.contains(&mark) || "<>?!'$%".contains(mark));
    let is_fraction = gaps(text).contains(&"/");
    let is_entry = is_fraction || has_digit(text) && text.contains(['(', '[', '>', '→']);
    if is_numbers || !is_entry && !is_punctuation { Likeness::Certain } else { Likeness::None }
}

fn is_one_number(text: &str) -> bool {
    let bare = text.trim_matches(|mark: char| is_separator(mark) || mark == '*');
    is_digits(bare.strip_suffix('.').unwrap_or(bare))
}

/// `Row 1: 0100`. No figure starts with 0, but `1000` may be one.
fn of_one_number(segment: &Segment) -> Likeness {
    if !is_binary(segment.text) || segment.text.len() <= 2 || !segment.is_last() {
        Likeness::None
    } else if segment.text.starts_with('0') {
        Likeness::Certain
    } else {
        Likeness::Tentative
    }
}

fn of_numbers(segment: &Segment, numbers: &Numbers) -> Likeness {
    if numbers.len() < 3 || is_thousands(segment.text) || is_decimal(segment.text) {
        return Likeness::None;
    }
    let is_shuffled =
        numbers.len() >= FEWEST_QUEENS && numbers.are_permutation() && !numbers.values.is_sorted();
    if segment.has_clear_end() && (segment.has_clear_start() || is_shuffled) {
        return Likeness::Certain;
    }
    if numbers.are_binary() && numbers.count_of(1) == 1 {
        return Likeness::Tentative;
    }
    // The first number may be a label's, and a word may have cut off the last.
    let largest = Numbers::new(numbers.values[1..].to_vec()).largest as usize;
    if largest <= numbers.len() + 1 { Likeness::Ambiguous } else { Likeness::None }
}

/// `14,772,512`
fn is_thousands(text: &str) -> bool {
    text.contains(',') && text.split(',').skip(1).all(|group| group.len() == 3 && is_digits(group))
}

/// `0.25`
fn is_decimal(text: &str) -> bool {
    !text.contains(is_separator) && text.matches('.').count() == 1
}

fn of_marks(segment: &Segment) -> Likeness {
    let text = segment.text;
    let ends_line = segment.is_last() && segment.has_clear_start();
    let is_lone_piece = ends_line && text.parse().is_ok_and(is_piece);
    let has_brackets = text.contains(OPENERS) || text.contains(CLOSERS);
    if !is_drawing(text) && !is_lone_piece || has_figures(text) || has_brackets {
        return Likeness::None;
    }
    let has_piece_at_an_end = text.contains(is_piece) && (ends_line || segment.is_first());
    let is_empty_row = ends_line && text.starts_with('.');
    if has_piece_at_an_end || is_empty_row { Likeness::Certain } else { Likeness::Tentative }
}

/// A piece among empty squares, or several squares with none.
fn is_drawing(text: &str) -> bool {
    let may_be_empty =
        |mark| EMPTY_MARKS.contains(&mark) || BARS.contains(&mark) || "0xXoO*#".contains(mark);
    let empties = text.matches(may_be_empty).count();
    let symbols = text.matches(|mark: char| !mark.is_ascii()).count();
    text.contains(is_piece) && empties >= 2 || empties.max(symbols) >= FEWEST_QUEENS
}

/// The only number that a row of marks may have is its own short label.
fn has_figures(text: &str) -> bool {
    let cells = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let has_long_label = text.len() - cells.len() > 2 && !text.contains(is_piece);
    has_long_label || cells.contains(|mark| matches!(mark, '2'..='9'))
}
