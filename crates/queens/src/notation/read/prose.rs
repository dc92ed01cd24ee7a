//! Recognises what stands around boards: titles, rules and file letters.

use super::text::{TextLine, syntax};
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
    text.len() > 4 && text.bytes().all(|byte| byte == b'*')
        || text.chars().all(|mark| is_stroke(mark) || is_joint(mark))
            && (text.contains("---") || text.contains(['+', '=', '~', '─', '━', '═', '—']))
}

/// `a b c d`, also once for each of several boards side by side.
pub fn is_file_letters(text: &str) -> bool {
    let is_gap = |mark: char| mark.is_whitespace() || "|│,;".contains(mark);
    if !text.trim_start_matches(is_gap).starts_with(['a', 'A']) {
        return false;
    }
    let names: Vec<_> =
        text.split(is_gap).filter(|name| !name.is_empty()).map(str::to_ascii_lowercase).collect();
    if let [joined] = &names[..] {
        return joined.len() > 2 && "abcdefghijklmnopqrstuvwxyz".starts_with(joined);
    }
    let is_run = |run: &[String]| {
        run.len() > 1 && run.iter().zip(0..).all(|(name, col)| *name == column_name(col))
    };
    names.chunk_by(|_, next| next != "a").all(is_run)
}

/// `| 1 | 2 | 3 |` or `,0,1,2`, which no permutation looks like.
pub fn is_column_numbers(text: &str) -> bool {
    let numbers = text
        .split(|mark: char| mark.is_whitespace() || "|│,;".contains(mark))
        .filter(|it| !it.is_empty());
    let counts_from =
        |base: usize| numbers.clone().zip(base..).all(|(text, number)| text.parse() == Ok(number));
    text.starts_with(['|', '│', ',', ';'])
        && (0..2).any(counts_from)
        && numbers.clone().nth(2).is_some()
}

pub fn split(line: &TextLine) -> Result<Prose<'_>> {
    let whole = line.text.trim();
    let text = without_marker(whole).map_or(whole, str::trim_start);
    if !is_prose(text) {
        return Ok(match text {
            "" if !whole.is_empty() => Prose::Title(None),
            _ if text.len() < whole.len() => Prose::Numbered(text),
            _ => Prose::None,
        });
    }
    if let Some(at) = text
        .rfind([':', '='])
        .filter(|&at| lists::begins(text[at + 1..].trim_start()))
        .or(text.find(['[', '(']))
    {
        let at = at + text[at..].find(['[', '(']).unwrap_or(0);
        let before =
            text[..at].trim_end_matches(|mark: char| mark.is_alphanumeric() || mark == '.');
        if lists::begins(&text[before.len()..]) && before.len() < at {
            return Ok(Prose::Title(Some(&text[before.len()..])));
        } else if lists::holds_notation(&text[at..]) {
            return Ok(Prose::Title(Some(&text[at..])));
        }
    }
    if let Some((label, rest)) = text.rsplit_once([':', '=']) {
        let rest = rest.trim_matches([' ', '\t', '*']);
        if !rest.is_empty() && !is_prose(rest) && !is_figure(label, rest) {
            let is_row = label.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("row "));
            return Ok(if is_row { Prose::Numbered(rest) } else { Prose::Title(Some(rest)) });
        }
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

/// What follows a list's marker: `3:`, `3)`, `3.`, `#3`, a bullet, or R's `[1]`.
fn without_marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("- ").or(text.strip_prefix("* ")) {
        return (lists::begins(rest) || squares::recognises(rest)).then_some(rest);
    }
    let numbered = text.strip_prefix(['#', '[']).unwrap_or(text);
    let after = numbered.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let rest = match text.chars().next()? {
        _ if after.len() == numbered.len() => None,
        '#' => after
            .strip_prefix(':')
            .or(Some(after).filter(|_| text.len() <= 3 && !numbered.starts_with('0'))),
        '[' => {
            after.strip_prefix(']').filter(|rest| rest.contains(|mark: char| mark.is_ascii_digit()))
        }
        // NumPy's floats end in a dot too, but then the last one does.
        _ => after
            .strip_prefix([':', ')'])
            .or(after.strip_prefix('.').filter(|rest| !rest.ends_with('.'))),
    };
    rest.filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// Whether what follows a label is a total or a time. A lone number is a board only under a board's
/// label.
fn is_figure(label: &str, text: &str) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        let label = label.to_lowercase();
        let has = |names: &[&str]| {
            label.split(|mark: char| !mark.is_alphabetic()).any(|word| names.contains(&word))
        };
        let names_board = has(&["solution", "answer", "board", "queens", "q", "columns", "perm"]);
        return text.len() < 4
            || !names_board
            || has(&["total", "count", "number", "solutions", "placed", "size"]);
    }
    let is_thousands = text.contains(',')
        && text.split(',').skip(1).all(|group| group.len() == 3 && !group.contains(' '));
    let has_unit =
        text.contains(|mark: char| mark.is_lowercase() || mark == '%') && !text.contains('/');
    text.starts_with(|mark: char| mark.is_ascii_digit())
        && (is_thousands || has_unit || text.parse::<f64>().is_ok())
}

/// Whether the text starts with a word or a label, or is mostly words. A board with a slip in it is
/// neither.
fn is_prose(text: &str) -> bool {
    if ["None", "null", "True", "False", "true", "false", "OK", "ok"].contains(&text) {
        return true;
    }
    if lists::begins(text) {
        // A tag in a log, such as `[INFO]`.
        return text[1..]
            .split_once(']')
            .is_some_and(|(tag, _)| tag.chars().all(char::is_alphabetic) && is_word(tag));
    }
    if !text.contains(char::is_alphabetic) || text.ends_with("-based") && text.contains(" # ") {
        return false;
    }
    let after_name = text.trim_start_matches(|mark: char| mark.is_alphanumeric() || mark == '_');
    let is_label =
        text.starts_with(char::is_alphabetic) && after_name.trim_start().starts_with(['=', ':']);
    let head = text.split([':', '[']).next().unwrap_or(text);
    let tokens = head
        .split([' ', '\t', ',', ';'])
        .filter(|token| token.contains(char::is_alphanumeric))
        .take(100);
    let is_wordy = |token: &str| {
        token.trim_start_matches(['#', '*', '=', '"']).split(['-', '\'']).any(is_word)
    };
    let words = tokens.clone().filter(|token| is_wordy(token)).count();
    let starts_with_word = text
        .split_whitespace()
        .find(|token| !token.chars().all(|mark| "#*=->".contains(mark)))
        .is_some_and(is_word);
    let has_cells = text.trim_end_matches('.').contains(['|', '.']);
    let is_mostly_words = words >= 2 || words > 0 && 2 * words >= tokens.count() && !has_cells;
    is_label || starts_with_word || is_mostly_words && !squares::recognises(text)
}

fn is_word(text: &str) -> bool {
    let (word, rest) =
        text.split_at(text.find(|mark: char| !mark.is_alphabetic()).unwrap_or(text.len()));
    let is_cell = |mark: char| Piece::from_mark(mark).is_some() || "xXoO".contains(mark);
    let is_value =
        ["true", "false", "none", "null"].iter().any(|value| word.eq_ignore_ascii_case(value));
    let runs_on = rest.starts_with(['.', '#', '/'])
        && rest.len() > 1
        && !rest[1..].starts_with(' ')
        && rest != "...";
    word.chars().nth(1).is_some()
        && !word.chars().all(is_cell)
        && !is_value
        && !runs_on
        && !squares::recognises(text)
}
