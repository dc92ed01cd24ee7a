//! The few things around boards that mean something, though they are not boards.

use super::tokens::{has_word, is_digits, is_ellipsis, is_separator, numbers_in, tokens};
use super::totals::stated_totals;
use crate::board::column_name;

/// Each of these says by itself that there is no solution.
const VERDICTS: [&str; 6] =
    ["unsat", "unsatisfiable", "unsolvable", "infeasible", "impossible", "inconsistent"];
/// So does one of these, alone on its line.
const BARE_ANSWERS: [&str; 6] = ["no", "none", "false", "null", "nil", "nothing"];
/// And so does a denial of one of these things. The `t` is that of "doesn't".
const DENIALS: [&str; 5] = ["no", "not", "t", "cannot", "zero"];
const THINGS: [&str; 10] =
    ["solution", "answer", "exist", "possible", "valid", "way", "place", "solv", "found", "result"];

/// Whether a text says that there is no solution.
pub fn says_there_is_none(text: &str) -> bool {
    let text = text.trim_end().to_lowercase();
    let words = text.split(|mark: char| !mark.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_thing = |word: &&str| THINGS.iter().any(|thing| word.starts_with(thing));
    // `Solution no. 1` and `Solution 0:` are titles.
    let is_title = text.contains("no.") || text.ends_with(':');
    let denies = words.iter().any(|word| DENIALS.contains(word)) && words.iter().any(is_thing);
    let is_bare = matches!(words[..], [word] if BARE_ANSWERS.contains(&word));
    let has_verdict = words.iter().any(|word| VERDICTS.contains(word));
    is_bare || denies && !is_title || has_verdict || stated_totals(&text).any(|total| total == 0)
}

/// Whether a text that says so says nothing else, unlike `no more solutions` or `none in this row`.
pub fn is_outright(denial: &str) -> bool {
    const PLAIN: &str =
        "no not t does doesn there is are was were a any exist exists found possible";
    let denial = denial.to_lowercase();
    let words = denial.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let others = Vec::from_iter(words.filter(|&word| !PLAIN.split(' ').any(|it| it == word)));
    matches!(others[..], ["solution" | "solutions"])
}

/// Whether a text says that more was left out: `... 3 more items`, or `1 3 0 ...`
pub fn says_more_follows(text: &str) -> bool {
    let words = tokens(text).map(|token| token.trim_matches(['(', '[']));
    let Some(ellipsis) = words.clone().position(is_ellipsis) else { return false };
    if has_word(text) {
        ellipsis == 0 && numbers_in(text).next().is_some()
    } else {
        words.take(ellipsis).filter(|word| is_digits(word)).count() > 1
    }
}

/// `a b c d`, also once for each of several boards side by side.
pub fn is_file_letters(text: &str) -> bool {
    let is_gap = |mark: char| is_separator(mark) || "|│\"".contains(mark);
    if !text.trim_start_matches(is_gap).starts_with(['a', 'A']) {
        return false;
    }
    let text = text.to_ascii_lowercase();
    let names: Vec<_> = text.split(is_gap).filter(|name| !name.is_empty()).collect();
    if let [joined] = names[..] {
        return joined.len() > 2 && "abcdefghijklmnopqrstuvwxyz".starts_with(joined);
    }
    let is_in_order =
        |run: &[&str]| run.iter().zip(0..).all(|(name, col)| *name == column_name(col));
    names.chunk_by(|_, &next| next != "a").all(|run| run.len() > 1 && is_in_order(run))
}

/// The words of `----- Solution 1 -----`, whose strokes are no empty squares.
pub fn ruled_heading(text: &str) -> Option<&str> {
    let text = text.trim();
    let stroke = text.chars().next().filter(|&mark| "-=*#~_+─━═".contains(mark))?;
    let heading = text.trim_matches([stroke, ' ']);
    let is_ruled = text.chars().take(3).all(|mark| mark == stroke);
    (is_ruled && has_word(heading) && !heading.contains(stroke)).then_some(heading)
}
