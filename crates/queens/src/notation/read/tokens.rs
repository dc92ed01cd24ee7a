//! Tells words, numbers and the marks of squares apart.

use std::collections::BTreeSet;

use crate::Piece;
use crate::board::OPEN;

pub const EMPTY_MARKS: [char; 7] = ['.', '_', '-', '·', '□', '•', '⬜'];
pub const DELIMITERS: [char; 3] = ['\t', ',', ';'];
pub const OPENERS: [char; 3] = ['[', '(', '{'];
pub const CLOSERS: [char; 3] = [']', ')', '}'];
/// Solvers that work in floating point print 0.9999999 for 1.
const TOLERANCE: f64 = 1e-4;

pub fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

pub fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(move |(at, mark)| &text[at..at + mark.len_utf8()])
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_binary(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'0' || byte == b'1')
}

/// It tests eight bytes in a step, which on a row of a grid is several times as fast as one.
#[inline(always)]
pub fn has_byte(text: &str, is_wanted: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    let has = |eight: &[u8; 8]| eight.iter().fold(false, |has, &byte| has | is_wanted(byte));
    match bytes.last_chunk() {
        Some(last) => has(last) || bytes.as_chunks().0.iter().any(has),
        None => bytes.iter().any(|&byte| is_wanted(byte)),
    }
}

/// Whether a text has only the two commonest marks.
#[inline]
pub fn is_drawn(text: &str) -> bool {
    !has_byte(text, |byte| (byte != b'.') & (byte != b'Q'))
}

pub fn has_digit(text: &str) -> bool {
    has_byte(text, |byte| byte.is_ascii_digit())
}

pub fn is_piece(mark: char) -> bool {
    Piece::from_mark(mark).is_some()
}

/// A whole number, however it is printed. −1 is [`OPEN`], and one too large to hold is just below.
pub fn whole_number(text: &str) -> Option<u32> {
    if let Ok(number) = text.parse::<u32>() {
        return Some(number.min(OPEN - 1));
    }
    let number: f64 = text.parse().ok().filter(|_| has_digit(text))?;
    match number.round() {
        whole if (number - whole).abs() > TOLERANCE || whole < -1.0 => None,
        -1.0 => Some(OPEN),
        whole => Some((whole as u32).min(OPEN - 1)),
    }
}

pub fn truth(text: &str) -> Option<bool> {
    let is_true = text.eq_ignore_ascii_case("true");
    (is_true || text.eq_ignore_ascii_case("false")).then_some(is_true)
}

/// True and false are 1 and 0.
pub fn number_or_truth(text: &str) -> Option<u32> {
    whole_number(text).or_else(|| truth(text).map(u32::from))
}

/// What languages print for no value.
pub fn is_null(text: &str) -> bool {
    ["none", "null", "nil", "undefined"].iter().any(|null| text.eq_ignore_ascii_case(null))
}

/// Every whole number in a text, with the slice that spells it. True and false are 1 and 0.
pub fn numbers_in(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut done = 0;
    let runs = std::iter::from_fn(move || {
        let mut start = done + text[done..].find(char::is_alphanumeric)?;
        let is_letters = text[start..].starts_with(char::is_alphabetic);
        let goes_on = |mark: char| match is_letters {
            true => mark.is_alphabetic(),
            false => mark.is_numeric() || mark == '.',
        };
        let after = text[start..].trim_start_matches(goes_on);
        let end = text[..text.len() - after.len()].trim_end_matches('.').len();
        // Only 1 takes a sign, and in `2-1` the dash just joins two numbers.
        let has_sign = text[done..start].ends_with('-') && (done == 0 || start - done > 1);
        start -= usize::from(has_sign && &text[start..end] == "1");
        done = end;
        Some(&text[start..end])
    });
    runs.filter_map(|run| Some((number_or_truth(run)?, run)))
}

/// What stands between each number of a text and the next, without its spaces.
pub fn gaps(text: &str) -> Vec<&str> {
    let offset = |(_, digits): (u32, &str)| digits.as_ptr().addr() - text.as_ptr().addr();
    let ends = numbers_in(text).map(|number| offset(number) + number.1.len());
    let starts = numbers_in(text).map(offset).skip(1);
    ends.zip(starts).map(|(end, start)| text[end..start].trim()).collect()
}

/// Whether a token belongs to a sentence, rather than to a board or a board with a slip in it.
pub fn is_word(token: &str) -> bool {
    if is_drawn(token) {
        return false;
    }
    let runs = token.split(|mark: char| !mark.is_alphabetic());
    let longest = runs.max_by_key(|run| run.len()).unwrap_or("");
    if longest.len() < 2 {
        return is_size_or_time(token);
    }
    let letters = token.chars().filter(|mark| mark.is_alphabetic());
    let kinds: BTreeSet<_> = letters.clone().map(|letter| letter.to_ascii_uppercase()).collect();
    // `KNNQ`, `xQx` and `EQEE`.
    let is_row = kinds.iter().all(|&letter| is_piece(letter))
        || kinds.iter().all(|&letter| "QXO".contains(letter))
        || kinds.len() <= 2 && longest.chars().count() >= 4;
    let is_value = truth(longest).is_some() || is_null(longest);
    let is_slip = longest.len() == 2 && token.matches(EMPTY_MARKS).count() >= letters.count();
    !is_row && !is_value && !is_slip
}

/// `4x4` or `12:00:01`.
fn is_size_or_time(token: &str) -> bool {
    let sides = token.split_once(['x', '×']).filter(|_| !token.starts_with('0'));
    let is_size = sides.is_some_and(|(rows, cols)| is_digits(rows) && is_digits(cols));
    is_size || token.split(':').filter(|part| has_digit(part)).count() > 2
}

pub fn has_word(text: &str) -> bool {
    !is_drawn(text) && tokens(text).any(is_word)
}

pub fn is_ellipsis(token: &str) -> bool {
    token == "..." || token == "…"
}

/// One mark that has no meaning of its own, such as `X` or `*`.
pub fn is_sign(text: &str) -> bool {
    let is_known =
        |mark: char| mark.is_ascii_digit() || is_piece(mark) || EMPTY_MARKS.contains(&mark);
    text.parse().is_ok_and(|mark| !is_known(mark) && !"?!,;:()[]{}".contains(mark))
}
