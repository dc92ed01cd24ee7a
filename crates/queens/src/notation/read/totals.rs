//! The figures of a line, and which of them say how many solutions there are: `Total: 92`, `Found
//! 92 solutions in 3 ms`.

/// Any of these makes the number beside it a total.
const SOLUTIONS: [&str; 5] = ["solutions", "ways", "arrangements", "configurations", "models"];
/// So does one of these, if only fillers stand with it.
const TOTALS: [&str; 7] = ["total", "count", "cnt", "answer", "ans", "found", "boards"];
const FILLERS: [&str; 9] = [SIGN, "the", "is", "in", "number", "final", "solution", "n", "queens"];
/// With a word that starts with one of these, it counts something else.
const OTHERS: &str = "first last unique fundamental symmetr partial candidate invalid max limit \
    tried test check examin explor visit time call node step";
/// A number after one of these is n, and so is one before one of those.
const BEFORE_A_SIZE: [&str; 8] = ["n", "size", "for", "with", "to", "of", "x", "by"];
const AFTER_A_SIZE: [&str; 4] = ["queens", "queen", "x", "by"];
const TIME_UNITS: &str = "s sec secs second seconds ms millis milliseconds us µs microseconds ns";
/// Among words, this stands for a colon or an equals sign.
pub const SIGN: &str = ":";

/// A whole number that is not a time.
#[derive(Clone, Copy)]
pub struct Figure {
    /// The number.
    pub value: i128,
    /// Whether its words say that it counts the solutions.
    pub is_total: bool,
}

pub(super) fn is_time_unit(word: &str) -> bool {
    TIME_UNITS.split(' ').any(|unit| unit == word)
}

/// The words of a text, in lower case. `14,200`, `0.25` and `1+` are one each, and `numWays` two.
pub fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for mark in text.chars() {
        if mark.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(mark);
    }
    let spaced = spaced.replace([':', '='], " : ").to_lowercase();
    let is_gap = |mark: char| !mark.is_alphanumeric() && !"-+.,:".contains(mark);
    let words = spaced.split(is_gap).map(|word| word.trim_end_matches(['.', ',']));
    words.filter(|&it| it == SIGN || it.contains(char::is_alphanumeric)).map(String::from).collect()
}

/// The figures of a line, in order.
pub fn figures(line: &str) -> Vec<Figure> {
    let line = line.replace("(s)", "s").replace("/s", " per s");
    let clauses = line.split([';', '(', '|']).flat_map(|part| part.split(", "));
    clauses.flat_map(|text| Clause(words(text)).figures()).collect()
}

/// The totals that a line states.
pub(super) fn stated_totals(line: &str) -> impl Iterator<Item = i128> {
    figures(line).into_iter().filter(|figure| figure.is_total).map(|figure| figure.value)
}

struct Clause(Vec<String>);

impl Clause {
    fn figures(&self) -> Vec<Figure> {
        let places = 0..self.0.len();
        let counts = Vec::from_iter(places.clone().filter(|&place| self.counts_something(place)));
        let figure = |place: usize| {
            let is_total = self.words_of(place, &counts).is_some_and(name_a_total);
            // A total may have been divided.
            let word = self.word(place);
            let digits = word.strip_suffix(".0").filter(|_| is_total).unwrap_or(word);
            let is_grouped = digits.split(',').skip(1).all(|group| group.len() == 3);
            let value = digits.replace(',', "").parse().ok()?;
            (is_grouped && !is_time_unit(self.word(place + 1)))
                .then_some(Figure { value, is_total })
        };
        places.filter_map(figure).collect()
    }

    /// Empty off either end.
    fn word(&self, place: usize) -> &str {
        self.0.get(place).map_or("", String::as_str)
    }

    fn follows_sign(&self, place: usize) -> bool {
        self.word(place.wrapping_sub(1)) == SIGN
    }

    /// Whether a word is a number with words of its own. n has none, nor has `in 3 ms`.
    fn counts_something(&self, place: usize) -> bool {
        let is_remark = is_time_unit(self.word(place + 1)) && !self.follows_sign(place);
        is_number(self.word(place)) && !self.is_size(place) && !is_remark
    }

    /// `for 8`, `8 queens` and the heading `Solutions 8:`, but not `a total of 92 solutions`.
    fn is_size(&self, place: usize) -> bool {
        let before = place.wrapping_sub(1 + usize::from(self.follows_sign(place)));
        let is_total_of = self.word(before) == "of" && self.word(before.wrapping_sub(1)) == "total";
        let has_a_sizes_word = BEFORE_A_SIZE.contains(&self.word(before))
            || AFTER_A_SIZE.contains(&self.word(place + 1));
        self.word(place + 1) == SIGN || has_a_sizes_word && !is_total_of
    }

    /// The words between two counts are the later one's label, or else the earlier one's unit.
    fn words_of(&self, place: usize, counts: &[usize]) -> Option<&[String]> {
        let index = counts.binary_search(&place).ok()?;
        let ends_in_a_count = counts.last() == Some(&(self.0.len() - 1));
        let border = |earlier: usize, later: usize| {
            let is_label = self.follows_sign(later) || ends_in_a_count;
            if is_label { earlier + 1 } else { later }
        };
        let start = index.checked_sub(1).map_or(0, |earlier| border(counts[earlier], place));
        let end = counts.get(index + 1).map_or(self.0.len(), |&later| border(place, later));
        Some(&self.0[start..end])
    }
}

fn is_number(word: &str) -> bool {
    word.contains(char::is_numeric) && word.replace(',', "").parse::<f64>().is_ok()
}

fn name_a_total(words: &[String]) -> bool {
    let words = || words.iter().map(String::as_str).filter(|word| !is_number(word));
    let is_plain = words().all(|word| TOTALS.contains(&word) || FILLERS.contains(&word));
    let is_other = |word: &str| OTHERS.split(' ').any(|other| word.starts_with(other));
    let is_of_others = words().any(|word| is_other(word) || word == "per");
    let has_any = |list: &[&str]| words().any(|word| list.contains(&word));
    has_any(&TOTALS) && is_plain || has_any(&SOLUTIONS) && !is_of_others
}
