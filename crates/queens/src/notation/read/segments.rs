//! Cuts a line at its words, colons and equals signs. Only what is left can be a board.
//!
//! ```text
//! Solution 2: 2 0 3 1 // mirrored
//!          ^  ^^^^^^^               two segments
//! ```

use super::line::{around, offset_in};
use super::tokens::{has_digit, is_word, tokens};

const SIGNS: [char; 2] = [':', '='];
/// These bring in a remark.
const REMARK_SIGNS: [&str; 4] = ["//", "<-", "->", " #"];
/// These follow the number of a list's item: `3)`, `3.`, `3-`, `3 ->`, and R's `[3]` and `[3,]`.
const MARKER_ENDINGS: [&str; 8] = ["]", ",]", ")", ".", " ->", " -", "-", ""];

/// A part of a line with no words, and the rest of the line on either side.
pub struct Segment<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

impl Segment<'_> {
    pub fn is_first(&self) -> bool {
        self.before.trim_end().is_empty()
    }

    pub fn is_last(&self) -> bool {
        self.after.trim_start().is_empty()
    }

    pub fn is_whole_line(&self) -> bool {
        self.is_first() && self.is_last()
    }

    /// Whether a sign, a wide gap or nothing comes before it, rather than just a word.
    pub fn has_clear_start(&self) -> bool {
        let before = self.before.strip_suffix(' ').unwrap_or(self.before);
        !before.ends_with(char::is_alphabetic)
    }

    /// Whether no word follows it, nor a sign that would make it a label.
    pub fn has_clear_end(&self) -> bool {
        let goes_on = |mark: char| mark.is_alphanumeric() || SIGNS.contains(&mark);
        !self.after.trim_start().starts_with(goes_on)
    }
}

pub fn segments(line: &str) -> Vec<Segment<'_>> {
    let end_of_line = &line[line.len()..];
    let mut segments = Vec::new();
    let mut start = 0;
    for cut in cuts(line).into_iter().chain([end_of_line]) {
        let end = offset_in(line, cut);
        let mut text = without_marker(line[start..end].trim());
        if start > 0 {
            text = without_dash(text);
        }
        if end < line.len() {
            text = without_remark_sign(text);
        }
        if !text.is_empty() {
            let (before, after) = around(line, text);
            segments.push(Segment { before, text, after });
        }
        start = end + cut.len();
    }
    segments
}

/// The words and signs of a line, in order.
fn cuts(line: &str) -> Vec<&str> {
    let mut cuts = Vec::new();
    for token in tokens(line) {
        let is_time_of_day = is_word(token) && !token.contains(char::is_alphabetic);
        if is_time_of_day {
            cuts.push(token);
            continue;
        }
        // The remark `0-based` belongs to the numbers before it.
        cuts.extend(token.split(SIGNS).filter(|part| is_word(part) && !part.ends_with("-based")));
        cuts.extend(token.matches(SIGNS));
    }
    cuts.sort_by_key(|cut| offset_in(line, cut));
    cuts
}

fn without_marker(text: &str) -> &str {
    let numbered = text.strip_prefix(['#', '[', '(']).unwrap_or(text);
    let after_number = numbered.trim_start_matches(|mark: char| mark.is_ascii_digit());
    if after_number.len() == numbered.len() {
        return text;
    }
    for ending in MARKER_ENDINGS {
        let Some(rest) = after_number.strip_prefix(ending) else { continue };
        if !rest.is_empty() && !rest.starts_with([' ', '\t']) {
            continue;
        }
        let rest = rest.trim_start();
        let is_marker = match ending {
            // `#3`, but not the row `#001`.
            "" => {
                text.starts_with('#') && !numbered.starts_with('0') && text.len() - rest.len() <= 5
            }
            // NumPy's floats end in a dot too, but then the last one does.
            "." => !rest.ends_with('.') || !has_digit(rest),
            // A dash may be an empty square, or join all the numbers.
            " -" | " ->" => !rest.contains(ending) && tokens(rest).count() > 2,
            "-" => rest.is_empty(),
            _ => true,
        };
        return if is_marker { rest } else { text };
    }
    text
}

/// A logger puts one after its prefix. Among other dashes it is an empty square.
fn without_dash(text: &str) -> &str {
    text.strip_prefix("- ").filter(|rest| !rest.contains('-')).unwrap_or(text)
}

fn without_remark_sign(text: &str) -> &str {
    REMARK_SIGNS.iter().find_map(|sign| text.strip_suffix(sign)).unwrap_or(text).trim_end()
}
