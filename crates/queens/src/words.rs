//! Numbers, lists and users' text, as sentences show them.

use std::fmt::Display;

/// `1 queen`, `2 queens`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `2,056`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `12.5%`. It is rounded down, so that only the whole shows as 100%.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", (1000.0 * share).floor() / 10.0)
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        few => few.concat(),
    }
}

/// A user's text as one line of so many characters at most, which cannot command a terminal.
pub fn excerpt(text: &str, longest: usize) -> String {
    let mut shown = String::new();
    for mark in text.chars().take(longest) {
        if mark.is_control() {
            shown.extend(mark.escape_debug());
        } else {
            shown.push(mark);
        }
    }
    if text.chars().nth(longest).is_some() {
        shown.push('…');
    }
    shown
}

/// A short excerpt, in backquotes.
pub fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text, 40))
}
