//! Recognises what stands around boards: titles, rules and file letters.

use super::text::{Line, syntax};
use super::{lists, squares};
use crate::board::column_name;
use crate::{Piece, Result};

pub enum Prose<'a> {
    None,
    /// What follows a number such as `3:` or `3)`.
    Numbered(&'a str),
    /// Words, and the board that follows them on the same line, if any.
    Title(Option<&'a str>),
}

/// A frame's horizontal line, or a separator.
pub fn is_rule(text: &str) -> bool {
    let is_stroke = |mark| matches!(mark, '-' | '=' | '~' | '─' | '━' | '═' | '—');
    let is_joint = |mark| matches!(mark, '+' | '|' | ':' | ' ' | '\u{2500}'..='\u{257f}');
    text.chars().all(|mark| is_stroke(mark) || is_joint(mark))
        && (text.contains("---") || text.contains(['+', '=', '~', '─', '━', '═', '—']))
}

/// `a b c d`, also once for each of several boards side by side.
pub fn is_file_letters(text: &str) -> bool {
    let is_gap = |mark: char| mark.is_whitespace() || "|│,;".contains(mark);
    if !text.trim_start_matches(is_gap).starts_with(['a', 'A']) {
        return false;
    }
    let names: Vec<_> = text.split(is_gap).filter(|name| !name.is_empty()).map(str::to_ascii_lowercase).collect();
    if let [joined] = &names[..] {
        return joined.len() > 2 && "abcdefghijklmnopqrstuvwxyz".starts_with(joined);
    }
    let is_run = |run: &[String]| run.len() > 1 && run.iter().zip(0..).all(|(name, col)| *name == column_name(col));
    names.chunk_by(|_, next| next != "a").all(is_run)
}

pub fn split(line: &Line) -> Result<Prose<'_>> {
    let text = line.text.trim();
    let after_number = text.trim_start_matches(|mark: char| mark.is_ascii_digit());
    if after_number.len() < text.len() {
        if after_number == ":" {
            return Ok(Prose::Title(None));
        }
        let after_dot = after_number.strip_prefix(". ").filter(|rest| rest.starts_with(['[', '(']));
        if let Some(rest) = [": ", ") "].iter().find_map(|end| after_number.strip_prefix(end)).or(after_dot) {
            return Ok(if begins_with_word(rest) { Prose::Title(None) } else { Prose::Numbered(rest) });
        }
    }
    if !begins_with_word(text) && !after_number.strip_prefix(' ').is_some_and(is_word) && !is_assignment(text) {
        return Ok(Prose::None);
    }
    if let Some(at) = text.find(['[', '(']).filter(|&at| lists::holds_notation(&text[at..])) {
        let before = text[..at].trim_end_matches(|mark: char| mark.is_alphanumeric() || mark == '.');
        let from = if lists::begins(&text[before.len()..]) { before.len() } else { at };
        return Ok(Prose::Title(Some(&text[from..])));
    }
    let labelled = text.rsplit_once([':', '=']).map(|(_, rest)| rest.trim_matches([' ', '\t', '*']));
    // A number after a colon is a total or a time, unless it has all the digits of a permutation.
    let is_figure = |rest: &str| rest.starts_with(|mark: char| mark.is_ascii_digit()) && is_figure(rest);
    if let Some(rest) = labelled.filter(|rest| !rest.is_empty() && !begins_with_word(rest) && !is_figure(rest)) {
        return Ok(Prose::Title(Some(rest)));
    }
    let words: Vec<_> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    let is_entry = |word: &&str| word.parse::<u32>().is_ok() || squares::recognises(word);
    if let Some(run) = words.windows(3).find(|run| run.iter().all(is_entry)) {
        syntax!(
            line.place_of(run[0]),
            "this looks like a board inside a sentence; put a colon or a line break before it"
        );
    }
    Ok(Prose::Title(None))
}

fn is_figure(text: &str) -> bool {
    let (number, unit) = text.split_at(text.find(|mark| !matches!(mark, '0'..='9' | '.' | 'x')).unwrap_or(text.len()));
    let mut digits = number.as_bytes().to_vec();
    digits.sort_unstable();
    let is_permutation = digits.len() >= 4 && (b"0123456789".starts_with(&digits) || b"123456789".starts_with(&digits));
    let is_thousands =
        unit.len() % 4 == 0 && unit.split(',').skip(1).all(|group| group.len() == 3) && !unit.contains(' ');
    !is_permutation && !unit.contains('/') && (is_thousands || !unit.contains(|mark: char| mark.is_ascii_digit()))
}

fn is_assignment(text: &str) -> bool {
    let name = text.trim_start_matches(|mark: char| mark.is_alphanumeric() || mark == '_');
    text.starts_with(char::is_alphabetic) && name.trim_start().starts_with(['=', ':'])
}

/// Whether, after any decoration, the text starts with a word rather than with cells, squares or a list.
fn begins_with_word(text: &str) -> bool {
    let plain = text.trim_start_matches(['#', '*', '=', '-', '>', ' ']);
    let numbered = plain.strip_prefix(|mark: char| mark.is_ascii_digit()).filter(|_| text.starts_with('#'));
    numbered.is_some_and(|rest| rest.trim_end_matches(':').bytes().all(|byte| byte.is_ascii_digit()) && text.len() < 4)
        || is_word(plain) && !lists::begins(plain)
}

fn is_word(text: &str) -> bool {
    let (word, rest) = text.split_at(text.find(|mark: char| !mark.is_alphabetic()).unwrap_or(text.len()));
    let is_cell = |mark: char| Piece::from_mark(mark).is_some() || "xXoO".contains(mark);
    // `No` and `An` could be cells, but rows do not mix cases like that.
    let is_capitalised =
        word.chars().skip(1).all(char::is_lowercase) && !word.starts_with('Q') && rest.starts_with(' ');
    let is_cells =
        word.chars().all(is_cell) && !(is_capitalised && word.starts_with(char::is_uppercase) && word.len() == 2);
    let is_value = ["true", "false", "none", "null"].iter().any(|value| word.eq_ignore_ascii_case(value));
    let runs_on = rest.starts_with(['.', '#', '/']) && rest.len() > 1 && !rest[1..].starts_with(' ') && rest != "...";
    word.chars().nth(1).is_some() && !is_cells && !is_value && !runs_on && !squares::recognises(text)
}
