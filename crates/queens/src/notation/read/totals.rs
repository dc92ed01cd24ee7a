//! How many solutions a text says there are: `Total: 92`, `Found 92 solutions`.

pub use super::phrases::says_there_is_none;

/// Any of these makes the number beside it a total.
const SOLUTIONS: [&str; 5] = ["solutions", "ways", "arrangements", "configurations", "models"];
/// So does one of these, if no other word says what is counted.
const TOTALS: [&str; 2] = ["total", "count"];
const FILLERS: [&str; 7] = ["the", "is", "in", "found", "number", "final", "solution"];
/// With a word that starts so, it counts something else.
const OTHERS: [&str; 12] = [
    "first",
    "last",
    "unique",
    "fundamental",
    "symmetr",
    "partial",
    "tried",
    "check",
    "time",
    "call",
    "node",
    "step",
];
/// A number after one of these is n.
const BEFORE_A_SIZE: [&str; 6] = ["n", "size", "for", "with", "to", "of"];
pub(super) const TIME_UNITS: [&str; 12] = [
    "s",
    "sec",
    "secs",
    "second",
    "seconds",
    "ms",
    "millis",
    "milliseconds",
    "us",
    "µs",
    "microseconds",
    "ns",
];

/// The words of a text, in lower case. `14,200`, `0.25` and `1+` are one word each.
pub fn words(text: &str) -> Vec<String> {
    let is_gap = |mark: char| !mark.is_alphanumeric() && !"-+.,".contains(mark);
    let words = text.split(is_gap).map(|word| word.trim_end_matches(['.', ',']));
    words.filter(|word| word.contains(char::is_alphanumeric)).map(str::to_lowercase).collect()
}

/// The whole numbers among some words, with their places. A time is left out.
pub fn figures(words: &[String]) -> Vec<(usize, i128)> {
    let figure = |(place, word): (usize, &String)| {
        let is_time = words.get(place + 1).is_some_and(|next| TIME_UNITS.contains(&&next[..]));
        let is_grouped = word.split(',').skip(1).all(|group| group.len() == 3);
        let number = word.replace(',', "").parse().ok()?;
        (is_grouped && !is_time).then_some((place, number))
    };
    words.iter().enumerate().filter_map(figure).collect()
}

/// The total that a line states, if any.
pub fn stated_total(line: &str) -> Option<i128> {
    let line = line.replace("(s)", "s");
    let clauses = line.split([';', '(', '|']).flat_map(|part| part.split(", "));
    clauses.flat_map(|part| part.split(" after ")).find_map(total_in)
}

fn total_in(clause: &str) -> Option<i128> {
    let words = words(clause);
    let is_among = |place: usize, list: &[&str]| {
        words.get(place).is_some_and(|word| list.contains(&&word[..]))
    };
    // `for 8`, `8 queens` and the heading `Solutions 8:`, but not `a total of 92 solutions`.
    let is_size = |place: usize| {
        let is_heading = place + 1 == words.len() && clause.trim_end().ends_with(':');
        let has_a_sizes_word = place > 0 && is_among(place - 1, &BEFORE_A_SIZE)
            || is_among(place + 1, &["queens", "queen", "x"]);
        let follows_total_of =
            place > 1 && is_among(place - 2, &TOTALS) && words[place - 1] == "of";
        is_heading || has_a_sizes_word && !follows_total_of
    };
    let mut figures = figures(&words);
    figures.retain(|&(place, _)| !is_size(place));
    let [(place, total)] = figures[..] else { return None };

    let has_any = |list: &[&str]| (0..words.len()).any(|place| is_among(place, list));
    let is_plain = |at: usize| at == place || is_among(at, &TOTALS) || is_among(at, &FILLERS);
    let is_bare_total = has_any(&TOTALS) && (0..words.len()).all(is_plain);
    let is_of_others = words.iter().any(|word| OTHERS.iter().any(|other| word.starts_with(other)));
    (is_bare_total || has_any(&SOLUTIONS) && !is_of_others).then_some(total)
}
